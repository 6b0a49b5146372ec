"""Playing with others, at once or by a link."""

import re

import pytest
from playwright.sync_api import expect

from e2e.conftest import PHONE
from e2e.player import LEAP_BOARD
from e2e.test_looks import check_screen


@pytest.mark.slow
def test_two_friends_play_compare_and_play_again(phone, new_player, server):
    friend = new_player()
    phone.visit(f"/?board={LEAP_BOARD}&mode=tiles")
    phone.button("Play with friends").tap()
    phone.page.get_by_label("Your name").fill("Ada")
    phone.page.keyboard.press("Enter")
    friend.join(phone.page.locator("[data-room-code]").inner_text(), "Bo")
    expect(friend.page.get_by_role("listitem")).to_have_text(["Ada", "Bo"])
    check_screen(phone, "the lobby")
    phone.button("Start for everyone").tap()
    expect(friend.page.locator(".count-in")).to_be_visible()
    server.skip_ahead(3)
    expect(friend.word_box).to_be_focused()
    friend.enter("fork")
    expect(phone.page.locator("#rivals")).to_have_text(re.compile(r"Bo\s+20"))
    check_screen(phone, "in play")
    for player in (phone, friend):
        player.button("I’m done").click()
        player.button("Yes, end it").click()
    expect(friend.page.get_by_role("list", name="Only you")).to_have_text("fork")
    expect(phone.race).to_be_visible()
    check_screen(phone, "the result")
    friend.button("Rematch").click()
    expect(phone.page.locator(".count-in")).to_be_visible()


@pytest.mark.slow
def test_a_challenge_and_a_history_travel_by_link(player, phone):
    player.play(mode="survival")
    player.enter("parole", "xxx", "yyy", "zzz")
    player.page.get_by_text("Challenge a friend").click()
    phone.page.goto(player.page.locator("#challenge-link").inner_text())
    check_screen(phone, "the challenge")
    phone.button("Play").tap()
    phone.end_round()
    expect(phone.heading("0 to your friend’s 3")).to_be_visible()

    player.visit("/history")
    player.page.get_by_role("link", name="Move to another device").click()
    phone.page.goto(player.page.locator("#history-link").inner_text())
    check_screen(player, "the link")
    phone.button("Move it here").tap()
    expect(phone.page.get_by_role("rowheader")).to_have_count(2)
    phone.visit("/daily/archive")
    check_screen(phone, "the archive")


@pytest.mark.slow
def test_a_classic_duel_leaves_room_for_the_finds_and_the_bests(player):
    player.page.set_viewport_size(PHONE["viewport"])
    player.visit("/?level=hard&scoring=classic&board=" + LEAP_BOARD)
    player.button("Play the computer").click()
    expect(player.word_box).to_be_focused()
    player.enter("leap")
    expect(player.page.locator("#find-leap")).to_be_in_viewport(ratio=0.99)
    player.end_round()
    player.page.set_viewport_size({"width": 1366, "height": 768})
    player.button("Play again").click()
    player.end_round()
    assert player.page.get_by_role("region", name="Personal bests").bounding_box()["width"] > 180
