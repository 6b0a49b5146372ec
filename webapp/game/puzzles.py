"""A puzzle: a board, its word list and its answers. It is solved once, and never changes."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from itertools import groupby
from secrets import token_hex
from typing import NamedTuple, Self

from propcache import cached_property

from solver.basics.errors import SearchLimitError
from solver.basics.limits import MAX_WORD_LETTERS
from solver.basics.scoring import points
from solver.board import Board, CellPath, turned_and_mirrored
from solver.engine.tracing import trace
from solver.making.recipe import Difficulty
from solver.reading.text import usual_spelling
from solver.words.accents import Folding
from solver.words.entries import UNSPELLED, Entry
from solver.words.languages import ENGLISH, LANGUAGES, Language
from solver.words.vocabulary import BETWEEN_SPELLINGS

HIDDEN_BONUS = 5
STANDARD = "standard"
JUNIOR = "junior"
EXPERT = "expert"


class Answer(NamedTuple):
    """Stored as a list, so a new field goes last and has a default."""

    word: str
    """As the tiles spell it."""
    path: CellPath
    common: bool
    hidden: bool = False
    """One of the teacher's own words."""
    added: bool = False
    """It counts because the teacher hid or accepted it, though the dictionary lacks it."""
    spelling: str | None = None
    """With the accents, capitals and hyphens that the tiles lack."""
    clue: str = ""
    value: int = 0
    """In a round that scores by tiles, this takes the place of the points for its length."""
    sentence: str = ""
    article: str = ""
    also: tuple[str, ...] = ()
    """These three and `clue` are those of the teacher's entry."""

    @property
    def entry(self) -> Entry:
        return Entry(self.written, self.clue, self.sentence, self.article, self.also)

    def with_entry(self, entry: Entry) -> Self:
        written, clue, sentence, article, also = entry
        return self._replace(
            spelling=written, clue=clue, sentence=sentence, article=article, also=also
        )

    @property
    def shown(self) -> str:
        """With any article."""
        return self.entry.shown if self.article else self.written

    @property
    def written(self) -> str:
        return usual_spelling(self.spelling or self.word)

    @property
    def cells(self) -> str:
        """Its path, as a page holds it."""
        return " ".join(map(str, self.path))

    @property
    def first_spelling(self) -> str:
        """For where it is to be typed."""
        return self.written.split(BETWEEN_SPELLINGS)[0]

    @property
    def bonus(self) -> int:
        return HIDDEN_BONUS if self.hidden else 0

    @property
    def points(self) -> int:
        """Its face value. What it earns in a round is for the Scoreboard to say."""
        return (self.value or points(self.word)) + self.bonus

    def reveal_order(self) -> tuple[int, bool, str]:
        """Longest first. Within one length, common words come before rare ones."""
        return -len(self.word), not self.common, self.word


class Solution(dict[str, Answer]):
    """A board's answers, by word."""

    @classmethod
    def of(cls, answers: Iterable[Answer]) -> Self:
        return cls({answer.word: answer for answer in answers})

    @cached_property
    def face_values(self) -> dict[str, int]:
        return {word: answer.points for word, answer in self.items()}

    @cached_property
    def points(self) -> int:
        return sum(self.face_values.values())

    @cached_property
    def common(self) -> frozenset[str]:
        return frozenset(word for word, answer in self.items() if answer.common)

    @cached_property
    def in_order(self) -> list[Answer]:
        return sorted(self.values(), key=Answer.reveal_order)

    @cached_property
    def hidden(self) -> list[Answer]:
        return sorted((a for a in self.values() if a.hidden), key=Answer.reveal_order)

    @cached_property
    def only_hidden(self) -> Self:
        return self.of(self.hidden)

    @cached_property
    def by_length(self) -> list[tuple[int, list[Answer]]]:
        """All but the hidden words."""
        others = (answer for answer in self.in_order if not answer.hidden)
        return [(length, list(group)) for length, group in groupby(others, lambda a: len(a.word))]

    @cached_property
    def fingerprint(self) -> int:
        """In one process, the same for the same answers."""
        return hash(tuple(self.values()))

    def cells_needed(self, found: Container[str]) -> set[int]:
        """By the common words that are left."""
        return {cell for word in self.common if word not in found for cell in self[word].path}

    def showpiece(self, found: Iterable[str] = ()) -> Answer | None:
        """The word to draw first: the longest that was found, or else the longest common one."""
        choices = [self[word] for word in found if word in self] or self.values()
        return min(
            choices, key=lambda a: (not a.hidden, not a.common, a.reveal_order()), default=None
        )


