"""Definitions, hints and a player's history."""

import html
import json
import re

import pytest

from solver import Board
from solver.folders import DATA
from solver.vocabulary import standard_vocabulary
from tests.webapp.conftest import Visitor, text_of
from webapp.definitions import senses_of


@pytest.mark.parametrize(
    ("word", "meaning"),
    [
        ("geese", "goose noun web-footed"),
        ("ran", "run verb move fast"),
        ("BOXES", "box noun a (usually rectangular) container"),
        ("hoping", "hope verb"),
        ("hopping", "hop verb"),
        ("papa", "papa noun"),
        ("café", "cafe noun"),
        ("zzzz", "There is no definition"),
        ("", "There is no definition"),
        ("go.*", "There is no definition"),
        ("shit", "There is no definition"),
        ("pain&english=false", "no definitions for this word list"),
    ],
)
def test_definitions(visitor, word, meaning):
    assert meaning in text_of(visitor.client.get(f"/definition?word={word}"))


def test_most_common_words_are_defined_in_little_space_and_in_clean_words():
    vocabulary = standard_vocabulary()
    sample = [senses_of(word) for word in sorted(vocabulary.common)[::10]]
    assert sum(map(bool, sample)) > 0.95 * len(sample)
    assert (DATA / "definitions.zip").stat().st_size < 5_000_000
    glosses = " ".join(sense.gloss for senses in sample for sense in senses).lower()
    assert not vocabulary.rude.intersection(re.findall("[a-z]+", glosses))


def test_look_alikes_are_not_taken_for_inflections():
    assert [{sense.base for sense in senses_of(w)} for w in ("bees", "offer", "colder")] == [
        {"bee"},
        {"offer"},
        {"cold"},
    ]


def test_offensive_senses_of_innocent_words_are_left_out():
    glosses = [
        s.gloss
        for word in ("spade", "cracker", "fairy", "goose", "idiot", "siren")
        for s in senses_of(word)
    ]
    assert glosses
    assert not re.search(
        "offensive|slur|poor White|homosexual|buttocks|subnormal|seductive", " ".join(glosses)
    )


def starts_in(response):
    return json.loads(html.unescape(re.search("data-starts='(.*?)'", response.text)[1]))


def test_hints_tell_what_is_left_and_follow_each_find(visitor):
    visitor.start("HUBS-XXXX")  # The common words are hub and hubs.
    assert "data-starts" not in visitor.get().text
    shown = visitor.post(f"{visitor.round}/hints")
    assert "Letters 3 4 Left 1 1" in text_of(shown)
    assert re.search("Try (h h and 2|hu hu and 2) more letters", text_of(shown))
    assert starts_in(shown) == {"0": 2}
    assert "Letters 3 Left 1" in visitor.guess("hubs")
    assert "Every common word is found" in visitor.guess("hub")
    assert "Every" not in text_of(visitor.post(f"{visitor.round}/hints", show="false"))


def test_a_round_with_hints_sets_no_best_then_or_later(visitor, services):
    visitor.start(board="")
    visitor.post(f"{visitor.round}/hints")
    visitor.post(f"{visitor.round}/hints", show="false")
    board = Board.of_tiles(tuple(re.findall('data-tile="(.*?)"', visitor.get().text)), 4, 8)
    assert "accepted" in visitor.guess(next(iter(services.vocabulary.solver.solve(board))))
    visitor.do("end")
    assert "A round with hints sets no bests" in visitor.sees()
    visitor.start(board="")
    visitor.do("end")
    assert "Score 0 Words 0" in visitor.sees()


def test_a_paused_round_gives_no_hints(visitor):
    visitor.start()
    visitor.post(f"{visitor.round}/hints")
    visitor.do("pause")
    assert "data-starts" not in visitor.get().text + visitor.post(f"{visitor.round}/hints").text


def test_a_classs_hints_are_the_teachers_to_give(teacher):
    (ada,) = teacher.admit("Ada")
    teacher.start_round()
    assert ada.post(f"{ada.round}/hints").status_code == 403
    assert "Try" not in teacher.screen_of(teacher, "/projector")
    teacher.control("settings", show_hints="true")
    ada.guess("leap")
    assert sum(starts_in(teacher.client.get(teacher.room + "/projector")).values()) == 59


def test_history_lists_a_browsers_own_rounds_and_reopens_them(app, teacher, clock):
    (ada,) = teacher.admit("Ada")
    assert "will be listed here" in text_of(ada.client.get("/history"))
    teacher.start_round()
    ada.guess("leap"), ada.guess("rope"), ada.guess("koala")
    teacher.do("end")
    teacher.rule("rope", accept=False)
    clock.now += 100
    ada.start("HUBS-XXXX")
    ada.guess("hub")
    ada.do("end")
    clock.now += 100
    ada.start()

    page = ada.client.get("/history")
    assert re.search("unfinished.* 1 50% 1 of 2.*class.* 3 3% 2 of 59", text_of(page))
    assert page.text.count("<circle") == 2
    _, solo, in_class = re.findall('<th scope="row">\\s*<a href="(.*?)"', page.text)
    assert "1 of 2 points" in text_of(ada.client.get(solo))
    assert "round 1 3 points" in text_of(ada.client.get(in_class))
    stranger = Visitor(app)
    assert "will be listed here" in text_of(stranger.client.get("/history"))
    assert stranger.client.get(in_class).status_code == 404
