"""Help with the words that have not been found: the hidden ones, and then the common ones."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple, Self
from zlib import crc32

from webapp.game.puzzles import Answer


class Hints(NamedTuple):
    by_length: list[tuple[int, int]]
    """Each length, and how many are left of it."""
    starts: Mapping[int, int]
    """By cell. A word with several paths counts once, where the one in the reveal starts."""
    first_letters: str
    more_letters: int
    are_hidden: bool

    @classmethod
    def of(cls, answers: Iterable[Answer], found: Container[str]) -> Self:
        left = [answer for answer in answers if answer.common and answer.word not in found]
        left = [answer for answer in left if answer.hidden] or left
        # The clue stays the same until it is found, and is for a word that is worth having.
        words = (answer.word for answer in left)
        clue = min(words, key=lambda word: (len(word) < 5, crc32(word.encode())), default="")
        shown = len(clue) // 2
        lengths = Counter(len(answer.word) for answer in left)
        starts = Counter(answer.path[0] for answer in left)
        are_hidden = any(answer.hidden for answer in left)
        return cls(sorted(lengths.items()), starts, clue[:shown], len(clue) - shown, are_hidden)
