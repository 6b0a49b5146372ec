import html
import re
from itertools import product
from random import Random
from statistics import mean

import pytest

from solver.words.accents import Folding
from solver.words.vocabulary import standard_vocabulary
from tests.webapp.conftest import LEAP_BOARD, text_of
from webapp.boards.plans import make_plan
from webapp.game.clock import RoundClock
from webapp.game.computer import Level, Opponent
from webapp.game.options import RoundOptions
from webapp.game.ranks import Rank, Tally


def answers_for(seed=1, **options):
    plan = make_plan(RoundOptions(**options), standard_vocabulary(), Folding(), Random(seed))
    return plan.puzzles[0].answers.values()


def challenge(visitor, **options):
    visitor.round = visitor.post("/rounds/computer", board=LEAP_BOARD, **options).location
    return visitor.stored_round().opponent


def its_words(visitor):
    return int(re.search(r"Computer \w+, (\d+) word", visitor.sees())[1])


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_each_level_ends_on_its_rank_at_any_size_and_length(size):
    ranks = {Level.EASY: Rank.WALKER, Level.MEDIUM: Rank.SCOUT, Level.HARD: Rank.RANGER}
    boards = [answers_for(seed, size=size) for seed in range(5)]
    for (level, rank), seconds in product(ranks.items(), (30, 60, 180, 600, None)):
        ends = []
        for answers, seed in product(boards, range(4)):
            opponent = Opponent.facing(level, answers, seconds, Random(seed))
            found = opponent.found(RoundClock.start(0, seconds), 10_000)
            ends.append(Tally.of(len(found), sum(a.common for a in answers), seconds).rank)
        assert ends.count(rank) >= 0.9 * len(ends), (level, seconds, ends)


@pytest.mark.parametrize("level", Level)
def test_it_finds_common_words_short_ones_first(level):
    answers = answers_for()
    common = {answer.word for answer in answers if answer.common}
    opponent = Opponent.facing(level, answers, 180, Random(1))
    assert common.issuperset(opponent.words)
    assert mean(map(len, opponent.words[:3])) < mean(map(len, common))
    assert list(opponent.seconds) == sorted(opponent.seconds)


def test_it_keeps_to_a_human_pace_in_a_short_round_on_a_rich_board():
    opponent = Opponent.facing(Level.HARD, answers_for(size=6), 30, Random(1))
    assert 3 < len(opponent.found(RoundClock.start(0, 30), 1000)) < 20


@pytest.mark.parametrize("mode", ["refill", "survival", "clear", "together"])
def test_it_says_which_ways_it_plays(visitor, mode):
    assert "plays only Timed and Tiles" in text_of(visitor.post("/rounds/computer", mode=mode))


def test_a_board_with_no_words_is_a_draw(visitor):
    visitor.round = visitor.post("/rounds/computer", board="XXX-XXX").location
    visitor.do("end")
    assert "A draw" in visitor.sees()


def test_its_score_ticks_up_and_obeys_a_pause_while_its_words_stay_hidden(visitor, clock):
    opponent = challenge(visitor, level="hard")
    assert its_words(visitor) == 0
    clock.now += 60
    so_far = its_words(visitor)
    assert so_far > 5
    sent = visitor.get().text + visitor.get("/clock?showing=playing").text
    # The markup has a few short words of its own, such as "for".
    assert len(set(re.findall("[a-z]+", sent)).intersection(opponent.words)) <= 3
    visitor.do("pause")
    clock.now += 500
    assert its_words(visitor) == so_far
    visitor.do("resume")
    clock.now += 60
    assert so_far < its_words(visitor) < len(opponent.words)


@pytest.mark.parametrize("scoring", ["every-word", "classic"])
def test_the_reveal_compares_the_lists(visitor, clock, scoring):
    opponent = challenge(visitor, scoring=scoring)
    shared = opponent.words[0]
    visitor.guess(shared), visitor.guess("laptop")
    clock.now += 180
    cancelled = scoring == "classic"
    seen = visitor.sees()
    assert (
        f"computer wins {4 - cancelled} to the computer’s {len(opponent.words) - cancelled}" in seen
    )
    assert f"Only you 1 word laptop Both of you 1 word{', cancelled' * cancelled} {shared}" in seen
    assert 'action="/rounds/computer"' in visitor.get().text


