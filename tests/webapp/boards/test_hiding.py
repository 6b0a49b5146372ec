"""A teacher's own words, hidden on a board."""

import html
import re

import pytest

from tests.webapp.conftest import Teacher, Visitor, text_of
from webapp.boards.making import make_puzzles
from webapp.classroom import planning
from webapp.tasks.lanes import RACE

SPACE = "planet, orbit, comet, star, moon, solar, earth"
TOO_MANY = "mercury venus jupiter saturn uranus neptune pluto galaxy"


def console(teacher):
    return text_of(teacher.client.get(teacher.console))


def hidden_now(teacher):
    return {answer.word for answer in teacher.lesson.current.round.answers.hidden}


def test_hidden_words_count_with_a_bonus_whatever_the_dictionary_and_the_length(visitor, work):
    visitor.start(board="", size="5", hide="zorbl, ox, planet")
    assert "0 of 3 hidden words" in visitor.sees()
    assert not re.search("zorbl|planet", visitor.get().text)
    assert "zorbl hidden word, +7 points" in visitor.guess("ZORBL")
    assert "12 points" in visitor.guess("ox")
    assert "2 of 3 hidden words" in visitor.sees()
    visitor.do("end")
    work(RACE)
    assert "Hidden words 5 extra points each 3 planet zorbl ox" in visitor.sees()
    assert re.findall(r'"(\w+), found', visitor.get().text) == ["ox", "zorbl"]
    assert "Only boards from the dice" in visitor.sees()
    assert "not the same" not in visitor.sees()
    assert "hide=word%09clue%09sentence%0Aplanet%0Azorbl%0Aox" in visitor.get().text


@pytest.mark.slow
def test_a_solo_player_is_told_what_did_not_fit_and_may_go_on(visitor):
    told = visitor.post("/rounds", size=4, hide=TOO_MANY)
    left_out = re.search(r"did not fit: (.*?)\.", text_of(told))[1].split(", ")
    agreed = re.search('name="agreed" value="(.*?)"', told.text)[1]
    assert visitor.post("/rounds", size=4, hide=TOO_MANY + " sun", agreed=agreed).status_code == 422
    visitor.start(board="", size=4, hide=TOO_MANY, agreed=agreed)
    for word in TOO_MANY.split():
        assert ("hidden word," in visitor.guess(word)) == (word not in left_out)


def test_the_teacher_is_told_before_the_start_and_may_spread_the_list(app):
    teacher = Teacher(app, board="", size=4, hide=TOO_MANY)
    left_out = teacher.lesson.room.outline.left_out
    assert (
        f"Did not fit: {', '.join(left_out)} Use a larger board Spread over several rounds"
        in console(teacher)
    )
    assert "left out" in text_of(teacher.control("start", number=1, warnings=0))

    teacher.control("options", size=4, hide=TOO_MANY, spread="true")
    planned = teacher.lesson.room.outline.hidden
    assert f"All 8 words are hidden, over {len(planned)} rounds" in console(teacher)
    key = teacher.client.get(f"{teacher.console}/key?round={len(planned)}")
    assert all(word in text_of(key) for word in planned[-1])

    for words in planned:
        teacher.start_round()
        assert hidden_now(teacher) == set(words)
        # A new length must not undo the plan.
        teacher.control("options", **teacher.fields | {"seconds": 60})
        teacher.do("end")
    assert sorted(word for words in planned for word in words) == sorted(TOO_MANY.split())
    teacher.start_round()
    assert hidden_now(teacher) == set()


def test_words_that_did_not_fit_wait_for_the_next_round(app):
    teacher = Teacher(app, board="", size="3", hide="planets, jupiter, photosynthesis")
    assert "left out" in teacher.screen_of(teacher, "/projector")
    teacher.start_round()
    (first,) = hidden_now(teacher)
    assert {first, *teacher.lesson.room.outline.hidden[0]} == {"planets", "jupiter"}


def test_a_start_while_the_boards_are_being_made_plays_the_new_words(teacher, monkeypatch):
    def start_meanwhile(*arguments):
        monkeypatch.setattr(planning, "make_puzzles", make_puzzles)
        teacher.start_round()
        return make_puzzles(*arguments)

    monkeypatch.setattr(planning, "make_puzzles", start_meanwhile)
    assert teacher.control("options", hide="star moon").status_code == 204
    assert hidden_now(teacher) == {"star", "moon"}


def test_a_list_that_gives_no_board_is_kept_and_stops_the_start(teacher):
    assert "none of the words fits" in text_of(teacher.control("options", size=4, hide="x" * 17))
    assert "none of the words fits" in text_of(teacher.control("start", number=1))
    assert "x" * 17 in console(teacher)


