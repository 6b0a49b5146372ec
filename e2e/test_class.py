"""Whole lessons: a host, a projector and pupils in separate browsers, against two workers."""

import os
import re
import signal

import pytest
from playwright.sync_api import expect

from e2e.conftest import PHONE
from e2e.crowd import crowd
from e2e.player import LEAP_BOARD
from e2e.server import Server, is_alive, wait_until
from e2e.teacher import Teacher


def test_a_whole_lesson(teacher, admit, new_player, server):
    projector = teacher.open_projector()
    zoe = admit(teacher, "Zoë", **PHONE)
    sam = new_player()
    sam.visit()
    sam.page.get_by_label("Join with a code").fill(teacher.code.lower())
    sam.page.keyboard.press("Enter")
    sam.page.get_by_label("Name").fill("zoë ")
    sam.button("Join").click()
    expect(sam.page.get_by_role("alert")).to_contain_text("That name is taken")
    sam.page.get_by_label("Name").fill("<b>Sam</b>")
    sam.button("Join").click()
    expect(projector.page.get_by_role("listitem")).to_have_text(["<b>Sam</b>", "Zoë"])

    teacher.button("Start round").dblclick()
    for screen in (zoe, projector):
        expect(screen.clock).to_have_accessible_name("Starting in")
    expect(sam.word_box).to_be_focused()
    assert projector.rows() == zoe.rows() == LEAP_BOARD.split("-")
    sam.enter("leap", "parole", "ulea")
    zoe.drag_finger((0, 1), (0, 3), (1, 3))
    expect(projector.page.get_by_text("2 of 61 common words")).to_be_visible()
    expect(projector.page.get_by_role("table", name="In the lead")).to_contain_text("1<b>Sam</b>4")

    sam.page.keyboard.type("loo")
    teacher.button("Add 30 s").click()
    expect(sam.clock).to_have_text(re.compile(r"10:\d\d"))
    expect(sam.word_box).to_be_focused()
    assert len(sam.lit_cells()) == 3
    teacher.button("Pause").click()
    for screen in (sam, zoe, projector):
        expect(screen.page.locator(".tile")).to_have_count(0)
    teacher.button("Resume").click()
    expect(sam.word_box).to_have_value("loo")

    teacher.stop_the_round()
    expect(sam.heading(re.compile(r"\b4 points "))).to_be_visible()
    expect(zoe.all_words.get_by_role("button", name="leap, found")).to_be_visible()
    teacher.button("Accept ulea ×1").click()
    teacher.page.get_by_label("Word to rule on").fill("leap")
    teacher.button("Strike").click()
    expect(zoe.heading(re.compile(r"\b0 points "))).to_be_visible()
    expect(sam.all_words.get_by_role("button", name="ulea, found")).to_be_visible()
    with teacher.page.expect_download() as download:
        teacher.page.get_by_role("link", name="CSV by player and round").click()
    assert '"parole ulea"' in download.value.path().read_text(encoding="utf-8-sig")

    teacher.unfold("Options for round 2", "More options")
    teacher.page.get_by_label("5×5").check()
    teacher.start_round(server, "Next round")
    expect(zoe.board.get_by_role("gridcell")).to_have_count(25)
    server.skip_ahead(600)
    expect(projector.heading("Podium")).to_be_visible()
    expect(projector.page.get_by_role("table", name="Running totals")).to_contain_text("</b>4")
    assert [screen.page_loads for screen in (teacher, zoe, sam)] == [1, 1, 1]


@pytest.mark.slow
def test_a_clicker_runs_a_lesson_with_no_devices_from_the_projector(teacher, new_player):
    projector, onlooker = teacher.open_projector(), new_player()
    onlooker.visit(f"/room/{teacher.code}/projector")
    expect(onlooker.page.get_by_role("button")).to_have_text(["", "Full screen"])
    onlooker.button("Full screen").click()
    onlooker.page.wait_for_function("() => document.fullscreenElement !== null")

    def click(key, then):
        projector.page.keyboard.press(key)
        for screen in (onlooker, projector):
            expect(screen.heading(then)).to_be_visible()

    click("PageDown", then="Round 1")
    expect(projector.word_box).to_be_focused()
    projector.word_box.blur()
    projector.enter("parole")
    expect(projector.verdict).to_have_text("accepted")
    click("PageDown", then="Paused")
    click("PageUp", then="Paused")
    click("PageUp", then="Best finds")
    expect(onlooker.page.locator("#best-parole [data-step]")).to_have_count(6)
    click("PageDown", then="All together")
    click("PageUp", then="Best finds")
    click("Space", then="All together")
    click("ArrowRight", then="Which will win")
    click("ArrowRight", then="The race")
    expect(onlooker.timing_row("PackedTrie")).to_contain_text("all match", timeout=60_000)
    click("PageDown", then="Round 2")


