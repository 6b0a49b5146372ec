"""The words that the game is played with."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Self

from solver.basics.data_files import DATA
from solver.basics.limits import MAX_WORD_LETTERS
from solver.board import Board, CellPath
from solver.engine import Solver
from solver.words.accents import Folding
from solver.words.adult import adult_words
from solver.words.languages import ENGLISH, LANGUAGES, Language

BETWEEN_SPELLINGS = "/"


class Vocabulary:
    """All the words, those that most people know, and those that must never be on show."""

    def __init__(
        self,
        words: Sequence[str],
        common: Iterable[str] | None,
        rude: Iterable[str],
        spellings: Mapping[str, str] | None = None,
        language: Language = ENGLISH,
    ) -> None:
        """With no `common` words, this is someone's own list, and all of it counts as common."""
        self.words = words
        self.size = len(words)
        self.language = language
        self.suits_the_dice = self.has_usual_common_words = common is not None
        self.common = frozenset(words if common is None else common)
        self.rude = frozenset(rude)
        self.spellings = spellings or {}
        """How a word is written, where the tiles do not show that: "papa/papá"."""
        self.solver = Solver(words)
        self.common_solver = self.solver if common is None else Solver(common)

    @classmethod
    def of_list(
        cls,
        written: Sequence[str],
        folding: Folding,
        language: Language = ENGLISH,
        common: Sequence[str] | None = None,
        is_clean: bool = False,
    ) -> Self:
        """One that `is_clean` has no rude word, even where dropping its accents makes one."""
        rude = language.rude_when(folding)
        without = rude if is_clean else ()
        spellings: dict[str, str] = {}
        for word, spelling in zip(_folded(written, folding), written, strict=True):
            if len(word) <= MAX_WORD_LETTERS and word not in without:
                earlier = spellings.get(word)
                spellings[word] = earlier + BETWEEN_SPELLINGS + spelling if earlier else spelling
        unlike = {word: spelling for word, spelling in spellings.items() if word != spelling}
        usual = None if common is None else [w for w in _folded(common, folding) if w in spellings]
        return cls(list(spellings), usual, rude, unlike, language)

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
        """The cells of a rude word that can be read in a straight line, if there is one."""
        return next(in_straight_lines(board, self.rude), ())


def in_straight_lines(board: Board, words: frozenset[str]) -> Iterator[CellPath]:
    """Wherever one of the words can be read. It may start or end inside a tile such as Qu."""
    tiles, starts = board.tiles, _starts_of(words)
    for line in board.straight_lines:
        first = tiles[line[0]]
        while first:
            letters = ""
            for cell in line:
                for letter in tiles[cell] if letters else first:
                    letters += letter
                    if letters in words:
                        yield line[: line.index(cell) + 1]
                if letters not in starts:
                    break
            first = first[1:]


@lru_cache(maxsize=8)
def _starts_of(words: frozenset[str]) -> frozenset[str]:
    return frozenset(word[:end] for word in words for end in range(1, len(word) + 1))


def _folded(words: Sequence[str], folding: Folding) -> list[str]:
    """All in one call, which is many times quicker."""
    return folding("\n".join(words)).split("\n")


def language_vocabulary(language: Language, folding: Folding) -> Vocabulary:
    """Of any language but English. It takes about a second and 100 MB, so keep few of them."""
    words, common = language.read("words.txt.xz"), language.read("common.txt.xz")
    vocabulary = Vocabulary.of_list(words, folding, language, common, is_clean=True)
    written = language.letters + language.accented
    has_usual_tiles = folding(written) == language.folding(written)
    vocabulary.suits_the_dice = vocabulary.has_usual_common_words = has_usual_tiles
    return vocabulary


class _StandardVocabulary(Vocabulary):
    """Play needs only its solvers. So its strings, which take 7 MB, are read again if asked for."""

    def __init__(self) -> None:
        super().__init__(_shipped("words.txt"), _shipped("common.txt"), ENGLISH.rude)
        del self.words

    @cached_property
    def words(self) -> Sequence[str]:  # type: ignore[override]
        return _standard_words()


@cache
def standard_vocabulary() -> Vocabulary:
    return _StandardVocabulary()


@cache
def expert_vocabulary() -> Vocabulary:
    words = sorted(_standard_words() + _shipped("expert.txt"))
    return Vocabulary(words, _shipped("common.txt"), ENGLISH.rude)


@cache
def junior_vocabulary() -> Vocabulary:
    """Every standard word but the adult ones counts. Only those that children know are common."""
    adult = adult_words(ENGLISH)
    words = [word for word in _standard_words() if word not in adult]
    junior = Vocabulary(words, _shipped("junior.txt"), ENGLISH.rude)
    junior.has_usual_common_words = False
    return junior


ENGLISH_LISTS = {
    "standard": standard_vocabulary,
    "junior": junior_vocabulary,
    "expert": expert_vocabulary,
}
"""By the names that options give them."""


def shipped_key(name: str) -> str | None:
    """For a command's `--words`. A file that has a language's code for its name is still a file."""
    if name in ENGLISH_LISTS or (name in LANGUAGES and not Path(name).is_file()):
        return "standard" if name == ENGLISH.code else name
    return None


@cache
def _standard_words() -> list[str]:
    """The English lists share these strings."""
    return _shipped("words.txt")


def _shipped(name: str) -> list[str]:
    """The English lists in `data/` are built clean, so they need no forgiving reader."""
    return (DATA / name).read_text(encoding="utf-8").split()
