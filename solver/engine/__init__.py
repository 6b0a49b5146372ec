"""The search that deals and solves rounds. `GameBoard` is the one to read; this one is quick."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from solver import kernel
from solver.basics.errors import GridError, SearchLimitError, WordListError, WrongTypeError
from solver.basics.limits import MAX_WORD_LETTERS, USUAL_LIMITS, Limits, too_many_paths
from solver.basics.scoring import POINTS_BY_LENGTH, points
from solver.board import Board, PlacePath, check_ways
from solver.engine import pure
from solver.engine.alphabet import Alphabet
from solver.reading.rows import Rows
from solver.reading.text import fold_case, quoted

_TOO_LONG = re.compile(f"\n.{{{MAX_WORD_LETTERS + 1}}}")


class Solved(NamedTuple):
    paths: dict[str, PlacePath]
    steps: int


def check_words(words: object) -> None:
    """A string is iterable too, and would pass for a list of one-letter words."""
    if isinstance(words, str | bytes | os.PathLike) or not isinstance(words, Iterable):
        raise WrongTypeError(
            "pass the words themselves, as a list or as read_words(path), "
            f"not a value of type {type(words).__name__}"
        )


def _one_on_each_line(words: Iterable[str]) -> str:
    check_words(words)
    words = list(words)
    try:
        return "\n".join(map(str.strip, words))
    except TypeError:
        at, word = next(pair for pair in enumerate(words, 1) if not isinstance(pair[1], str))
        raise WrongTypeError(
            f"word {at} is of type {type(word).__name__}: pass strings, or read_words(path)"
        ) from None


class Solver:
    """Finds the words of one list on any board. Threads may share an instance."""

    def __init__(self, words: Iterable[str]) -> None:
        """Words may be in any case and order, and have spaces or line ends around them."""
        lines = fold_case("\n" + _one_on_each_line(words).removeprefix("\ufeff"))
        if long := _TOO_LONG.search(lines):
            raise WordListError(f"{quoted(long[0])} is over {MAX_WORD_LETTERS} letters: remove it")
        self._alphabet = Alphabet(lines)
        spelled = sorted(self._alphabet.spell_lines(lines).split())
        trie = kernel.Trie if kernel.IS_LOADED else pure.Trie
        self._trie = trie(b"\n".join([*spelled, b""]), self._alphabet)

    def solve(self, board: Board) -> dict[str, PlacePath]:
        """Map each word on the board to the (row, column) places of a path that spells it.

        Like `score`, it raises SearchLimitError if the search runs away.
        """
        return self.search(board).paths

    def score(self, board: Board | str) -> int:
        """The total points of the words on the board. One that is given as text is 8-way."""
        if isinstance(board, str):  # Making a Board would add a fifth to the time.
            total = self._trie.quick_tally_of_text(board, POINTS_BY_LENGTH)
            return self.score(Board.parse(board)) if total is None else total
        try:
            total = self._trie.quick_tally(board.tiles, board.cols, board.ways, POINTS_BY_LENGTH)
        except AttributeError:
            total = None  # The slow way names the fault.
        return sum(map(points, self.solve(board))) if total is None else total

    def score_many(self, texts: Iterable[str | Rows], ways: int = 8) -> list[int]:
        """The score of each text that `Board.parse` reads. Other threads can run meanwhile.

        An error's message says which board it is about, counting from 1.
        """
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise WrongTypeError("pass a list of boards' texts, or use score(text)")
        texts = tuple(texts)
        totals = self._trie.quick_tallies(texts, check_ways(ways), POINTS_BY_LENGTH)
        return [
            self._score_text(texts[at], ways, f"board {at + 1}") if total is None else total
            for at, total in enumerate(totals)
        ]

    def _score_text(self, text: str | Rows, ways: int, name: str) -> int:
        if isinstance(text, Board):  # Its own ways may not be those that were asked for.
            raise WrongTypeError(f"{name} is a Board: pass its text, as str(board)")
        try:
            return self.score(Board.parse(text, ways))
        except GridError as error:
            raise GridError(error.cause, name, error.line) from None
        except (SearchLimitError, WrongTypeError) as error:
            raise type(error)(f"{name}: {error}") from None

    # The rest is for Wordtrail's own use, and is not part of the library's promise.

    def search(self, board: Board, limits: Limits = USUAL_LIMITS) -> Solved:
        if not isinstance(board, Board):
            raise WrongTypeError(
                f"pass Board.parse(text), not a value of type {type(board).__name__}"
            )
        found = self._trie.search(board.tiles, board.cols, board.ways, board.places, limits)
        if found is None:
            raise too_many_paths()
        return Solved(*found)

    def tally(self, board: Board, by_length: bytes) -> int:
        """The sum of `by_length[len(word)]` over the board's words."""
        total = self._trie.quick_tally(board.tiles, board.cols, board.ways, by_length)
        return sum(by_length[len(word)] for word in self.solve(board)) if total is None else total

    def score_tiles(self, tiles: tuple[str, ...], cols: int, ways: int) -> int:
        """For a search through a million boards, in which making each would be felt."""
        total = self._trie.quick_tally(tiles, cols, ways, POINTS_BY_LENGTH)
        return self.score(Board.of_tiles(tiles, cols, ways)) if total is None else total

    def look_up(self, letters: str) -> bool | None:
        """True for a word, False for only the start of one, and None for neither."""
        symbols = self._alphabet.spell(letters)
        return self._trie.look_up(symbols) if symbols or not letters else None
