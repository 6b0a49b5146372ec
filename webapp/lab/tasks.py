"""The lab's questions, its growth experiment and its required runs."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from random import Random

from cachetools import LRUCache, cached

from solver.basics.errors import DealError, SearchLimitError
from solver.basics.phrases import packed, say
from solver.board import Board
from solver.checking.broken_cells import BROKEN_CELLS, SoundCell, search_with
from solver.checking.recording import record
from solver.dictionaries import STRATEGIES, HashSet, PackedTrie, Trie
from solver.making.dealing import deal
from solver.making.recipe import Recipe
from solver.reading.text import usual_spelling
from solver.timing.exhaustive import count_paths, estimate_paths
from solver.timing.growth import Growth
from solver.timing.race import HEATS
from solver.timing.required_runs import RequiredRun, time_unpruned
from solver.timing.stopwatch import processor_stopwatch
from solver.words.vocabulary import Vocabulary
from webapp.boards import vocabularies
from webapp.boards.board_text import board_text
from webapp.boards.fields import from_fields
from webapp.boards.plans import rude_in_class
from webapp.game.errors import OptionError, sorry
from webapp.game.puzzles import Puzzle
from webapp.lab.stand_ins import HashSetOfWords, trie_near
from webapp.race.tasks import race_on, structure, time_heat
from webapp.store import growth, puzzles, timings
from webapp.store.growth import Point
from webapp.store.timings import RaceResult
from webapp.tasks.lanes import LONG_RUN, QUICK, RACE, Message
from webapp.tasks.worker import Work

STEPS_IN_A_PIECE = 1000
_EXAMPLES = 8
_REQUIRED_BUDGETS = 5
"""A required run is timed only once, so it may take so many of a race's budgets."""


def piece_of_search(
    board: Board,
    vocabulary: Vocabulary,
    pruning: bool,
    start_at: Sequence[int],
    broken: str,
    banned: Sequence[str],
) -> Message:
    start, size = tuple(start_at), STEPS_IN_A_PIECE
    piece = record(
        board, vocabulary, pruning=pruning, start_at=start, size=size, broken=broken, banned=banned
    )
    steps = [vars(step) for step in piece.steps]
    return {"steps": steps, "next": piece.next_path, "is_too_deep": piece.is_too_deep}


@QUICK.handles
def roll(work: Work, fields: dict[str, str], side: int, seed: int, banned: list[str]) -> Message:
    options = replace(from_fields(fields), banned=tuple(banned))
    shared, folding = vocabularies.for_options(work.database, options)
    vocabulary = copy(shared)
    vocabulary.rude = rude_in_class(shared.rude, options, folding)
    try:
        board = deal(
            Recipe(side, side, options.ways, options.min_length or 3), vocabulary, Random(seed)
        )
    except (DealError, SearchLimitError) as error:
        raise sorry("words", error) from None
    return {"board": board_text(board.grid, vocabulary.language)}


@QUICK.handles
def steps(
    work: Work, puzzle_id: str, pruning: bool, start_at: list[int], broken: str, banned: list[str]
) -> Message:
    puzzle, vocabulary = _load(work, puzzle_id)
    return piece_of_search(puzzle.board, vocabulary, pruning, start_at, broken, banned)


@QUICK.handles
def combinations(work: Work, puzzle_id: str) -> Message:
    """How many the search tries, with pruning and without."""
    puzzle, _ = _load(work, puzzle_id)
    unpruned, is_estimate = _paths(puzzle.board)
    pruned = sum(not question.whole_word for question in race_on(work, puzzle).questions)
    return {"pruned": pruned, "unpruned": unpruned, "is_estimate": is_estimate}


