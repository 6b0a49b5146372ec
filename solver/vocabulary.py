"""The words that the game is played with."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import islice
from typing import Self

from solver.accents import Folding
from solver.board import Board, CellPath
from solver.engine import Engine
from solver.folders import DATA
from solver.limits import MAX_WORD_LETTERS


class Vocabulary:
    """All the words, those that most people know, and those that must never be on show."""

    def __init__(
        self,
        words: Sequence[str],
        common: Iterable[str] | None,
        rude: Iterable[str],
        spellings: Mapping[str, str] | None = None,
    ) -> None:
        """With no `common` words, this is someone's own list, and all of it counts as common."""
        self.words = words
        self.is_english = self.has_usual_common_words = common is not None
        self.common = frozenset(words if common is None else common)
        self.rude = frozenset(rude)
        self.spellings = spellings or {}
        """How a word is written, where that is with accents that were folded away."""
        self.solver = Engine(words)
        self.common_solver = self.solver if common is None else Engine(common)

    @classmethod
    def of_list(cls, words: Sequence[str], folding: Folding, without: Container[str] = ()) -> Self:
        folded = folding("\n".join(words)).split("\n")
        spellings: dict[str, str] = {}
        for word, spelling in zip(folded, words, strict=True):
            is_playable = len(word) <= MAX_WORD_LETTERS and word not in without
            if is_playable and (word == spelling or word not in spellings):
                spellings[word] = spelling
        accented = {word: spelling for word, spelling in spellings.items() if word != spelling}
        return cls(list(spellings), None, rude_words(), accented)

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.words), default=0)

    @cached_property
    def common_by_length(self) -> dict[int, list[str]]:
        by_length: dict[int, list[str]] = {}
        for word in self.words:
            if word in self.common:
                by_length.setdefault(len(word), []).append(word)
        return by_length

    def shows_rude_word(self, board: Board) -> bool:
        return bool(self.rude_line(board))

    def rude_line(self, board: Board) -> CellPath:
        """The cells of a rude word that can be read in a straight line, if there is one.

        It may start or end in the middle of a tile such as Qu.
        """
        tiles, starts = board.tiles, self._rude_starts
        for line in board.straight_lines:
            for skipped in range(len(tiles[line[0]])):
                letters = ""
                for letter, length in islice(_letters_along(line, tiles), skipped, None):
                    letters += letter
                    if letters not in starts:
                        break
                    if letters in self.rude:
                        return line[:length]
        return ()

    @cached_property
    def _rude_starts(self) -> frozenset[str]:
        return frozenset(word[:end] for word in self.rude for end in range(1, len(word) + 1))


def _letters_along(line: CellPath, tiles: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each with the number of cells so far."""
    return ((letter, count) for count, cell in enumerate(line, start=1) for letter in tiles[cell])


@cache
def rude_words() -> frozenset[str]:
    return frozenset(_shipped("rude.txt"))


@cache
def standard_vocabulary() -> Vocabulary:
    return Vocabulary(_shipped("words.txt"), _shipped("common.txt"), rude_words())


@cache
def expert_vocabulary() -> Vocabulary:
    words = sorted(_shipped("words.txt") + _shipped("expert.txt"))
    return Vocabulary(words, _shipped("common.txt"), rude_words())


@cache
def junior_vocabulary() -> Vocabulary:
    """Every standard word counts, but only those that children know are common."""
    junior = Vocabulary(standard_vocabulary().words, _shipped("junior.txt"), rude_words())
    junior.has_usual_common_words = False
    return junior


def for_seeds(english: Vocabulary) -> Vocabulary:
    """With the common words of the first release, so that a seed always deals the same board."""
    if not english.has_usual_common_words:
        return english
    common = english.common.symmetric_difference(_shipped("common-changes.txt"))
    return Vocabulary(sorted(common.union(english.words)), sorted(common), english.rude)


ENGLISH = {
    "standard": standard_vocabulary,
    "junior": junior_vocabulary,
    "expert": expert_vocabulary,
}
"""The shipped lists, by the names that options give them."""


def _shipped(name: str) -> list[str]:
    """The English lists in `data/` are built clean, so they need no forgiving reader."""
    return (DATA / name).read_text(encoding="utf-8").split()
