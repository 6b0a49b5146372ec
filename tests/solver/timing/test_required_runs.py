import pytest

from solver import HashSet
from solver.timing.required_runs import REQUIRED_RUNS, RequiredRun, time_unpruned
from solver.timing.stopwatch import Stopwatch

WORDS = ["hut", "leap", "tent", "zebra"]


class Slow(HashSet):
    """Each look-up takes a hundredth of a second by its own clock."""

    now = 0.0

    def __contains__(self, word):
        self.now += 0.01
        return super().__contains__(word)


def cost(side, budget):
    slow = Slow.of(WORDS)
    return time_unpruned(RequiredRun(side, ""), slow, budget, Stopwatch(lambda: slow.now))


def test_the_runs_are_the_labs():
    names = ["3x3 ArrayList", "4x4 LinkedList", "6x6 HashSet", "6x6 TreeSet"]
    assert list(map(str, REQUIRED_RUNS)) == names


@pytest.mark.parametrize(("budget", "is_projected"), [(20, False), (19, True)])
def test_a_run_is_measured_only_if_three_laps_fit(budget, is_projected):
    assert cost(3, budget) == (pytest.approx(6.53), 653, None, is_projected)


def test_the_6x6_board_is_estimated_and_projected():
    seconds, lookups, _, is_projected = cost(6, 1)
    assert lookups == pytest.approx(873_239_772, rel=0.02)
    assert (seconds, is_projected) == (pytest.approx(lookups / 100), True)


def test_the_4x4_board_is_counted():
    assert cost(4, 1).lookups == 28_512
