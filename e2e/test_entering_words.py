"""Typing, tapping and dragging, on good connections and bad."""

import pytest
from playwright.sync_api import expect

TWENTY_WORDS = (  # noqa: SIM905
    "leap loot rope ape foal foot fork foul lark loaf look loop opal oral pale park pear pool "
    "poor pork"
).split()


@pytest.mark.parametrize(
    ("board", "ways", "typed", "lit"),
    [
        ("ETEA", 8, "TEA", [1, 2, 3]),
        ("ETEA", 8, "t e a x", [1, 2, 3]),
        ("Qu,I,T", 8, "q", [0]),
        ("Qu,I,T", 8, "quit", [0, 1, 2]),
        ("AX-XT", 8, "at", [0, 3]),
        ("AX-XT", 4, "at", [0]),
        ("A.T", 8, "a.t", [0]),
    ],
)
def test_the_path_lights_up_as_you_type(player, board, ways, typed, lit):
    player.play(board, ways=ways)
    player.page.keyboard.type(typed)
    assert player.lit_cells() == lit


def test_each_verdict_is_told_in_words(player):
    player.play()
    for word, verdict in [
        (" LeAp ", "leap accepted, +1 point"),
        ("leap", "leap already found"),
        ("le", "le too short: 3 letters or more"),
        ("roar", "roar not on the board"),
        ("hvk", "hvk not in the dictionary"),
        ("<i>x", "<i>x not on the board"),
    ]:
        player.enter(word)
        expect(player.verdict).to_have_text(verdict)


@pytest.mark.slow
def test_twenty_words_against_a_delay_all_count_and_typing_is_never_wiped(player):
    player.play()
    network = player.page.context.new_cdp_session(player.page)
    network.send("Network.enable")
    conditions = {
        "offline": False,
        "latency": 300,
        "downloadThroughput": -1,
        "uploadThroughput": -1,
    }
    network.send("Network.emulateNetworkConditions", conditions)
    player.enter(*TWENTY_WORDS)
    player.page.keyboard.type("par")
    expect(player.score).to_have_text("20")
    expect(player.word_box).to_have_value("par")
    expect(player.word_box).to_be_focused()

    player.enter("ole", "roof", "root")
    player.end_round()
    expect(player.all_words).to_contain_text("23 words, 25 points")


def test_words_typed_while_offline_are_sent_again(player):
    player.play()
    player.page.context.set_offline(True)
    player.enter("leap", "loot")
    expect(player.page.get_by_text("Reconnecting")).to_be_visible()
    player.page.context.set_offline(False)
    expect(player.score).to_have_text("2")
    expect(player.page.get_by_text("Reconnecting")).to_have_count(0)


def test_tapping_adds_undoes_and_starts_afresh(phone):
    phone.play()
    for place, word in [
        ((0, 1), "l"),
        ((0, 2), "le"),
        ((0, 3), "lea"),
        ((0, 3), "le"),
        ((0, 1), "l"),
        ((3, 3), "t"),
    ]:
        phone.tap(place)
        expect(phone.word_box).to_have_value(word)
    phone.button("Clear").tap()
    expect(phone.word_box).to_have_value("")
    assert phone.lit_cells() == []


def test_clicked_tiles_are_sent_with_enter(player):
    player.play()
    for place in [(0, 1), (0, 2), (1, 2)]:
        player.page.mouse.click(*player.point(*place))
    player.page.keyboard.press("Enter")
    expect(player.verdict).to_contain_text("lea accepted")


@pytest.mark.parametrize("drag", ["drag_finger", "drag_mouse"])
@pytest.mark.parametrize(
    ("places", "word"),
    [
        pytest.param([(0, 1), (1, 1), (3, 3)], "loot", id="a fast diagonal skips no tile"),
        pytest.param([(0, 1), (1, 1), (1.3, 1.7), (2.7, 2.3), (3, 3)], "loot", id="a careless one"),
        pytest.param([(0, 1), (0, 3), (0, 2), (1, 2), (1, 3)], "leap", id="going back undoes"),
    ],
)
def test_dragging(new_player, drag, places, word):
    player = new_player(has_touch=True)
    player.play()
    getattr(player, drag)(*places)
    expect(player.verdict).to_contain_text(f"{word} accepted")


def test_a_stray_tap_does_not_spoil_a_drag_but_a_drag_can_finish_a_word(phone):
    phone.play()
    phone.tap((0, 0))
    phone.drag_finger((0, 1), (0, 3), (1, 3))
    expect(phone.verdict).to_have_text("leap accepted, +1 point")
    phone.tap((0, 1), (1, 1))
    phone.drag_finger((1, 1), (3, 3))
    expect(phone.verdict).to_contain_text("loot accepted")


def test_rotating_turns_the_tiles_and_keeps_the_path(new_player):
    player = new_player(reduced_motion="reduce")
    player.play("CAT-XYS")
    player.page.keyboard.type("cat")
    player.button("Rotate").click()
    assert player.rows() == ["XC", "YA", "ST"]
    assert player.lit_cells() == [1, 3, 5]
    player.reload()
    player.drag_mouse((0, 1), (2, 1), (2, 0))
    expect(player.verdict).to_contain_text("cats accepted")
