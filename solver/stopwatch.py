"""Time one search, and keep an eye on it if it may run long."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from time import perf_counter

from solver.board import Board
from solver.dictionaries import Dictionary
from solver.game_board import GameBoard

Clock = Callable[[], float]
Progress = Callable[[int, float], None]
"""Told now and then the look-ups and seconds so far. The time that it takes is not counted."""

_PROGRESS_INTERVAL = 0.2
_SLOW_LOOKUP = 50e-6


@dataclass(frozen=True)
class Lap:
    seconds: float
    lookups: int
    words: list[str] | None
    """None if the budget ran out first."""

    @property
    def is_distorted(self) -> bool:
        """Whether watching may have added over 1%, so that the search must be timed again."""
        return self.seconds < self.lookups * _SLOW_LOOKUP


def time_search(
    dictionary: Dictionary,
    board: Board,
    clock: Clock = perf_counter,
    progress: Callable[[float], None] | None = None,
) -> tuple[list[str], float]:
    """The words and the seconds of a search with nothing added to it."""
    game = GameBoard(dictionary, board.ways)
    game.set_grid(board.grid)
    with _collector_paused():
        started = clock()
        words = game.find_words(progress)
        return words, clock() - started


def watch_search(
    dictionary: Dictionary,
    board: Board,
    budget: float = inf,
    progress: Progress | None = None,
    clock: Clock = perf_counter,
) -> Lap:
    """Run a search under a budget. Watching adds a fraction of a microsecond to each look-up."""
    watched = _Watched(dictionary, budget, progress, clock)
    game = GameBoard(watched, board.ways)
    game.set_grid(board.grid)
    with _collector_paused():
        watched.start()
        try:
            words = game.find_words()
        except _OutOfTimeError:
            words = None
        return Lap(watched.seconds(), watched.lookups, words)


class _OutOfTimeError(Exception):
    pass


class _Watched:
    """Passes look-ups on to a dictionary, checking the time before each."""

    def __init__(
        self, dictionary: Dictionary, budget: float, progress: Progress | None, clock: Clock
    ) -> None:
        self._dictionary = dictionary
        self._budget = budget
        self._progress = progress
        self._clock = clock
        self._started = 0.0
        self._next_report = _PROGRESS_INTERVAL
        self.lookups = 0

    def start(self) -> None:
        self._started = self._clock()

    def seconds(self) -> float:
        return self._clock() - self._started

    def add(self, word: str) -> None:
        self._dictionary.add(word)

    def __contains__(self, word: str) -> bool:
        self._check_in()
        return word in self._dictionary

    def has_prefix(self, prefix: str) -> bool:
        self._check_in()
        return self._dictionary.has_prefix(prefix)

    def _check_in(self) -> None:
        seconds = self._clock() - self._started
        if seconds >= self._budget and self.lookups:
            raise _OutOfTimeError
        if seconds >= self._next_report and self._progress:
            self._progress(self.lookups, seconds)
            self._next_report = seconds + _PROGRESS_INTERVAL
            self._started = self._clock() - seconds
        self.lookups += 1


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A garbage collection would walk every node of every structure, at one search's expense."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
