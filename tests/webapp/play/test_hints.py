import html
import json
import re

from solver import Board
from tests.webapp.conftest import text_of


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
    assert sum(starts_in(teacher.client.get(teacher.room + "/projector")).values()) == 60
