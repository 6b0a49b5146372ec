import gc
import threading
from math import floor

import pytest

from solver.timing.stopwatch import MIN_LAPS, Stopwatch, Trial, compete, processor_stopwatch

WINDOWS_TICK = 1 / 64


class Processor:
    """Its time passes by work alone, and a little by each reading of its clock."""

    def __init__(self, tick=0):
        self.now, self.tick = 0.0, tick
        self.stopwatch = Stopwatch(self.read, tick)

    def read(self):
        self.now += 1e-6 if self.tick else 0
        return floor(self.now / self.tick) * self.tick if self.tick else self.now

    def work(self, seconds):
        self.now += seconds
        return seconds


@pytest.mark.parametrize("tick", [0, WINDOWS_TICK])
@pytest.mark.parametrize("seconds", [2e-5, 0.003, 0.02, 0.5])
def test_work_is_repeated_until_the_clock_can_tell(tick, seconds):
    processor = Processor(tick)
    processor.work(0.007)
    measured = processor.stopwatch.time(lambda: processor.work(seconds))
    assert measured == pytest.approx(seconds, rel=0.1 if tick else 1e-9)


def test_waiting_is_not_counted():
    stopwatch = processor_stopwatch()
    started = stopwatch.clock()
    threading.Event().wait(0.2)
    assert stopwatch.clock() - started < 0.1


def test_neither_a_lucky_lap_nor_a_disturbed_one_is_the_figure():
    processor, laps = Processor(), iter([1, 50, 2])
    trial = Trial(lambda: processor.work(next(laps)), processor.stopwatch)
    compete([trial], seconds=1)
    assert (len(trial.laps), trial.seconds) == (MIN_LAPS, 2)


def test_a_spell_at_half_speed_hardly_moves_a_figure():
    processor, slowness = Processor(), 1
    stopwatch = Stopwatch(processor.read, control=lambda: processor.work(1e-4 * slowness))

    def figure(seconds):
        trial = Trial(lambda: processor.work(0.003 * slowness), stopwatch)
        compete([trial], seconds)
        return trial.seconds

    assert figure(10) == pytest.approx(0.003)
    slowness = 2
    assert figure(0.6) == pytest.approx(0.003, rel=0.05)


def test_trials_take_turns_with_the_collector_paused():
    processor, order = Processor(), []

    def trial(name):
        def lap():
            order.append((name, gc.isenabled()))
            return processor.work(1)

        return Trial(lap, processor.stopwatch)

    compete([trial("a"), trial("b")], seconds=4)
    assert order == [("a", False), ("b", False)] * 4
    assert gc.isenabled()