@pytest.mark.slow
def test_the_teacher_manages_a_player(teacher, admit, server):
    sam, al = admit(teacher, "Sam"), admit(teacher, "Al")
    teacher.page.get_by_role("group", name="Teams").get_by_role("button", name="2").click()
    expect(sam.page.get_by_text("Team ")).to_be_visible()
    teacher.edit("Sam", {"Name": "al"})
    expect(teacher.page.get_by_role("dialog")).to_contain_text("Another player has that name")
    teacher.button("Cancel").click()
    teacher.edit("Sam", {"Name": "Sami", "Team": "Foxes", "Extra time": "1 minute"})
    expect(sam.heading("You’re in, Sami")).to_be_visible()
    expect(sam.page.get_by_text("Team Foxes")).to_be_visible()

    teacher.start_round(server)
    teacher.row("Al").get_by_role("button", name="Remove").click()
    expect(al.heading("removed")).to_be_visible()
    teacher.row("Al").get_by_role("button", name="Readmit").click()
    expect(al.board).to_be_visible()
    al.page.get_by_role("link", name="Wordtrail").click()
    expect(al.board).to_be_visible()

    server.skip_ahead(600)
    expect(al.heading("Time’s up")).to_be_visible()
    sam.enter("leap")
    expect(sam.score).to_have_text("1")
    server.skip_ahead(60)
    expect(al.all_words).to_be_visible()


@pytest.mark.slow
def test_a_pupil_reloads_and_loses_wifi(teacher, admit, server):
    sam = admit(teacher, "Sam")
    teacher.start_round(server)
    expect(sam.word_box).to_be_focused()
    sam.enter("leap")
    expect(sam.score).to_have_text("1")
    sam.reload()
    expect(sam.page.get_by_role("listitem")).to_have_text(["leap +1"])

    sam.page.context.set_offline(True)
    expect(sam.page.get_by_text("Reconnecting")).to_be_visible()
    sam.enter("loot", "rope", "loot")
    server.skip_ahead(20)
    sam.page.context.set_offline(False)
    expect(sam.verdict).to_have_text("loot already found")
    expect(sam.score).to_have_text("3")
    expect(sam.clock).to_have_text(re.compile(r"9:[0-3]\d"))
    expect(sam.page.get_by_text("Reconnecting")).to_have_count(0)


@pytest.mark.slow
def test_words_that_a_pause_overtook_still_count(teacher, admit, server):
    sam = admit(teacher, "Sam")
    teacher.start_round(server)
    expect(sam.word_box).to_be_focused()
    sam.page.context.set_offline(True)
    sam.enter("opal", "loot")
    teacher.button("Pause").click()
    expect(teacher.button("Resume")).to_be_visible()
    sam.page.context.set_offline(False)
    expect(sam.heading("Round paused")).to_be_attached()
    teacher.button("Resume").click()
    expect(sam.score).to_have_text("2")


def test_a_board_typed_on_the_console_must_be_sound_and_is_played_once(teacher, server):
    teacher.unfold("More options")
    box = teacher.page.get_by_role("textbox", name="Board")
    box.fill("ABC-DE")
    teacher.button("Start round").click()
    expect(teacher.page.get_by_text("That board cannot be played")).to_be_visible()
    expect(box).to_be_focused()
    box.fill("CAT-DOG")
    teacher.start_round(server)
    expect(teacher.page.get_by_text("2×3")).to_be_visible()
    expect(teacher.page.locator("#board")).to_have_value("")


def test_a_hosts_press_that_is_lost_says_so(teacher):
    teacher.page.context.set_offline(True)
    teacher.button("Start round").click()
    expect(teacher.page.get_by_text("server didn’t answer")).to_be_visible()


def test_a_locked_phone_catches_up_when_it_wakes(teacher, admit, server):
    sam = admit(teacher, "Sam", **PHONE)
    hide = (
        "hidden => Object.defineProperty(document, 'hidden', {value: hidden, configurable: true})"
    )
    sam.page.evaluate(hide, True)
    sam.return_to_tab()
    teacher.start_round(server)
    expect(sam.heading("You’re in")).to_be_visible()
    sam.page.evaluate(hide, False)
    sam.return_to_tab()
    expect(sam.board).to_be_visible()


def test_a_word_whose_reply_is_lost_counts_once(teacher, admit, server):
    sam = admit(teacher, "Sam")
    teacher.start_round(server)
    expect(sam.word_box).to_be_focused()
    sam.page.evaluate("""() => {
        const real = window.fetch;
        window.fetch = async (...request) => {
            window.fetch = real;
            await real(...request);
            throw new TypeError("the reply was lost");
        };
    }""")
    sam.enter("leap")
    expect(sam.verdict).to_have_text("leap accepted, +1 point")
    expect(sam.score).to_have_text("1")


