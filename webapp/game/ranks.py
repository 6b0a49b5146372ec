"""The goal of every round: named ranks, earned by finding the board's common words."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from math import ceil
from typing import Self

from propcache import cached_property

# As many as a very strong player enters. Ranks are shares of what that pace could reach.
_WORDS_A_MINUTE = 25


class Rank(IntEnum):
    """Each is a percentage."""

    STARTER = 0
    WALKER = 10
    HIKER = 20
    SCOUT = 30
    TRACKER = 45
    RANGER = 60
    PATHFINDER = 80
    TRAILBLAZER = 100

    def __str__(self) -> str:
        return self.name.title()


@dataclass(frozen=True)
class Tally:
    """How many of the common words someone has found."""

    found: int
    total: int
    within_reach: int

    @classmethod
    @lru_cache(maxsize=5000)  # A class shares a few, so each works out its ranks once.
    def of(cls, found: int, total: int, seconds: int | None) -> Self:
        """A rank takes fewer words in a short round, and no more on a very rich board."""
        at_best = total if seconds is None else ceil(_WORDS_A_MINUTE * seconds / 60)
        return cls(found, total, min(total, at_best))

    @property
    def needs(self) -> tuple[int, ...]:
        return tuple(map(self.needed_for, Rank))

    def needed_for(self, rank: Rank) -> int:
        if rank is Rank.TRAILBLAZER:
            return self.total
        return ceil(rank * self.within_reach / 100)

    @cached_property
    def rank(self) -> Rank:
        earned = (rank for rank in reversed(Rank) if 0 < self.needed_for(rank) <= self.found)
        return next(earned, Rank.STARTER)

    @cached_property
    def next_rank(self) -> Rank | None:
        """The one that will be shown next. On a small board, one word may pass several."""
        needed = (n for n in map(self.needed_for, Rank) if n > self.found)
        return next((replace(self, found=n).rank for n in needed), None)

    @property
    def to_go(self) -> int:
        return self.needed_for(self.next_rank) - self.found if self.next_rank else 0

    @property
    def goal(self) -> int:
        """For players who fill one list together."""
        return self.needed_for(Rank.RANGER)

    @property
    def is_complete(self) -> bool:
        return 0 < self.total == self.found
