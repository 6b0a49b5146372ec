"""Accessibility and layout, on every screen."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from e2e.conftest import LAPTOP, PHONE

# Axe's whole report takes longer to bring out of the browser than to make.
VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((n) => [id, n.html, n.failureSummary]));
}"""


def check_screen(player, name):
    expect(player.page.locator(".flying")).to_have_count(0)
    if not player.page.evaluate("() => 'axe' in window"):
        player.page.evaluate(AXE_SCRIPT)
    assert player.page.evaluate(VIOLATIONS) == [], name
    width = player.page.evaluate("() => document.documentElement.scrollWidth")
    assert width <= player.page.viewport_size["width"], name


def tour(player):
    """Walk through every screen, stopping at each."""
    player.visit()
    yield "home"
    player.visit("/?board=AB-C")
    yield "a faulty link"
    player.visit("/round/unknown")
    yield "an error"
    player.play("ULEA-AOAP-FROP-HVK.")
    yield "a fresh board"
    for word, verdict in [("leap", "accepted"), ("leap", "already"), ("zzz", "not on")]:
        player.word_box.fill(word)
        player.word_box.press("Enter")
        expect(player.verdict).to_contain_text(verdict)
        player.word_box.fill("foal")
        yield f"the verdict {verdict}"
    player.button("Pause").click()
    expect(player.button("Resume")).to_be_visible()
    yield "paused"
    player.end_round()
    player.wait_for_race()
    yield "the reveal"
    player.button("Play again").click()
    expect(player.board).to_be_visible()
    player.end_round()
    yield "the reveal, with personal bests"


@pytest.mark.parametrize(
    ("gadget", "scheme"),
    [
        pytest.param(PHONE, "dark", id="phone-dark"),
        pytest.param(LAPTOP, "light", id="laptop-light", marks=pytest.mark.slow),
        pytest.param(PHONE, "light", id="phone-light", marks=pytest.mark.slow),
        pytest.param(LAPTOP, "dark", id="laptop-dark", marks=pytest.mark.slow),
    ],
)
def test_no_screen_has_an_axe_violation_or_scrolls_sideways(new_player, gadget, scheme):
    player = new_player(**gadget, color_scheme=scheme, reduced_motion="reduce")
    for screen in tour(player):
        check_screen(player, screen)


def test_board_clock_and_verdict_stay_in_view(phone):
    """360x330 is what a phone's keyboard leaves."""
    phone.play("ABCDEF-GHIJKL-MNOPQR-STUVWX-YZABCD-EFGHIJ")
    phone.word_box.fill("w" * 60)
    phone.word_box.press("Enter")
    reason = phone.verdict.get_by_text("not on the board")
    for size in [(360, 640), (360, 330), (640, 360), (768, 1024), (1366, 768), (1920, 1080)]:
        phone.page.set_viewport_size({"width": size[0], "height": size[1]})
        for part in (phone.board, phone.clock, reason, phone.word_box, phone.button("End round")):
            expect(part, f"{part} at {size}").to_be_in_viewport(ratio=0.99)
        assert phone.page.locator(".cell").first.bounding_box()["width"] >= 24, size


def test_the_word_box_turns_autocorrect_off(phone):
    phone.play()
    for name, value in {"autocorrect": "off", "autocomplete": "off", "spellcheck": "false"}.items():
        expect(phone.word_box).to_have_attribute(name, value)


@pytest.mark.parametrize(("preference", "moves"), [("reduce", False), ("no-preference", True)])
def test_motion_follows_the_preference(new_player, preference, moves):
    player = new_player(reduced_motion=preference)
    player.play()
    rotate = "button => { button.click(); return document.getAnimations().length > 0 }"
    assert player.button("Rotate").evaluate(rotate) is moves