def key_ending(language: Language) -> str:
    """A stored list's key ends so, which lets any form or link be read with no look-up."""
    return "" if language is ENGLISH else "1a96" + language.code.encode().hex()


def language_for(key: str) -> Language:
    """Of a word list. One in no language that is known is treated as English."""
    stored = (
        each
        for each in LANGUAGES.values()
        if each is not ENGLISH and key.endswith(key_ending(each))
    )
    return LANGUAGES.get(key) or next(stored, ENGLISH)


def list_in(language: Language, chosen: str) -> str:
    """The chosen word list, if that is in the language, or else the language's own."""
    if language_for(chosen) is language:
        return chosen
    return STANDARD if language is ENGLISH else language.code


@dataclass(frozen=True)
class Lexicon:
    """Which words a puzzle is solved with, and how they are spelled."""

    key: str
    size: int
    folding: Folding

    @cached_property
    def language(self) -> Language:
        return language_for(self.key)

    @property
    def rude(self) -> frozenset[str]:
        return self.language.rude_when(self.folding)

    @property
    def language_code(self) -> str:
        """Empty for someone's own list in a language that is not known."""
        return self.language.code if self.is_english or self.language is not ENGLISH else ""

    @property
    def is_english(self) -> bool:
        return self.key in (STANDARD, JUNIOR, EXPERT)


def board_key(board: Board) -> str:
    """The same for every rotation and reflection of it."""
    return sha256(repr(min(turned_and_mirrored(board.grid))).encode()).hexdigest()[:16]


class Asked(NamedTuple):
    """What a lesson's board was made from, so that its printouts stay the same for good."""

    words: tuple[Entry, ...]
    """The whole list, which may take several boards."""
    left_out: tuple[str, ...]
    gentle: bool


@dataclass(frozen=True)
class Puzzle:
    board: Board
    dealt: bool
    """False for a board whose words a player may know: one typed in, or made to hide some."""
    min_length: int
    lexicon: Lexicon
    difficulty: Difficulty
    long_word: int | None
    answers: Solution
    id: str = field(default_factory=partial(token_hex, 8))
    short_words: Mapping[str, str] = field(default_factory=dict)
    """With their spellings. They count only for a pupil who is allowed shorter words."""
    asked: Asked | None = None

    @property
    def hidden_entries(self) -> tuple[Entry, ...]:
        return tuple(answer.entry for answer in self.answers.hidden)

    def tidy(self, typed: str) -> str:
        """The tiles that are meant. "Le chien" means those of a hidden chien."""
        tiles = self._tiles_of(typed)
        return tiles if tiles in self.answers else self._hidden_by_other_names.get(tiles, tiles)

    def _tiles_of(self, text: str) -> str:
        """Drop all that has no tile, such as case and hyphens. Cut short what is too long."""
        visible = UNSPELLED.sub("", "".join(filter(str.isprintable, text)))
        return self.lexicon.folding(visible)[: MAX_WORD_LETTERS + 1]

    @cached_property
    def _hidden_by_other_names(self) -> dict[str, str]:
        return {self._tiles_of(n): a.word for a in self.answers.hidden for n in a.entry.accepted}

    def is_rude(self, word: str) -> bool:
        """One that is among the answers has been allowed by the teacher."""
        return word in self.lexicon.rude and word not in self.answers

    def path_of(self, word: str) -> CellPath | None:
        """Empty if the tracer gives up, as it does only on letters that repeat on and on."""
        try:
            return trace(self.board, word)
        except SearchLimitError:
            return ()
