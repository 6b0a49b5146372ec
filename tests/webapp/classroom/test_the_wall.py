"""What a class with devices sees on the wall, and its teacher on the console."""

import pytest

from tests.pdfs import SPACE, texts_of, word_set
from tests.webapp.conftest import LEAP_BOARD, ClassTeacher, Teacher, on_sqlite, text_of
from webapp.classroom.slides import show_of
from webapp.game.scoreboard import Standing, leaders

pytestmark = on_sqlite
RIVERS = "erosion delta source mouth meander valley flood stream bank estuary current basin"


@pytest.mark.parametrize(
    ("points", "named"),
    [
        ([9, 7, 5, 3, 1], 2),
        ([9, 7], 1),
        ([9, 5, 5, 5, 1], 1),
        ([9, 5, 5, 5, 1, 1, 1, 0], 4),
        ([4, 4, 4], 3),
        ([0, 0], 0),
    ],
)
def test_no_child_is_seen_to_be_last(database_url, points, named):
    standings = [Standing(i, "", p, 1, points.index(p) + 1) for i, p in enumerate(points)]
    assert leaders(standings, 5) == standings[:named]
    teams = [standing._replace(is_person=False) for standing in standings]
    assert leaders(teams, 5) == teams


@pytest.mark.parametrize(("computer", "named"), [(0, 2), (1, 2), (2, 1), (3, 1)])
def test_the_computer_does_not_make_room_for_all_but_one_child(database_url, computer, named):
    standings = [Standing(i, "", 9 - i, 1, i + 1, is_person=i != computer) for i in range(4)]
    assert leaders(standings, 5) == standings[:named]


def test_one_press_swaps_a_guests_name_but_never_a_pupils(oak):
    oak.sign_in("Ada")
    oak.admit("Smelly")
    for name in ("Ada", "Smelly"):
        oak.control(f"players/{oak.player(name).id}/given-name")
    wall = oak.screen_of(oak, "/projector")
    assert ("Ada" in wall, "2 players" in wall, "Smelly" in wall) == (True, True, False)


@pytest.mark.parametrize(("words", "is_typed"), [("junior", False), ("standard", True)])
def test_a_young_class_gets_given_names(app, words, is_typed):
    teacher = Teacher(app, words=words)
    teacher.admit("Ada")
    assert ("Ada" in teacher.screen_of(teacher, "/projector")) == is_typed


def test_every_clue_is_on_the_wall_and_no_answer(app):
    teacher = Teacher(app, board="", hide=word_set(), help="clues")
    teacher.admit("Ada")
    teacher.start_round()
    wall = teacher.screen_of(teacher, "/projector")
    assert [word for word, clue in SPACE.items() if clue[-10:] not in wall] == []
    assert [word for word in SPACE if word in wall] == []


def test_a_weeks_list_is_one_round_of_the_minutes_chosen(app):
    teacher = Teacher(app, board="", hide=f"{RIVERS} rapids tributary", seconds="300")
    teacher.start_round()
    round_ = teacher.lesson.current.round
    assert (len(round_.answers.hidden), round_.rules.seconds) == (14, 300)
    teacher.do("end")
    assert {slide.kind for slide in show_of(teacher.lesson).story} == {"hidden"}


def test_the_console_names_who_is_missing_stuck_out_and_finished(app, clock):
    oak = ClassTeacher(app, roster="Ada\nBo\nCy\nDi\nEve")
    ada, _, cy, di = map(oak.sign_in, ("Ada", "Bo", "Cy", "Di"))
    oak.control("options", board=LEAP_BOARD, hide="koala", list_only="true", mode="survival")
    oak.start_round()
    for word in ("zzz", "zzzz", "zzzzz"):
        cy.guess(word)
    di.guess("koala")
    clock.now += 59
    assert "Stuck" not in oak.screen_of(oak, "/host")
    clock.now += 2
    console = oak.screen_of(oak, "/host")
    assert "Missing 1 Eve Stuck 2 Ada, Bo Out 1 Cy Finished 1 Di" in console

    before = oak.scores()
    assert "parole" in text_of(di.post(f"{oak.round}/for-fun", word="parole")).lower()
    assert ada.post(f"{oak.round}/for-fun", word="koala").text == ""
    assert oak.scores() == before


def test_a_pupil_is_offered_neither_teach_nor_lab(teacher):
    (ada,) = teacher.admit("Ada")
    pages = teacher.client.get(teacher.console), ada.client.get(teacher.room)
    assert [page.text.count('class="for-teachers" hidden') for page in pages] == [0, 2]


@pytest.mark.parametrize("kind", ["sheet", "key", "each"])
def test_a_printout_is_the_same_whenever_it_is_fetched(oak, kind):
    def printed():
        address = f"{oak.console}/print?kind={kind}&lesson=1&round=1"
        return texts_of(oak.client.get(address).data)

    oak.control("options", size="4", hide="comet\norbit\nmisunderstandingly")
    before = printed()
    assert ("misunderstandingly" in " ".join(before).lower()) == (kind != "sheet")
    oak.start_round()
    assert printed() == before
    oak.do("end")
    oak.rule("comet", accept=False)
    oak.control("lesson", fresh="true", sure="true")
    assert printed() == before


def test_a_key_that_was_printed_ahead_is_the_same_in_the_next_lesson(oak):
    def printed():
        return texts_of(oak.client.get(f"{oak.console}/print?kind=key&lesson=1&round=2").data)

    oak.start_round()
    oak.do("end")
    before = printed()
    oak.control("lesson", fresh="true")
    assert printed() == before
    oak.start_round()
    assert printed() == before
