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
from solver.making.hiding import MAX_WORDS, arrange, hide
from solver.making.recipe import LONG_WORDS, MIN_LENGTHS, Difficulty, Recipe, usual_min_length
from solver.progress_bar import ProgressBar
from solver.reading import read_words
from solver.reading.text import usual_spelling
from solver.vocabulary import ENGLISH, Vocabulary

_SIDES = range(3, 11)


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
    recipe = Recipe(rows, cols, options.ways, shortest, difficulty, options.long_word)
    wanted = _words_to_hide(options.hide) if options.hide is not None else []
    vocabulary = _vocabulary(options.words)
    seed = randrange(10**6) if options.seed is None else options.seed
    rng = Random(seed)

    if options.best:
        layout = arrange(wanted, recipe, vocabulary, rng) if wanted else None
        board = _best(recipe, vocabulary, rng, layout.tiles if layout else {}, options.seconds)
        hidden = layout.paths if layout else {}
    elif wanted:
        with ProgressBar("Fitting the words"):
            board, hidden = hide(wanted, recipe, vocabulary, rng)
    else:
        board = deal(recipe, vocabulary, rng)

    if options.difficulty:
        dealer = Dealer(recipe, vocabulary, rng)
        if dealer.band.distance(count := dealer.count(board)):
            _note(f"the nearest to {difficulty} was {count} common words, not {dealer.band}")
    if vocabulary.shows_rude_word(board):
        _note("an offensive word can be read in a straight line on this board")
    if wanted:
        left_out = ", ".join(usual_spelling(word) for word in wanted if word not in hidden)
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


def _words_to_hide(file: str) -> list[str]:
    words = read_words(file, _note)
    if len(words) > MAX_WORDS:
        raise WordListError(
            f"there are {len(words):,} words to hide, and the limit is {MAX_WORDS}. "
            "If this is a whole dictionary, give it to --words",
            file,
        )
    return words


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
    add("--words", metavar="FILE", default="standard", help='a complete word list, or "expert"')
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
