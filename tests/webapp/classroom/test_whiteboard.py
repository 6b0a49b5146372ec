"""A class with one screen and no devices."""

import re

import pytest

from tests.webapp.conftest import LEAP_BOARD, Teacher, text_of


@pytest.fixture
def teams(app):
    teacher = Teacher(app, seconds="60")
    teacher.control("teams", teams=3)
    teacher.start_round()
    return teacher


def call(teacher, *words):
    for word in words:
        reply = text_of(teacher.post(f"{teacher.round}/called-out", word=word))
    return reply


def points(teacher):
    return [team.points for team in sorted(teacher.lesson.current.team_standings)]


def test_teams_take_turns_and_a_wrong_word_keeps_the_turn(teams):
    call(teams, "parole", "zzz", "leap", "parole", "koala", "loot")
    assert points(teams) == [4, 1, 2]


def test_a_tap_on_a_team_gives_it_the_next_word(teams):
    teams.post(f"{teams.round}/turn", team=2)
    call(teams, "parole")
    assert points(teams) == [0, 0, 3]
    for team in (3, -1, "x"):
        assert "not in this round" in text_of(teams.post(f"{teams.round}/turn", team=team))


def test_undo_takes_back_one_word_and_its_turn_however_often_it_is_pressed(teams):
    call(teams, "leap", "parole")
    for _ in range(2):
        teams.post(f"{teams.round}/undo", calls=2)
    assert points(teams) == [1, 0, 0]
    call(teams, "parole")
    assert points(teams) == [1, 3, 0]


def test_undo_takes_back_a_word_that_the_wall_does_not_show(app):
    teacher = Teacher(app, "BRAS-LEAP")
    teacher.control("teams", teams=2)
    teacher.start_round()
    call(teacher, "leap", "bras")
    wall = teacher.client.get(f"{teacher.room}/projector").text
    assert ("bras" in wall, '{"calls": 2}' in wall) == (False, True)
    teacher.post(f"{teacher.round}/undo", calls=2)
    assert points(teacher) == [1, 0]


@pytest.mark.parametrize("has_teams", [True, False])
def test_the_last_word_of_a_list_can_be_taken_back_and_called_again(app, has_teams):
    teacher = Teacher(app, hide="koala", list_only="true")
    teacher.control("teams", teams=2) if has_teams else teacher.admit("Ada")
    teacher.start_round()
    call(teacher, "koala")
    teacher.post(f"{teacher.round}/undo", calls=1)
    assert teacher.lesson.current.called_out == []
    call(teacher, "koala")
    assert len(teacher.lesson.current.called_out) == 1


def test_the_teams_results_are_kept_and_another_team_starts_the_next_round(teams):
    call(teams, "leap", "parole")
    teams.do("end")
    teams.control("reveal", to="podium")
    wall = teams.screen_of(teams, "/projector")
    assert ("1st 3 points" in wall, "The class" in wall) == (True, False)
    teams.control("options", board=LEAP_BOARD)
    teams.start_round()
    call(teams, "koala")
    teams.do("end")
    rows = [(r["Round"], r["Rank"], r["Running total"], r["Words"]) for r in teams.table("players")]
    assert rows[:2] == [("1", "1", "3", "parole"), ("1", "2", "1", "leap")]
    assert rows[3] == ("2", "1", "5", "koala")


def test_a_word_that_is_accepted_afterwards_goes_to_the_team_that_called_it(teams):
    call(teams, "leap", "ulea", "loot")
    teams.do("end")
    teams.rule("ulea", accept=True)
    assert points(teams) == [1, 2, 0]


def test_with_no_teams_there_is_no_podium_and_no_claim_of_points(teacher):
    teacher.control("settings", surface="whiteboard")
    teacher.start_round()
    assert "point" not in call(teacher, "parole")
    assert "parole" in teacher.screen_of(teacher, "/projector")
    teacher.do("end")
    teacher.control("reveal", forward="true")
    wall = teacher.screen_of(teacher, "/projector")
    assert ("1 of 61 common words" in wall, "1st" in wall) == (True, False)


def test_a_device_cannot_take_over_a_round_on_the_whiteboard(teams):
    (ada,) = teams.admit("Ada")
    assert "accepted" not in ada.guess("parole")
    assert ada.client.get(teams.room).status_code == 200
    call(teams, "parole")
    assert points(teams) == [3, 0, 0]


@pytest.mark.parametrize("words", [["parole"], ["parole", "laptop", "koala", "leap"]])
def test_the_podium_has_the_class_and_the_computer_whoever_wins(teacher, clock, words):
    teacher.control("settings", surface="whiteboard", computer="hard")
    teacher.start_round()
    call(teacher, *words)
    clock.now += 10 if words[1:] else 50
    wall = teacher.screen_of(teacher, "/projector")
    assert re.search(r"In the lead .* 1 \D+ \d+ 2 \D+ \d+", wall)
    teacher.do("end")
    walls = []
    for _ in range(3):
        teacher.control("reveal", forward="true")
        walls.append(teacher.screen_of(teacher, "/projector"))
    first, second = teacher.lesson.current.standings
    assert (first.name == "Computer") == (not words[1:])
    podium = f"{first.name} 1st {first.points} points {second.name} 2nd {second.points} point"
    assert any(podium in wall for wall in walls), walls
