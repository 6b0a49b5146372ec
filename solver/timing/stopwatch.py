"""Measure the processor time of some work, so that a busy machine gives the same figure.

Waiting for a processor is not counted. Sharing one still slows work down, by up to half, but
only at some moments. So work is timed again and again in short stretches, and the best time of
each stretch is kept.
"""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from time import thread_time
from typing import NamedTuple

Clock = Callable[[], float]
Progress = Callable[[float], None]
"""Told now and then what share of the work is done. The time that it takes is not counted."""

PROGRESS_INTERVAL = 0.2
MIN_LAPS = 3
_SHORTEST_STRETCH = 1e-3
_TURN = 0.01


def ignore(_share: float) -> None:
    pass


class Stopwatch(NamedTuple):
    clock: Clock
    tick: float = 0
    """The step by which the clock moves. On Windows, that is about 16 ms."""

    @property
    def shortest(self) -> float:
        """The shortest time that it measures well."""
        return max(_SHORTEST_STRETCH, 10 * self.tick)

    def time(self, work: Callable[[], object]) -> float:
        """The seconds of one call. It is called again for as long as that is too short to tell."""
        started = _next_tick(self.clock) if self.tick else self.clock()
        calls, seconds = 0, 0.0
        while seconds < self.shortest:
            # Reading the clock costs a tenth of the quickest search, so calls go in batches.
            batch = calls // 16 + 1
            for _ in range(batch):
                work()
            calls, seconds = calls + batch, self.clock() - started
        return seconds / calls


@cache
def processor_stopwatch() -> Stopwatch:
    """The tick is measured, since Windows reports a far finer one than it has."""
    readings = [_next_tick(thread_time) for _ in range(4)]
    return Stopwatch(thread_time, min(after - before for before, after in pairwise(readings)))


class Trial:
    """Work that is timed in laps. A lap returns the seconds of each part, which never changes."""

    def __init__(self, lap: Callable[[], Sequence[float]], stopwatch: Stopwatch) -> None:
        self._lap, self._stopwatch = lap, stopwatch
        self._cuts: list[int] = []
        self._best: list[float] = []
        self.laps: list[float] = []
        self.spent = 0.0

    @property
    def seconds(self) -> float:
        return sum(self._best)

    def share(self, seconds: float) -> float:
        """How much it has had of so many seconds, and of its laps."""
        return min(1, self.spent / seconds, len(self.laps) / MIN_LAPS)

    def take_turn(self) -> None:
        """At least one lap. Short ones are run several times, since the first warms the caches."""
        clock = self._stopwatch.clock
        started = clock()
        with collector_paused():
            self.record(self._lap())
            while clock() - started < _TURN:
                self.record(self._lap())
        self.spent += clock() - started

    def record(self, parts: Sequence[float]) -> None:
        self._cuts = self._cuts or _cuts(parts, self._stopwatch.shortest)
        stretches = [sum(parts[start:end]) for start, end in pairwise(self._cuts)]
        self._best = list(map(min, stretches, self._best or stretches))
        self.laps.append(sum(parts))


def compete(trials: Sequence[Trial], seconds: float, progress: Progress = ignore) -> None:
    """Give each trial about so many seconds. They take turns, and so meet the same disturbances."""
    reported = 0.0
    while trial := next_up(trials, seconds):
        if (spent := sum(each.spent for each in trials)) - reported >= PROGRESS_INTERVAL:
            progress(sum(each.share(seconds) for each in trials) / len(trials))
            reported = spent
        trial.take_turn()


def next_up(trials: Iterable[Trial], seconds: float) -> Trial | None:
    """The one that is furthest behind, until each has had its seconds and its laps."""
    unfinished = (trial for trial in trials if trial.share(seconds) < 1)
    return min(unfinished, key=lambda trial: trial.share(seconds), default=None)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A garbage collection would walk every node of every structure, at one search's expense."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _next_tick(clock: Clock) -> float:
    before = clock()
    while (now := clock()) == before:
        pass
    return now


def _cuts(parts: Sequence[float], shortest: float) -> list[int]:
    """Where to divide the parts, so that no stretch is too short."""
    cuts, seconds = [0], 0.0
    for end, part in enumerate(parts, start=1):
        seconds += part
        if seconds >= shortest:
            cuts.append(end)
            seconds = 0
    return [*(cuts[:-1] or [0]), len(parts)]
