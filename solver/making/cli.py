"""The `wordsearch-make` command."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from random import Random, randrange
from typing import NoReturn

from solver.accents import NO_FOLDING
from solver.board import Board
from solver.command import Parser, adjacency, print_result, run_and_exit, tell, whole_number
from solver.errors import SolverError, WordListError
from solver.limits import Deadline
from solver.making.best import Best, find_best
from solver.making.dealing import Dealer, Fixed, deal
from solver.making.hiding import arrange, hide
from solver.making.recipe import LONG_WORDS, MIN_LENGTHS, Difficulty, Recipe, usual_min_length
from solver.progress_bar import ProgressBar
from solver.reading import read_words
from solver.reading.documents import document_text
from solver.reading.text import quoted, read_bytes
from solver.reading.word_sets import EVERY_COLUMN, parse_word_set
from solver.vocabulary import ENGLISH, Vocabulary, for_seeds

_SIDES = range(3, 11)
_MAX_MEGABYTES = 10


def run(arguments: Sequence[str] | None = None) -> int:
    return print_result("wordsearch-make", lambda: str(_make(_parser().parse_args(arguments))))


def main() -> NoReturn:
    run_and_exit(run)


def _make(options: Namespace) -> Board:
    """Only the grid goes to standard output, so that it can be saved as a file."""
    if options.best and (options.difficulty or options.long_word):
        raise SolverError("--best goes by score alone: drop --difficulty and --long-word")
    rows, cols = options.size
    shortest = options.min_length or usual_min_length(rows * cols)
    difficulty = Difficulty(options.difficulty or Difficulty.NORMAL)
    recipe = Recipe(
        rows, cols, options.ways, shortest, difficulty, options.long_word, options.gentle
    )
    written = _words_to_hide(options.hide, options.column) if options.hide is not None else {}
    wanted = list(written)
    vocabulary = _vocabulary(options.words)
    seeded = for_seeds(vocabulary)
    seed = randrange(10**6) if options.seed is None else options.seed
    rng = Random(seed)

    if options.best:
        layout = arrange(wanted, recipe, vocabulary, rng) if wanted else None
        board = _best(recipe, vocabulary, rng, layout.tiles if layout else {}, options.seconds)
        hidden = layout.paths if layout else {}
    elif wanted:
        with ProgressBar("Fitting the words"):
            board, hidden = hide(wanted, recipe, seeded, rng)
    else:
        board = deal(recipe, seeded, rng)

    if options.difficulty:
        dealer = Dealer(recipe, seeded, rng)
        if dealer.band.distance(count := dealer.count(board)):
            _note(f"the nearest to {difficulty} was {count} common words, not {dealer.band}")
    if vocabulary.shows_rude_word(board):
        _note("an offensive word can be read in a straight line on this board")
    if wanted:
        left_out = ", ".join(written[word] for word in wanted if word not in hidden)
        advice = f". These did not fit, so try a larger board: {left_out}" if left_out else ""
        tell(f"Hid {len(hidden)} of {len(wanted)}{advice}")
    words, score = len(vocabulary.solver.solve(board)), vocabulary.solver.score(board)
    tell(f"Seed {seed}: {words:,} words and {score:,} points, {options.ways}-way")
    return board


def _best(recipe: Recipe, vocabulary: Vocabulary, rng: Random, fixed: Fixed, seconds: int) -> Board:
    with ProgressBar("Searching") as bar:
        tenths_told = 0

        def report(share: float, best: Best) -> None:
            nonlocal tenths_told
            bar.label = f"Best so far: {best.score:,} points"
            bar(share)
            if int(10 * share) > tenths_told and not bar.can_be_seen:
                tenths_told = int(10 * share)
                tell(f"{share:4.0%} {bar.label}")

        best, finished = find_best(recipe, vocabulary, rng, fixed, Deadline(seconds), report)
    if not finished:
        tell(f"note: stopped after {seconds} s, so this seed may differ next time. Add --seconds N")
    return best.board


def _words_to_hide(file: str, column: str) -> dict[str, str]:
    """From each word's letters to how it is written."""
    text = document_text(read_bytes(file, WordListError, _MAX_MEGABYTES), file, _note)
    try:
        found = parse_word_set(text, column)
    except WordListError as error:
        advice = ". If this is a whole dictionary, give it to --words" * ("up to" in error.cause)
        raise WordListError(error.cause + advice, file) from None
    for note in found.notes:
        _note(f"{file}: {note}")
    if found.columns and not column:
        taken = (
            "every column" if found.word_column == EVERY_COLUMN else f"column {found.word_column}"
        )
        choices = (f"{at} for {quoted(name)}" for at, name in enumerate(found.columns, start=1))
        doubt = ", but that is only a guess" * found.is_ambiguous
        _note(f"{file}: took {taken}{doubt}. --column takes {', '.join(choices)}, or all")
    return {entry.letters: entry.written for entry in found.entries}


def _vocabulary(name: str) -> Vocabulary:
    """Accents are kept, as `wordsearch` keeps them."""
    with ProgressBar("Reading"):
        if name in ENGLISH:
            return ENGLISH[name]()
        return Vocabulary.of_list(read_words(name, _note), NO_FOLDING)


def _note(text: str) -> None:
    tell(f"note: {text}")


def _parser() -> ArgumentParser:
    parser = Parser(
        prog="wordsearch-make",
        description="Print a grid of letters that wordsearch can read.",
        epilog="example: wordsearch-make --size 5x5 --hide vocabulary.txt --seed 1 > grid.txt",
        allow_abbrev=False,
    )
    add, add_one_of = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("--size", metavar="RxC", type=_size, default=(4, 4), help="3x3 to 10x10 (default: 4x4)")
    add("--ways", type=adjacency, default=8, metavar="4|8", help="8 has the diagonals (default: 8)")
    add_one_of("--hide", metavar="FILE", help="fit as many of these words as will go")
    add("--column", metavar="N", default="", help='which of its columns has the words, or "all"')
    add("--gentle", action="store_true", help="lay words with two turns at most, and no sharp ones")
    add_one_of(
        "--long-word",
        metavar="N",
        type=whole_number,
        choices=LONG_WORDS,
        help=f"include a common word of N letters, {LONG_WORDS[0]} to {LONG_WORDS[-1]}",
    )
    add(
        "--difficulty",
        type=str.lower,
        choices=[level.value for level in Difficulty],
        help="by the number of common words (default: normal)",
    )
    add(
        "--min-length",
        type=whole_number,
        choices=MIN_LENGTHS,
        help="the shortest word that difficulty counts (default: 3 up to 4x4, then 4)",
    )
    add("--words", metavar="FILE", default="standard", help='a word list, "junior" or "expert"')
    add("--seed", metavar="N", type=whole_number, help="the same seed gives the same board")
    add("--best", action="store_true", help="look for the highest score")
    add(
        "--seconds", metavar="N", type=whole_number, default=55, help="--best's limit (default: 55)"
    )
    return parser


def _size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"([0-9]{1,9})(?: ?[xX×] ?([0-9]{1,9}))?", text.strip())
    rows, cols = (int(size[1]), int(size[2] or size[1])) if size else (0, 0)
    if rows not in _SIDES or cols not in _SIDES:
        raise ArgumentTypeError(f"give rows and columns, from 3x3 to 10x10, not {text!r}")
    return rows, cols
