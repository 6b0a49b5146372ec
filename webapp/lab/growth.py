"""The measurements of the lab's growth experiment."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from sqlalchemy import ColumnElement, Connection, select

from solver.dictionaries import STRATEGIES
from solver.timing.race import Timing
from webapp.game.puzzles import Puzzle
from webapp.race import timings
from webapp.race.timings import WALL_CLOCK
from webapp.store.tables import growth_points

_STORED = growth_points.c


class Point(NamedTuple):
    strategy: str
    words: int
    seconds: float
    is_projected: bool
    lookups: int

    @classmethod
    def of(cls, strategy: str, words: int, timing: Timing) -> Self:
        return cls(strategy, words, timing.seconds, timing.is_projected, timing.lookups)


def save(db: Connection, puzzle: Puzzle, points: Sequence[Point]) -> None:
    """In place of an earlier run's, so that a run which is cancelled loses nothing.

    Times by the wall clock all go, since they must not share a line with these.
    """
    search = timings.search_of(puzzle)
    db.execute(growth_points.delete().where(_by_wall_clock(puzzle)))
    for point in points:
        same = {"search": search, "strategy": point.strategy, "words": point.words}
        db.execute(growth_points.delete().filter_by(**same))
        db.execute(growth_points.insert(), same | point._asdict() | {"puzzle_id": puzzle.id})


def of_search(db: Connection, puzzle: Puzzle) -> list[Point]:
    """With all the words, it is the race's own search, which may have been timed again since."""
    search = timings.search_of(puzzle)
    raced = {
        (name, puzzle.lexicon.size): Point.of(name, puzzle.lexicon.size, result.timing)
        for name, result in timings.of_search(db, search).items()
    }
    return [raced.get(point[:2], point) for point in _points(db, _STORED.search == search)]


def by_wall_clock(db: Connection, puzzle: Puzzle) -> list[Point]:
    return _points(db, _by_wall_clock(puzzle))


def is_partial(points: Sequence[Point], all_words: int) -> bool:
    """The whole list is measured last. A release may have changed its size a little since."""
    return {point.strategy for point in points if point.words > 0.9 * all_words} != {*STRATEGIES}


def _by_wall_clock(puzzle: Puzzle) -> ColumnElement[bool]:
    return (_STORED.puzzle_id == puzzle.id) & (_STORED.search == WALL_CLOCK)


def _points(db: Connection, condition: ColumnElement[bool]) -> list[Point]:
    query = select(*_STORED[Point._fields]).where(condition).order_by(_STORED.words)
    return list(map(Point._make, db.execute(query)))
