"""From a round's options to puzzles that are ready to play."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from solver.accents import NO_FOLDING, Folding, own_letters_of
from solver.board import Board, CellPath
from solver.errors import DealError, SearchLimitError
from solver.limits import Limits
from solver.making.class_set import class_set
from solver.making.dealing import deal
from solver.making.hiding import Hiding, grown_to_fit, hide, spread
from solver.making.recipe import MIN_LENGTHS, Recipe
from solver.reading.word_sets import Entry
from solver.tracing import trace
from solver.vocabulary import Vocabulary
from webapp.boards.options import RoundOptions
from webapp.game.errors import OptionError
from webapp.game.puzzles import Answer, Lexicon, Puzzle, Solution

# Bounds the time that one board can hold up a worker. A very rich 6x6 needs a quarter of it.
MAX_STEPS = 100_000


class Plan(NamedTuple):
    """One board, or one for each round that a list of words takes."""

    puzzles: Sequence[Puzzle]
    left_out: Sequence[str] = ()
    """Words to hide that did not fit."""
    notes: Sequence[str] = ()


def folding_for(options: RoundOptions, usual_own_letters: str | None) -> Folding:
    """`usual_own_letters` are those of a stored list. English has none, and gives None."""
    if not options.fold_accents:
        return NO_FOLDING
    if options.own_letters is not None:
        return Folding(options.own_letters)
    if usual_own_letters is not None:
        return Folding(usual_own_letters)
    typed = {letter for row in options.board or () for letter in "".join(row)}
    accented = {letter for letter in typed if not letter.isascii()}
    return Folding(
        "".join(sorted({*accented, *own_letters_of(entry.letters for entry in options.hide)}))
    )


def make_plan(options: RoundOptions, vocabulary: Vocabulary, folding: Folding, rng: Random) -> Plan:
    entries = {folding(entry.letters): entry for entry in options.hide}
    wanted = [word for word in entries if word not in vocabulary.rude]
    unfit = {
        "rude": [entry for word, entry in entries.items() if word in vocabulary.rude],
        "the same tiles as another word": [e for e in options.hide if e not in entries.values()],
    }
    notes = [
        f"Left out as {reason}: {', '.join(entry.written for entry in left)}"
        for reason, left in unfit.items()
        if left
    ]
    if entries and not wanted:
        raise OptionError("hide", f"None of those words can be hidden. {'. '.join(notes)}.")

    lexicon = Lexicon(options.words, len(vocabulary.words), folding)
    try:
        boards = _boards(options, wanted, vocabulary, folding, rng)
        puzzles = [_solved(board, options, vocabulary, lexicon, entries) for board in boards]
    except (DealError, SearchLimitError) as error:
        raise _blame(options, error) from None
    placed = {word for board in boards for word in board.paths}
    left_out = [entries[word].written for word in wanted if word not in placed]
    return Plan(puzzles, left_out, notes)


def make_class_set(
    options: RoundOptions, vocabulary: Vocabulary, folding: Folding, rng: Random, copies: int
) -> Plan:
    """So many different boards, which all hide the same words. Raises SolverError."""
    entries = {folding(entry.letters): entry for entry in options.hide}
    wanted = [word for word in entries if word not in vocabulary.rude]
    boards = class_set(wanted, _recipe(options), vocabulary, rng, copies)
    lexicon = Lexicon(options.words, len(vocabulary.words), folding)
    placed = [entries[word] for word in boards[0].paths]
    left_out = [entry.written for entry in options.hide if entry not in placed]
    return Plan([_solved(b, options, vocabulary, lexicon, entries) for b in boards], left_out)


def _recipe(options: RoundOptions) -> Recipe:
    shape = (options.size, options.size, options.ways)
    gentle = options.gentle and bool(options.hide)
    return Recipe(*shape, options.shortest_word, options.difficulty, options.long_word, gentle)


def _boards(
    options: RoundOptions, wanted: list[str], vocabulary: Vocabulary, folding: Folding, rng: Random
) -> list[Hiding]:
    if options.board:
        board = Board(tuple(tuple(map(folding, row)) for row in options.board), options.ways)
        return [Hiding(board, _already_on(board, wanted))]
    recipe = _recipe(options)
    if not wanted:
        return [Hiding(deal(recipe, vocabulary, rng), {})]
    if options.spread:
        return spread(wanted, recipe, vocabulary, rng)
    return [(grown_to_fit if options.grow else hide)(wanted, recipe, vocabulary, rng)]


def _already_on(board: Board, words: Sequence[str]) -> dict[str, CellPath]:
    paths = {}
    for word in words:
        with suppress(SearchLimitError):
            if path := trace(board, word):
                paths[word] = path
    return paths


def _solved(
    hiding: Hiding,
    options: RoundOptions,
    vocabulary: Vocabulary,
    lexicon: Lexicon,
    entries: Mapping[str, Entry],
) -> Puzzle:
    board, shortest = hiding.board, options.shortest_word
    paths = vocabulary.solver.search(board, Limits(in_all=MAX_STEPS)).paths
    answers = {
        word: Answer(
            word,
            board.cells_of(path),
            common=word in vocabulary.common,
            spelling=vocabulary.spellings.get(word),
        )
        for word, path in paths.items()
        if len(word) >= shortest
    }
    for word, cells in hiding.paths.items():
        written, clue = entries[word]
        spelling = written if written != word else vocabulary.spellings.get(word)
        added = answers.pop(word, None) is None
        answers[word] = Answer(word, cells, True, True, added, spelling, clue)
    dealt = not (options.board or options.hide)
    wishes = (options.difficulty, options.long_word)
    short = frozenset(word for word in paths.keys() - answers if len(word) >= MIN_LENGTHS[0])
    return Puzzle(board, dealt, shortest, lexicon, *wishes, Solution(answers), short_words=short)


def _blame(options: RoundOptions, error: DealError | SearchLimitError) -> OptionError:
    if options.board:
        return OptionError("board", f"Sorry, {error}.")
    if isinstance(error, SearchLimitError):
        return OptionError(
            "words",
            "Boards from these words have too many paths to search. "
            "Take out any words that repeat one letter many times.",
        )
    return OptionError("hide" if options.hide else "difficulty", f"Sorry, {error}.")
