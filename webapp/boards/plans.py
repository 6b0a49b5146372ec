"""From a round's options to puzzles that are ready to play."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from random import Random
from typing import NamedTuple

from solver.basics.errors import DealError, SearchLimitError, WordListError
from solver.basics.limits import Limits
from solver.basics.phrases import say
from solver.board import Board, CellPath
from solver.engine.tracing import trace
from solver.making.class_set import class_set
from solver.making.dealing import deal
from solver.making.hiding import Hiding, fewest_boards, grown_to_fit, hide, spread
from solver.making.recipe import FULL_EFFORT, MIN_LENGTHS, Recipe
from solver.words.accents import Folding, own_letters_of
from solver.words.entries import Entry
from solver.words.languages import ENGLISH, Language
from solver.words.vocabulary import Vocabulary
from solver.words.word_sets import fit_to_hide
from webapp.game.errors import OptionError, sorry
from webapp.game.options import RoundOptions
from webapp.game.puzzles import Answer, Lexicon, Puzzle, Solution

# Bounds the time that one board can hold up a worker. A very rich 6x6 needs a quarter of it.
MAX_STEPS = 100_000


class Plan(NamedTuple):
    """One board, or one for each round that a list of words takes."""

    puzzles: Sequence[Puzzle]
    left_out: Sequence[str] = ()
    """Words to hide that did not fit."""
    notes: Sequence[str] = ()


def folding_for(options: RoundOptions, language: Language, of_list: str | None = None) -> Folding:
    """`of_list` are a stored list's own letters."""
    if not options.fold_accents or options.own_letters is not None:
        chosen = options.own_letters if options.fold_accents else None
        return replace(language.folding, own_letters=chosen)
    # A hidden año keeps its Ñ, though the list may have none.
    extra = {*own_letters_of(entry.letters for entry in options.hide)} - {*language.accented}
    if of_list is None and language is ENGLISH:
        extra |= {c for row in options.board or () for c in "".join(row) if not c.isascii()}
    usual = language.folding.own_letters or "" if of_list is None else of_list
    return replace(language.folding, own_letters=usual + "".join(sorted(extra - {*usual})))


def make_plan(
    options: RoundOptions,
    vocabulary: Vocabulary,
    folding: Folding,
    rng: Random,
    effort: int = FULL_EFFORT,
) -> Plan:
    vocabulary = _ruled(vocabulary, options, folding)
    entries, notes = entries_to_hide(options, folding, vocabulary.rude)
    lexicon = Lexicon(options.words, vocabulary.size, folding)
    try:
        boards = _boards(options, list(entries), vocabulary, folding, rng, effort)
        puzzles = [_solved(board, options, vocabulary, lexicon, entries) for board in boards]
    except (DealError, SearchLimitError) as error:
        raise _blame(options, error) from None
    placed = {word for board in boards for word in board.paths}
    left_out = [entry.written for word, entry in entries.items() if word not in placed]
    return Plan(puzzles, left_out, notes)


def make_class_set(
    options: RoundOptions, vocabulary: Vocabulary, folding: Folding, rng: Random, copies: int
) -> Plan:
    """So many different boards, which all hide the same words. Raises SolverError."""
    vocabulary = _ruled(vocabulary, options, folding)
    entries, _ = entries_to_hide(options, folding, vocabulary.rude)
    boards = class_set(list(entries), _recipe(options), vocabulary, rng, copies)
    lexicon = Lexicon(options.words, vocabulary.size, folding)
    placed = [entries[word] for word in boards[0].paths]
    left_out = [entry.written for entry in options.hide if entry not in placed]
    return Plan([_solved(b, options, vocabulary, lexicon, entries) for b in boards], left_out)


def entries_to_hide(
    options: RoundOptions, folding: Folding, rude: frozenset[str]
) -> tuple[dict[str, Entry], list[str]]:
    try:
        return fit_to_hide(options.hide, folding, rude)
    except WordListError as error:
        raise sorry("hide", error) from None


def rude_in_class(rude: frozenset[str], options: RoundOptions, folding: Folding) -> frozenset[str]:
    allowed, banned = (_by_tiles(words, folding) for words in (options.allowed, options.banned))
    return rude.difference(allowed).union(banned)


def _ruled(vocabulary: Vocabulary, options: RoundOptions, folding: Folding) -> Vocabulary:
    if options.allowed or options.banned:
        vocabulary = copy(vocabulary)
        vocabulary.rude = rude_in_class(vocabulary.rude, options, folding)
    return vocabulary


def _by_tiles(words: Sequence[str], folding: Folding) -> dict[str, str]:
    return {Entry(word).tiles(folding): word for word in words}


def _recipe(options: RoundOptions) -> Recipe:
    shape = (options.size, options.size, options.ways)
    gentle = options.gentle and bool(options.hide)
    wishes = (options.difficulty, options.long_word, gentle)
    return Recipe(*shape, options.shortest_word, *wishes)


def _boards(
    options: RoundOptions,
    wanted: list[str],
    vocabulary: Vocabulary,
    folding: Folding,
    rng: Random,
    effort: int,
) -> list[Hiding]:
    if options.board:
        board = Board(tuple(tuple(map(folding, row)) for row in options.board), options.ways)
        return [Hiding(board, _already_on(board, wanted))]
    recipe = replace(_recipe(options), effort=effort)
    if not wanted:
        return [Hiding(deal(recipe, vocabulary, rng), {})]
    if options.spread:
        return (fewest_boards if options.grow else spread)(wanted, recipe, vocabulary, rng)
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
    found = vocabulary.solver.search(board, Limits(in_all=MAX_STEPS)).paths
    allowed = _by_tiles(options.allowed, lexicon.folding)
    paths = _already_on(board, list(allowed)) | {w: board.cells_of(p) for w, p in found.items()}
    paths = {word: path for word, path in paths.items() if word not in vocabulary.rude}
    spellings = {w: vocabulary.spellings.get(w) if w in found else allowed[w] for w in paths}
    answers = {
        word: Answer(
            word, path, word in vocabulary.common, False, word not in found, spellings[word]
        )
        for word, path in paths.items()
        if len(word) >= shortest
    }
    for word, cells in hiding.paths.items():
        added = answers.pop(word, None) is None
        answers[word] = Answer(word, cells, True, True, added).with_entry(entries[word])
    dealt = not (options.board or options.hide)
    wishes = (options.difficulty, options.long_word)
    short = {w: spellings[w] or w for w in paths.keys() - answers if len(w) >= MIN_LENGTHS[0]}
    return Puzzle(board, dealt, shortest, lexicon, *wishes, Solution(answers), short_words=short)


def _blame(options: RoundOptions, error: DealError | SearchLimitError) -> OptionError:
    if options.board:
        return sorry("board", error)
    if isinstance(error, SearchLimitError):
        return OptionError(
            "words",
            say(
                "Boards from these words have too many paths to search. Take out any words that "
                "repeat one letter many times."
            ),
        )
    return sorry("hide" if options.hide else "difficulty", error)