def test_ending_a_duel_early_wins_nothing_that_the_computer_would_have_won(visitor):
    challenge(visitor, level="hard")
    visitor.guess("parole")
    visitor.do("end")
    assert "Ended early 3 to the computer’s 0" in visitor.sees()
    assert "1st" not in text_of(visitor.client.get("/history"))

    challenge(visitor, level="easy", seconds="untimed")
    for word in visitor.stored_round().answers.common:
        visitor.guess(word)
    visitor.do("end")
    assert "You win" in visitor.sees()


def test_a_duels_link_and_its_history_keep_its_terms(visitor, clock):
    opponent = challenge(visitor, level="medium", scoring="classic")
    for word in (*opponent.words[:2], "parole"):
        visitor.guess(word)
    clock.now += 180
    assert "computer wins 3 to" in visitor.sees()
    assert re.search("2nd of 2 .* classic scoring 3 ", text_of(visitor.client.get("/history")))
    link = html.unescape(re.search(r'href="(/\?board=.*?)"', visitor.get().text)[1])
    home = visitor.client.get(link).text
    assert 'value="medium" checked' in home
    assert 'value="classic" checked' in home


def test_a_classic_duels_best_is_its_score_after_cancelling(visitor, clock):
    def play(shared, own):
        visitor.round = visitor.post("/rounds/computer", level="hard", scoring="classic").location
        round_ = visitor.stored_round()
        unshared = [w for w in round_.answers if len(w) < 5 and w not in round_.opponent.words]
        for word in (*round_.opponent.words[:shared], *unshared[:own]):
            visitor.guess(word)
        clock.now += 180
        return visitor.sees()

    assert "Score 1 Words 7" in play(shared=6, own=1)
    assert "Score 3 New best Words 7" in play(shared=0, own=3)
    assert "Score 3 Words 7" in play(shared=0, own=2)


def test_an_unknown_level_is_explained(visitor):
    assert "easy or medium or hard" in text_of(visitor.post("/rounds/computer", level="god"))


def test_it_joins_a_class_without_giving_its_words_away(teacher, clock):
    teacher.control("settings", computer="hard", scoring="classic")
    (ada,) = teacher.admit("Ada")
    teacher.start_round()
    opponent = teacher.lesson.current.round.opponent
    ada.guess(opponent.words[0])
    before = teacher.lesson.current.standings
    clock.now += 40
    assert teacher.lesson.current.standings != before
    assert "1 of 61 common words" in teacher.screen_of(teacher, "/projector")
    assert "1 player" in teacher.screen_of(teacher, "/host")

    teacher.do("end")
    assert [(name, points > 0) for _, name, points in teacher.scores()] == [
        ("Computer", True),
        ("Ada", False),
    ]
    teacher.control("reveal", forward="true")
    slide = teacher.screen_of(teacher, "/projector")
    assert f"Both 1 {opponent.words[0]}" in slide
    assert f"The class, 0 points Computer, {teacher.scores()[0][2]} point" in slide
    assert "Only the computer" in teacher.screen_of(ada, "/words/1")
    assert '"Computer"' in teacher.client.get(f"{teacher.console}/players.csv").text

    teacher.control("settings", computer="none")
    teacher.start_round()
    assert [name for _, name, _ in teacher.scores()] == ["Ada"]
    assert "Computer" in [standing.name for standing in teacher.lesson.totals]


def test_among_teams_it_is_a_team_of_one(teacher, clock):
    teacher.control("settings", computer="easy")
    teacher.admit("Ada", "Ben")
    teacher.control("teams", teams=2)
    teacher.start_round()
    clock.now += 60
    assert teacher.lesson.current.team_standings[0].name == "Computer"
