import gc

import pytest

from solver import ArrayList, HashSet, Trie
from solver.board import Board
from solver.dictionaries import Question
from solver.race import Race
from solver.vocabulary import standard_vocabulary

BOARD = Board(tuple(map(tuple, ["ulea", "aoap", "frop", "hvkt"])), 8)
WORDS = sorted(standard_vocabulary().common)[::40]


class MeteredList(ArrayList):
    """Brings its own clock, on which each comparison takes a millisecond."""

    seconds = 0.0

    def clock(self):
        return self.seconds

    def __contains__(self, word):
        self.seconds += self.comparisons([Question(word, True)])[0] / 1000
        return super().__contains__(word)

    def has_prefix(self, prefix):
        self.seconds += self.comparisons([Question(prefix, False)])[0] / 1000
        return super().has_prefix(prefix)


@pytest.fixture
def race():
    return Race(BOARD, HashSet.of(WORDS))


def test_a_finished_run_reports_every_lookup_and_its_words():
    race = Race(Board((tuple("cat"),), 4), HashSet.of(["cat", "dog"]))
    timing, words = race.run(ArrayList.of(["cat", "dog"]))
    assert words == ["cat"]
    assert timing.finished
    # Prefixes c, ca, cat, a and t; words c, ca and cat. Four of the eight match the first entry.
    assert (timing.lookups, timing.total_lookups, timing.comparisons) == (8, 8, 12)
    assert gc.isenabled()


def test_a_run_out_of_budget_projects_the_whole(race):
    strategy = MeteredList.of(WORDS)
    whole, _ = race.run(strategy, clock=strategy.clock)
    part, words = race.run(strategy, budget=20, clock=strategy.clock)
    assert words is None
    assert not part.finished
    assert 20 <= part.seconds < 22
    assert 0 < part.lookups < part.total_lookups == whole.lookups
    assert part.comparisons == pytest.approx(part.seconds * 1000)
    assert part.projected_seconds == pytest.approx(whole.seconds)


def test_a_hiccup_is_not_multiplied_into_the_projection(race):
    strategy = MeteredList.of(WORDS)
    whole, _ = race.run(strategy, clock=strategy.clock)
    hiccup_at = strategy.seconds + 5

    def jumpy_clock():
        return strategy.seconds + (8 if strategy.seconds > hiccup_at else 0)

    part, _ = race.run(strategy, budget=20, clock=jumpy_clock)
    assert part.projected_seconds == pytest.approx(whole.seconds + 8)


def test_reporting_progress_is_not_timed(race):
    strategy, shares = MeteredList.of(WORDS), []

    def slow_report(share):
        shares.append(share)
        strategy.seconds += 100

    timing, _ = race.run(strategy, progress=slow_report, clock=strategy.clock)
    assert timing.seconds == pytest.approx(timing.comparisons / 1000)
    assert shares == sorted(shares)
    assert shares[0] < 0.1
    assert 0.9 < shares[-1] <= 1


def test_a_quick_strategy_is_timed_again_unwatched(race):
    readings = iter(range(10**9))
    timing, _ = race.run(Trie.of(WORDS), clock=lambda: next(readings) * 1e-6)
    # This clock moves only when it is read, so a search that is left alone takes one tick.
    assert timing.seconds == pytest.approx(1e-6)
    assert timing.comparisons is None
