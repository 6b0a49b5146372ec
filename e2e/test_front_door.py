"""The home page, and a first round."""

from playwright.sync_api import expect

from e2e.conftest import PHONE
from e2e.test_looks import check_screen


def test_every_way_in_fits_a_phone_even_with_a_paused_round(phone):
    phone.play()
    phone.button("Pause").click()
    expect(phone.button("Resume")).to_be_visible()
    phone.visit()
    ways = [phone.button(name) for name in ("Play", "Play with friends", "Host a class", "Go")]
    ways += [phone.page.get_by_role("link", name=name) for name in ("Today’s", "Back to your")]
    for way in ways:
        expect(way).to_be_in_viewport(ratio=1)


def test_a_first_round_teaches_a_trail_once_before_its_clock_starts(new_player):
    phone = new_player(is_new=True, **PHONE)
    phone.visit()
    phone.button("Play").tap()
    lesson = phone.page.get_by_role("dialog", name="Make a trail")
    check_screen(phone, "the first trail")
    expect(phone.clock).to_have_count(0)
    for letter in "PLAY":
        lesson.get_by_role("button", name=letter, exact=True).tap()
    expect(phone.clock).to_be_visible()
    phone.play()


def test_the_first_trail_can_be_skipped(new_player):
    player = new_player(is_new=True)
    player.visit("/daily")
    player.button("Play").click()
    player.button("Skip").click()
    expect(player.word_box).to_be_focused()
