"""All words, and the strategy timings."""

import re

import pytest
from playwright.sync_api import expect

from solver.dictionaries import STRATEGIES


def test_hovering_a_word_draws_its_path_in_numbered_steps(player):
    player.play()
    player.end_round()
    player.button("fork, missed, 1 point").hover()
    assert player.lit_cells() == [8, 5, 9, 14]
    expect(player.page.locator(".trail polyline")).to_have_attribute(
        "points", "0.5,2.5 1.5,1.5 1.5,2.5 2.5,3.5"
    )


def test_found_and_missed_can_be_shown_apart(player):
    player.play()
    player.enter("leap", "aloe")
    player.end_round()
    words = player.all_words.get_by_role("button")
    total = words.count()
    expect(player.all_words.locator("summary", has_text="4 letters")).to_contain_text("2 of ")
    player.all_words.get_by_role("radio", name="Found").check()
    expect(words).to_have_text(["leap", "aloe"])
    player.all_words.get_by_role("radio", name="Missed").check()
    expect(words).to_have_count(total - 2)


def test_a_phones_reveal_is_short_and_leads_with_the_next_thing_to_do(phone):
    phone.play()
    phone.enter("leap")
    phone.end_round()
    phone.wait_for_race()
    expect(phone.button("Play again")).to_be_in_viewport(ratio=1)
    expect(phone.race.get_by_text("PackedTrie").first).to_be_visible()
    assert phone.page.evaluate("() => document.documentElement.scrollHeight") < 2000
    phone.button("Play again").click()
    expect(phone.board).to_be_visible()
    phone.page.go_back()
    expect(phone.all_words).to_be_visible()


@pytest.mark.slow
def test_timings_fill_in_and_a_projection_can_be_run_to_the_end(player):
    player.play(ways=4)
    player.end_round()
    matching = f"{player.all_words.get_by_role('button').count()} all match"
    player.open_figures()
    player.wait_for_race()
    expect(player.timings.get_by_role("rowheader")).to_contain_text(list(STRATEGIES))
    for quick in ("HashSet", "TreeSet", "Trie"):
        expect(player.timing_row(quick)).to_contain_text(re.compile(r"\d (micro|milli)seconds"))
        expect(player.timing_row(quick)).to_contain_text(matching)

    slow = player.timing_row("LinkedList")
    expect(slow).to_contain_text(re.compile(r"projected\s+Estimated from a sample"))
    slow.get_by_role("button", name="Run to the end").click()
    expect(slow.get_by_role("progressbar")).to_be_visible()
    expect(slow.get_by_role("button", name="Stop")).to_be_focused()
    expect(slow).to_contain_text(matching, timeout=120_000)
    expect(slow).not_to_contain_text("projected")


@pytest.mark.slow
def test_a_long_run_shows_progress_and_can_be_stopped(player):
    player.play()
    player.end_round()
    player.open_figures()
    row = player.timing_row("ArrayList")
    row.get_by_role("button", name="Run to the end").click()
    expect(row).to_contain_text(re.compile(r"Running, [1-9]\d*%"))
    row.get_by_role("button", name="Stop").click()
    expect(row.get_by_role("button", name="Run to the end")).to_be_visible()
