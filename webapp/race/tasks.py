"""Timing each structure on a puzzle."""

from collections.abc import Callable, Sequence
from functools import cache

from cachetools import LRUCache

from solver.dictionaries import STRATEGIES, PackedTrie, Strategy
from solver.timing.race import HEATS, Race, Result
from solver.words.vocabulary import Vocabulary
from webapp.boards import vocabularies
from webapp.game.puzzles import Puzzle
from webapp.store import Connection, timings
from webapp.store.timings import RaceResult
from webapp.tasks.lanes import LONG_RUN, RACE
from webapp.tasks.worker import Work

# The teaching structures for a list this long take half a gigabyte.
MAX_WORDS_RACED = 400_000
# Room for those of such a list, and of standard English.
_WORDS_KEPT_BUILT = MAX_WORDS_RACED + 120_000


class _Structures:
    def __init__(self, words: Vocabulary) -> None:
        self.size = words.size
        self.build: Callable[[type[Strategy]], Strategy] = cache(lambda kind: kind.of(words.words))


_built = LRUCache[Vocabulary, _Structures](_WORDS_KEPT_BUILT, getsizeof=lambda kept: kept.size)


def structure(work: Work, strategy: type[Strategy], puzzle: Puzzle) -> Strategy:
    words = vocabularies.for_puzzle(work.database, puzzle)
    if not (structures := _built.get(words)):
        if work.tasks_in_lane() == 1:  # No task is waiting for another list's.
            _built.clear()
        structures = _Structures(words)
        if structures.size <= _WORDS_KEPT_BUILT:  # The lab has questions about longer lists too.
            _built[words] = structures
    return structures.build(strategy)


def race_on(work: Work, puzzle: Puzzle) -> Race:
    return Race(puzzle.board, structure(work, PackedTrie, puzzle))


@LONG_RUN.handles
def run_to_end(work: Work, strategy: str, **_who_asked: str) -> None:
    puzzle = work.puzzle()
    runner = structure(work, STRATEGIES[strategy], puzzle)
    result = _checked(work, puzzle, race_on(work, puzzle).run_to_end(runner, work.report))
    work.save(lambda db: timings.save(db, puzzle, strategy, result), progress=1)


@RACE.handles
def race(work: Work) -> None:
    """Time all the strategies that have no time yet, a heat in each turn."""
    puzzle = work.puzzle()
    with work.database.reading() as db:
        timed = timings.of_puzzle(db, puzzle)
    heats = [heat for heat in HEATS if any(kind.__name__ not in timed for kind in heat)]
    if heats:
        time_heat(work, puzzle, heats[0], work.report)
    if heats[1:]:
        work.end_turn()


def time_heat(
    work: Work, puzzle: Puzzle, heat: Sequence[type[Strategy]], report: Callable[[float], None]
) -> dict[str, RaceResult]:
    """Time those that have no time yet, and return the search's times."""
    with work.database.reading() as db:
        timed = timings.of_puzzle(db, puzzle)
    missing = [kind for kind in heat if kind.__name__ not in timed]
    runners = [structure(work, kind, puzzle) for kind in missing]
    results = race_on(work, puzzle).run(runners, work.budget(), report)
    checked = {
        kind.__name__: _checked(work, puzzle, result)
        for kind, result in zip(missing, results, strict=True)
    }

    def save_new_times(db: Connection) -> None:
        timed.update(timings.of_puzzle(db, puzzle))  # One that has been shown meanwhile stands.
        for name in checked.keys() - timed.keys():
            timings.save(db, puzzle, name, checked[name])

    work.save(save_new_times)
    return checked | timed


def _checked(work: Work, puzzle: Puzzle, result: Result) -> RaceResult:
    if result.words is None:
        return RaceResult(result.timing)
    # Not the puzzle's answers, since a release may have edited the list after it was solved.
    engine = vocabularies.for_puzzle(work.database, puzzle).solver
    return RaceResult(result.timing, set(result.words) == set(engine.search(puzzle.board).paths))
