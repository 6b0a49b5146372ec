"""Timing each structure on a puzzle."""

from collections.abc import Callable
from functools import cache
from math import inf

from cachetools import LRUCache, cached

from solver.dictionaries import STRATEGIES, HashSet, Strategy
from solver.race import Race
from solver.vocabulary import Vocabulary
from webapp.boards.vocabularies import vocabulary
from webapp.game.puzzles import Lexicon
from webapp.race import timings
from webapp.settings import MIN_RACE_BUDGET
from webapp.store import Database
from webapp.tasks import queue
from webapp.tasks.queue import Lane
from webapp.tasks.worker import Work

RACE = Lane("race", max_queued=1000)
FULL_RUN = Lane("full-run", max_queued=10)
# The teaching structures for a list this long take half a gigabyte.
MAX_WORDS_RACED = 400_000
# Room for those of such a list, and of standard English.
_WORDS_KEPT_BUILT = MAX_WORDS_RACED + 120_000


class _Structures:
    def __init__(self, words: Vocabulary) -> None:
        self.size = len(words.words)
        self.build: Callable[[type[Strategy]], Strategy] = cache(lambda kind: kind.of(words.words))


_structures = cached(LRUCache(_WORDS_KEPT_BUILT, getsizeof=lambda kept: kept.size))(_Structures)


def structure(database: Database, strategy: type[Strategy], lexicon: Lexicon) -> Strategy:
    return _structures(vocabulary(database, lexicon.key, lexicon.folding)).build(strategy)


@RACE.handles
@FULL_RUN.handles
def race(work: Work, strategy: str | None) -> None:
    """Run one strategy to the end, or else give each that has no time yet its budget."""
    puzzle = work.puzzle()
    # Not the puzzle's own answers, since a release may have edited the list after it was solved.
    engine = vocabulary(work.database, puzzle.lexicon.key, puzzle.lexicon.folding).solver
    wanted = set(engine.search(puzzle.board).paths)
    with work.database.reading() as db:
        timed = timings.of_puzzle(db, puzzle.id)
    # The table ends with the quick strategies, so going backwards fills most rows at once.
    names = [strategy] if strategy else [name for name in reversed(STRATEGIES) if name not in timed]
    search = Race(puzzle.board, structure(work.database, HashSet, puzzle.lexicon))
    for name in names:
        runner = structure(work.database, STRATEGIES[name], puzzle.lexicon)
        timing, found = search.run(runner, inf if strategy else _budget(work), work.report)
        result = timings.RaceResult(timing, words=None, agrees=None)
        if found is not None:
            count = sum(len(word) >= puzzle.min_length for word in found)
            result = timings.RaceResult(timing, count, agrees=set(found) == wanted)
        with work.saving(progress=1) as db:
            timings.save(db, puzzle.id, name, result)


def _budget(work: Work) -> float:
    """Races share the budget with those that are waiting, so that a rush never piles up."""
    with work.database.reading() as db:
        waiting = max(1, queue.count(db, RACE.name))
    return max(MIN_RACE_BUDGET, work.settings.race_budget / waiting)