@pytest.mark.slow
def test_a_seat_moves_to_another_device_and_control_to_another_laptop(
    teacher, admit, new_player, server
):
    dying = admit(teacher, "Sam")
    teacher.start_round(server)
    expect(dying.word_box).to_be_focused()
    dying.enter("leap")
    expect(dying.score).to_have_text("1")

    link = teacher.private_link()
    teacher.visit()
    expect(teacher.page.get_by_role("link", name=teacher.code)).to_be_visible()
    teacher.page.close()
    laptop = new_player()
    laptop.page.goto(link)
    laptop.button("Sign in here").click()
    laptop.page.get_by_role("link", name=teacher.code).click()

    spare = new_player(**PHONE)
    spare.join(teacher.code, "Sam")
    spare.button("That’s me: ask for my seat").click()
    number = spare.page.locator(".big-number").inner_text()
    expect(laptop.page.get_by_role("alert")).to_contain_text(number)
    laptop.button("Allow").click()
    expect(spare.score).to_have_text("1")
    expect(dying.heading("This device has no seat")).to_be_visible()


def test_35_pupils_join_at_once_from_one_address(teacher, server):
    pupils = crowd(server, teacher.code, [f"Pupil {number}" for number in range(35)])
    assert all("You’re in" in pupil.page for pupil in pupils)
    expect(teacher.heading("35 players")).to_be_visible()


def test_every_screen_comes_back_after_the_server_is_killed(own_server, new_player, admit):
    server = own_server(Server.by_gunicorn, "e2e.clocked_app:create_app()")
    teacher = new_player(server, role=Teacher)
    teacher.host(seconds=600)
    projector, sam = teacher.open_projector(), admit(teacher, "Sam", at=server)
    teacher.start_round(server)
    expect(sam.word_box).to_be_focused()
    sam.enter("leap", "loot")
    expect(sam.score).to_have_text("2")

    family = server.family()
    os.killpg(server.process.pid, signal.SIGKILL)
    wait_until(lambda: not any(map(is_alive, family)), "the server has gone")
    for screen in (teacher, projector, sam):
        expect(screen.page.get_by_text("Reconnecting")).to_be_visible()
    sam.enter("rope")
    server.start()
    expect(projector.page.get_by_text("3 of 61 common words")).to_be_visible()
    teacher.stop_the_round()
    expect(sam.heading("Sam 3 points")).to_be_visible()
    expect(teacher.heading("Round 1 is over")).to_be_visible()


def test_a_pupil_who_wanders_from_the_lobby_gets_the_board(teacher, admit, server):
    pupil = admit(teacher, "Ada")
    pupil.page.get_by_role("link", name="Wordtrail").click()
    expect(pupil.page.get_by_role("link", name="Back to the lesson")).to_be_visible()
    teacher.start_round(server)
    expect(pupil.word_box).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("board", ["ULEA-AOAP-FROP-HVKT", "PERS-LATG-SINE-TERS"])
def test_pupils_share_a_list_of_words_and_each_sees_their_own_finds(
    new_player, admit, server, board
):
    """The second board's list is so long that it is fetched apart."""
    teacher = new_player(role=Teacher)
    teacher.host(board, seconds=600)
    pupils = {word: admit(teacher, word.title()) for word in ("pea", "ale")}
    teacher.start_round(server)
    for word, pupil in pupils.items():
        expect(pupil.word_box).to_be_focused()
        pupil.enter(word)
        expect(pupil.score).to_have_text("1")
    teacher.stop_the_round()
    for word, pupil in pupils.items():
        expect(pupil.all_words.locator(".is-found")).to_have_text([word])
        expect(pupil.page.locator(".caption")).to_have_text(f"{word} found, 1 point")
        expect(pupil.button("leap, missed, 1 point")).to_be_attached()

    pupil.all_words.get_by_role("radio", name="Missed").check()
    pupil.all_words.locator("summary", has_text="3 letters").click()
    pupil.button("leap, missed, 1 point").click()
    teacher.unfold("Accept or strike a word")
    teacher.page.get_by_label("Word to rule on").fill("ale")
    teacher.button("Strike").click()
    expect(pupil.all_words).to_contain_text("Found 0 words")
    expect(pupil.all_words.get_by_role("radio", name="Missed")).to_be_checked()
    expect(pupil.all_words.locator("details:not([open])")).to_contain_text("3 letters")
    expect(pupil.page.locator(".caption b")).to_have_text("leap")
