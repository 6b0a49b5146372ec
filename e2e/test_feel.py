"""Motion and sound."""

import pytest
from playwright.sync_api import expect

from e2e.test_looks import check_screen

COUNT_NOTES = """() => {
    const start = OscillatorNode.prototype.start;
    window.notes = 0;
    OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at) };
}"""
WATCH_FLIGHTS = """() => {
    window.flown = [];
    const note = ({ addedNodes: [n] }) => n?.matches?.(".flying") && flown.push(n.textContent);
    new MutationObserver((all) => all.forEach(note)).observe(document.body, { childList: true });
}"""


@pytest.mark.parametrize("preference", ["no-preference", "reduce"])
def test_a_find_travels_and_a_long_one_sparkles_unless_motion_is_unwelcome(new_player, preference):
    player = new_player(reduced_motion=preference)
    player.play()
    player.page.evaluate(WATCH_FLIGHTS)
    for word, score in (("leap", "1"), ("parole", "4")):
        player.enter(word)
        expect(player.score).to_have_text(score)
    flown = [] if preference == "reduce" else ["leap +1", "parole +3", *[""] * 16]
    assert player.page.evaluate("() => flown") == flown


def test_sound_starts_on_for_the_projector_and_off_for_a_pupil(teacher, admit, server):
    pupil, projector = admit(teacher, "Ada"), teacher.open_projector()
    teacher.start_round(server)
    for screen, is_on in ((pupil, "false"), (projector, "true")):
        expect(screen.page.locator("[data-tile=k]")).to_be_visible()
        expect(screen.button("Sound")).to_have_attribute("aria-pressed", is_on)
        screen.page.evaluate(COUNT_NOTES)
    pupil.enter("leap")
    expect(pupil.score).to_have_text("1")
    projector.page.wait_for_function("() => notes > 0")
    assert pupil.page.evaluate("() => notes") == 0

    pupil.button("Sound").click()
    pupil.reload()
    pupil.page.evaluate(COUNT_NOTES)
    server.skip_ahead(592)
    pupil.return_to_tab()
    pupil.page.wait_for_function("() => notes > 0")  # The last seconds tick.


@pytest.mark.slow
def test_tiles_fade_and_the_last_word_ends_a_clear_round_with_confetti(player):
    player.play("CAT-ZZZ-DOG", mode="clear", ways=4)
    player.enter("cat", "dog")
    expect(player.page.locator(".cell:not(.is-spent)")).to_have_text(list("DOG"))
    check_screen(player, "faded tiles")
    player.page.evaluate(WATCH_FLIGHTS)
    player.enter("god")
    expect(player.heading("Board cleared")).to_be_visible()
    player.page.wait_for_function("() => flown.length >= 70")
