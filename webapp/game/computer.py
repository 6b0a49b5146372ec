"""The computer as an opponent.

All that it will find, and when, is settled at the start. Its score then follows from the round's
clock, so it obeys a pause and outlives a restart without doing anything.
"""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import inf
from random import Random
from typing import NamedTuple, Self

from webapp.game.clock import RoundClock
from webapp.game.puzzles import Answer

_FIRST_LOOK_SECONDS = 3
_UNTIMED_SECONDS = 180
# Above 1, words come quickly at first and then dry up, as they do for people.
_TIRING = 1.3


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Skill(NamedTuple):
    share: float
    """Of the board's common words."""
    words_a_minute: float
    """On average at most, so that a rich board or a short round is still fair."""
    reach: float
    """How many letters longer than the shortest words left its next one tends to be."""


SKILLS = {
    Level.EASY: Skill(0.10, 2.5, 0.4),
    Level.MEDIUM: Skill(0.30, 7, 0.8),
    Level.HARD: Skill(0.60, 14, 1.5),
}


@dataclass(frozen=True)
class Opponent:
    level: Level
    words: Sequence[str]
    seconds: Sequence[float]
    """Of play, at which each word is found."""

    @classmethod
    def facing(
        cls, level: Level, answers: Collection[Answer], length: int | None, rng: Random
    ) -> Self:
        """It leaves the teacher's hidden words to the people, unless no others count."""
        skill = SKILLS[level]
        common = [answer.word for answer in answers if answer.common and not answer.hidden]
        common = common or [answer.word for answer in answers if answer.hidden]
        common.sort(key=lambda word: len(word) + rng.gauss(0, skill.reach))
        words = common[: max(1, round(skill.share * len(common)))]
        span = max(length or _UNTIMED_SECONDS, 60 * len(words) / skill.words_a_minute)
        shares = ((place + rng.random()) / len(words) for place in range(len(words)))
        seconds = (_FIRST_LOOK_SECONDS + (span - _FIRST_LOOK_SECONDS) * s**_TIRING for s in shares)
        return cls(level, words, [round(second, 2) for second in seconds])

    def found(self, clock: RoundClock, now: float) -> list[str]:
        """Newest first. It gets no share of a pupil's extra time."""
        played = min(clock.elapsed(now), clock.length(extra=0) or inf)
        return list(reversed(self.words[: bisect_right(self.seconds, played)]))

    def next_find(self, clock: RoundClock, found: int) -> float:
        """The moment of the find after so many, or infinity if the clock will not get there."""
        if found == len(self.words) or self.seconds[found] > (clock.length(extra=0) or inf):
            return inf
        return clock.moment_of(self.seconds[found])