@QUICK.handles
@cached(LRUCache(100), key=lambda _work, puzzle_id, broken, banned: (puzzle_id, broken, *banned))
def broken_cell(work: Work, puzzle_id: str, broken: str, banned: list[str]) -> Message:
    """How a whole search with broken cells differs from one with sound cells."""
    puzzle, vocabulary = _load(work, puzzle_id)
    dictionary = structure(work, PackedTrie, puzzle)
    right, usual_comparisons = search_with(SoundCell, puzzle.board, dictionary)
    found, comparisons = search_with(BROKEN_CELLS[broken], puzzle.board, dictionary)
    if right is None or found is None:
        return {"is_stopped": True}
    reply: Message = {"comparisons": comparisons, "usual_comparisons": usual_comparisons}
    for name, words in (("extra", found - right), ("missed", right - found)):
        listed = [word for word in words.difference(banned) if len(word) >= puzzle.min_length]
        listed.sort(key=lambda word: (word not in vocabulary.common, len(word), word))
        examples = [usual_spelling(vocabulary.spellings.get(w, w)) for w in listed[:_EXAMPLES]]
        reply |= {name: examples, f"{name}_count": len(listed)}
    return reply


@QUICK.handles
def look_up(work: Work, puzzle_id: str, word: str) -> Message:
    puzzle, vocabulary = _load(work, puzzle_id)
    built = {
        name: trie_near(word, vocabulary.words)
        if kind is Trie
        else structure(work, HashSetOfWords if kind is HashSet else kind, puzzle)
        for name, kind in STRATEGIES.items()
    }
    return {
        "word": usual_spelling(vocabulary.spellings.get(word, word)),
        "is_word": vocabulary.solver.look_up(word) is True,
        "explanations": packed([[name, *each.explain(word)] for name, each in built.items()]),
    }


@RACE.handles
def grow(work: Work, browser: str | None) -> None:
    """One heat at one size in each turn. `browser` is whoever asked, and so may cancel it."""
    puzzle, vocabulary = _load(work, work.task.puzzle_id)
    experiment = Growth(vocabulary.words, puzzle.board, structure(work, PackedTrie, puzzle))
    turns = [(size, heat) for size in (*experiment.sizes, puzzle.lexicon.size) for heat in HEATS]
    done = min(work.task.turn, len(turns) - 1)  # A release may have shortened the list.
    size, heat = turns[done]

    def report(share: float) -> None:
        work.report((done + share) / len(turns))

    if size == puzzle.lexicon.size:
        raced = time_heat(work, puzzle, heat, report)
        timed = [raced[kind.__name__].timing for kind in heat]
    else:
        words = experiment.sample(size)
        results = experiment.race.run([kind.of(words) for kind in heat], work.budget(), report)
        timed = [result.timing for result in results]
    points = [Point.of(kind.__name__, size, t) for kind, t in zip(heat, timed, strict=True)]
    work.save(lambda db: growth.save(db, puzzle, points), progress=(done + 1) / len(turns))
    if done + 1 < len(turns):
        work.end_turn()


@LONG_RUN.handles
def measure_required(work: Work, side: int, strategy: str) -> None:
    """By the lab's own algorithm. With pruning, its time is that of the board's race."""
    puzzle, vocabulary = _load(work, work.task.puzzle_id)
    run, dictionary = RequiredRun(side, strategy), STRATEGIES[strategy].of(vocabulary.words)
    budget = _REQUIRED_BUDGETS * work.settings.race_budget
    timing = time_unpruned(run, dictionary, budget, processor_stopwatch(), work.report)
    work.save(lambda db: timings.save(db, puzzle, strategy, RaceResult(timing), prune=False))


def _load(work: Work, puzzle_id: str) -> tuple[Puzzle, Vocabulary]:
    with work.database.reading() as db:
        if not puzzles.exists(db, puzzle_id):
            raise OptionError("board", say("This board has been cleared away. Reload the page."))
        puzzle = puzzles.get(db, puzzle_id)
    return puzzle, vocabularies.for_puzzle(work.database, puzzle)


@cached(LRUCache(32), key=lambda board: (board.open_cells, board.neighbours))
def _paths(board: Board) -> tuple[float, bool]:
    max_letters = sum(map(len, board.tiles))
    counted = count_paths(board, max_letters)
    return (estimate_paths(board, max_letters), True) if counted is None else (counted, False)