def test_the_projector_fills_a_blank_once_half_the_class_has_it(app):
    teacher = Teacher(app, board="", size="5", hide=SPACE)
    ada, ben, *_ = teacher.admit("Ada", "Ben", "Cy", "Di")
    teacher.start_round()

    def projector():
        return teacher.client.get(teacher.room + "/projector").text

    assert projector().count('data-state="empty"') == 7
    ada.guess("comet")
    assert projector().count('data-state="found"') == 1
    assert "comet" not in projector()
    ben.guess("comet")
    teacher.post(f"{teacher.round}/called-out", word="moon")
    assert re.findall('class="spelled".*?>(.*?)<', projector()) == ["comet", "moon"]

    teacher.do("end")
    slide = teacher.screen_of(teacher, "/projector")
    assert "The hidden words" in slide
    assert "comet Found by 2" in slide
    assert "planet Nobody found it" in slide
    assert '"comet",5,7,"yes","hidden",2' in teacher.client.get(f"{teacher.console}/words.csv").text


def test_classic_scoring_cancels_a_shared_word_but_not_its_bonus(app):
    teacher = Teacher(app, hide="koala, rope, zebra")
    assert "Not on your board: zebra" in console(teacher)
    teacher.control("settings", scoring="classic")
    ada, ben = teacher.admit("Ada", "Ben")
    teacher.start_round()
    ada.guess("koala"), ben.guess("koala"), ada.guess("rope")
    teacher.do("end")
    assert teacher.scores() == [(1, "Ada", 5 + 6), (2, "Ben", 5)]


def test_entries_that_cannot_be_hidden_are_named(app):
    told = text_of(Visitor(app).post("/rooms", hide="star\nmoon\n3d\nI\nshit\nou\noù"))
    assert all(note in told for note in ("not just letters 3d", "too short I", "Check the table"))
    teacher = Teacher(app, board="", hide="star\nmoon\nshit\nou")
    assert 'rude: "shit"' in console(teacher)
    assert teacher.lesson.room.outline.hidden == [["star", "moon", "ou"]]


def test_accents_are_folded_in_hidden_words_but_letters_of_their_own_stay(visitor):
    visitor.start(board="", hide="mère, año")
    assert "mère hidden word" in visitor.guess("mere")
    assert "mère already found" in visitor.guess("MÈRE")
    assert "hidden word" not in visitor.guess("ano")
    assert "año hidden word" in visitor.guess("año")


@pytest.mark.parametrize(
    ("hide", "message"),
    [
        ("photosynthesis", "none of the words fits on a 3x3"),
        ("123 456", "there are no words"),
        ("a b c", "Left out as too short"),
        (" ".join(f"w{a}{b}" for a in "abcdefghijk" for b in "abcdefghij"), "over 100 words"),
    ],
)
def test_a_list_that_cannot_be_hidden_is_explained_and_kept(visitor, hide, message):
    reply = visitor.post("/rounds", size="3", hide=hide)
    assert reply.status_code == 422
    assert message in text_of(reply)
    assert all(word in text_of(reply) for word in hide.split())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_uploaded_spreadsheet_fills_the_box(visitor, encoding):
    sheet = "Word;Meaning\r\nÉtoile;a star\r\nLune;the moon\r\n".encode(encoding)
    box = re.search("<textarea.*?>(.*?)</", visitor.upload("words-to-hide", sheet).text, re.S)
    assert html.unescape(box[1]) == "word\tclue\tsentence\nÉtoile\ta star\nLune\tthe moon"


def test_a_list_gets_the_board_that_it_needs_unless_a_size_was_chosen(app):
    teacher = Teacher(app, board="", hide=TOO_MANY)
    assert "All 8 words are hidden Show the words" in console(teacher)
    teacher.start_round()
    assert teacher.lesson.current.round.puzzle.min_length == 3


def test_a_tab_that_is_out_of_date_saves_only_what_it_changed(teacher):
    stale = dict(teacher.fields)
    teacher.control("options", **stale | {"hide": "koala\nrope"}, changed="hide")
    planned = teacher.lesson.room.outline
    teacher.control("options", **stale | {"seconds": 30, "help": "bank"}, changed="seconds help")
    assert (teacher.lesson.room.outline, planned.hidden) == (planned, [["koala", "rope"]])
    assert teacher.fields["seconds"] == "30"


def test_clues_wait_with_the_words_that_did_not_fit(app):
    teacher = Teacher(app, board="", size=3, hide="planets - wanderers\njupiter - a gas giant")
    teacher.start_round()
    teacher.do("end")
    teacher.start_round()
    clues = {a.clue for s in teacher.lesson.rounds for a in s.round.answers.hidden}
    assert clues == {"wanderers", "a gas giant"}
