"""What a player can choose about a round, and how that is written in forms and links."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from solver.board import STEPS
from solver.errors import GridError, WordListError
from solver.making.hiding import MAX_WORDS
from solver.making.recipe import LONG_WORDS, MIN_LENGTHS, SIZES, Difficulty, usual_min_length
from solver.reading import fold_case, parse_words
from solver.reading.text import quoted, usual_spelling
from solver.tiles import Grid
from webapp.boards.board_text import board_text, parse_board
from webapp.game.errors import OptionError
from webapp.game.puzzles import EXPERT, STANDARD, Puzzle
from webapp.web.forms import Form, Parsed, choice

SECONDS = range(5, 60 * 60 + 1)
UNTIMED = "untimed"
AUTOMATIC = "auto"
MAX_HIDE_CHARACTERS = 10_000
MAX_OWN_LETTERS = 40
_NONE = "none"


@dataclass(frozen=True)
class RoundOptions:
    size: int = 4
    ways: int = 8
    seconds: int | None = 180
    """None is untimed."""
    min_length: int | None = None
    """None goes by the size of the board."""
    board: Grid | None = None
    """A typed-in board, played instead of a dealt one."""
    difficulty: Difficulty = Difficulty.NORMAL
    long_word: int | None = None
    hide: tuple[str, ...] = ()
    spread: bool = False
    """Whether the words to hide may take several rounds."""
    words: str = ""
    """STANDARD, EXPERT, or the key of a stored list. Empty is whichever the server prefers."""
    fold_accents: bool = True
    own_letters: str | None = None
    """Those that keep their accents all the same. None goes by the word list."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What was skipped in reading the words to hide."""

    @property
    def shortest_word(self) -> int:
        cells = len(self.board) * len(self.board[0]) if self.board else self.size**2
        return self.min_length or usual_min_length(cells)

    def makes_same_boards(self, other: Self) -> bool:
        return replace(self, seconds=None) == replace(other, seconds=None)

    def with_new_board(self) -> Self:
        """After a typed board comes a dealt one of about its size."""
        side = max(len(self.board), len(self.board[0])) if self.board else self.size
        size = min(SIZES, key=lambda size: abs(size - side))
        return replace(self, board=None, size=size, hide=(), spread=False)

    @classmethod
    def of(cls, puzzle: Puzzle, seconds: int | None = None) -> Self:
        """Those that set up this very puzzle again."""
        own_letters = puzzle.lexicon.folding.own_letters
        return cls(
            ways=puzzle.board.ways,
            seconds=seconds,
            min_length=puzzle.min_length,
            board=puzzle.board.grid,
            difficulty=puzzle.difficulty,
            long_word=puzzle.long_word,
            hide=tuple(answer.spelling or answer.word for answer in puzzle.answers.hidden),
            words=puzzle.lexicon.key,
            fold_accents=own_letters is not None,
            own_letters=(own_letters or None) if puzzle.lexicon.is_english else own_letters,
        )

    @staticmethod
    def from_fields(fields: Mapping[str, str]) -> "RoundOptions":
        return OptionsForm.read(fields).options

    def as_fields(self) -> dict[str, str]:
        return {
            "board": board_text(self.board) if self.board else "",
            "size": str(self.size),
            "ways": str(self.ways),
            "seconds": str(self.seconds or UNTIMED),
            "min_length": str(self.min_length or AUTOMATIC),
            "difficulty": self.difficulty,
            "long_word": str(self.long_word or ""),
            "hide": "\n".join(map(usual_spelling, self.hide)),
            "spread": "true" if self.spread else "false",
            "words": self.words,
            "accents": "fold" if self.fold_accents else "keep",
            "own_letters": "" if self.own_letters is None else self.own_letters or _NONE,
        }


def words_to_hide(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the words, and notes on what was skipped."""
    notes: list[str] = []
    try:
        is_too_long = len(text) > MAX_HIDE_CHARACTERS
        words = [] if is_too_long else parse_words(_as_lines(text), "Your words", notes.append)
    except WordListError as error:
        raise OptionError("hide", f"{error}.") from None
    if is_too_long or len(words) > MAX_WORDS:
        raise OptionError(
            "hide",
            f"Give up to {MAX_WORDS} words to hide, in up to {MAX_HIDE_CHARACTERS:,} characters. "
            "To play with a whole dictionary, upload it under Word list.",
        )
    return tuple(words), tuple(notes)


def _as_lines(text: str) -> str:
    """One line, such as "Week 3: planet, orbit and comet", is a sentence and not a table's row."""
    if len(text.strip().splitlines()) != 1 or "," not in text:
        return text
    return re.sub(r",| and ", "\n", text.rpartition(":")[2].strip().removesuffix("."))


def _word_list(text: str) -> str:
    if not re.fullmatch(f"{STANDARD}|{EXPERT}|[0-9a-f]{{32}}", text):
        raise OptionError("words", f"There is no word list called {quoted(text)}. Choose another.")
    return text


def _own_letters(text: str) -> str:
    if text.lower() == _NONE:
        return ""
    letters = "".join(dict.fromkeys(re.sub(r"[\s,;]", "", fold_case(text))))
    if not letters.isalpha() or len(letters) > MAX_OWN_LETTERS:
        raise OptionError(
            "own_letters",
            f"For letters of their own, type up to {MAX_OWN_LETTERS} such as Ñ Å Ä Ö, or “none”.",
        )
    return letters


def _board(text: str) -> Grid:
    try:
        return parse_board(text)
    except GridError as error:
        raise OptionError("board", f"That board cannot be played: {error}.") from None


class OptionsForm(Form):
    size = choice(SIZES, "The size must be 3, 4, 5 or 6", default=RoundOptions.size)
    ways = choice(list(STEPS), "Moves must be 4-way or 8-way", default=RoundOptions.ways)
    seconds = choice(
        {UNTIMED: None, "0": None} | {str(seconds): seconds for seconds in SECONDS},
        "The length must be 5 to 3600 seconds, or untimed",
        default=RoundOptions.seconds,
    )
    min_length = choice(
        {AUTOMATIC: None} | {str(length): length for length in MIN_LENGTHS},
        "The shortest word must be 3, 4 or 5 letters",
    )
    board = Parsed(_board)
    difficulty = choice(Difficulty, "For difficulty, choose {}", default=RoundOptions.difficulty)
    long_word = choice(
        LONG_WORDS, f"The long word must have {LONG_WORDS[0]} to {LONG_WORDS[-1]} letters"
    )
    hide = Parsed(words_to_hide, default=((), ()))
    spread = choice({"false": False, "true": True}, "For spread, choose {}", default=False)
    words = Parsed(_word_list, default="")
    fold_accents = choice(
        {"fold": True, "keep": False}, "For accents, choose {}", default=True, name="accents"
    )
    own_letters = Parsed(_own_letters)

    @property
    def options(self) -> RoundOptions:
        hide, notes = self.hide.data
        return RoundOptions(**self.data | {"hide": hide, "notes": notes})
