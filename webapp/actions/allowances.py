"""How often one browser may do a thing. Never one address: a whole school shares that.

Each worker counts for itself, so that refusing a flood costs the database nothing.
"""

from collections import OrderedDict
from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from webapp.actions.errors import TooFastError

_MOST_REMEMBERED = 50_000


class Limit(NamedTuple):
    what: str
    at_once: int
    seconds_each: float
    """Once those are used up."""


WRONG_WORDS = Limit("wrong words", 100, 0.2)
WRONG_CODES = Limit("wrong codes", 20, 5)
WRONG_PASSWORDS = Limit("wrong passwords", 10, 30)
EVERYONES_MISSES = Limit("wrong codes and passwords", 200, 0.5)
JOINS = Limit("tries to join", 30, 2)
BOARDS = Limit("new boards", 200, 0.5)
CLASSES = Limit("new classes", 40, 30)
WORD_LISTS = Limit("word lists", 20, 60)
EXPERIMENTS = Limit("experiments", 20, 15)
QUESTIONS = Limit("questions to the lab", 300, 0.1)


class Allowances:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._refilled_at: OrderedDict[tuple[Limit, str], float] = OrderedDict()

    def wait_for(self, limit: Limit, who: str) -> float:
        """Seconds until there is some allowance again."""
        owed = self._refilled_at.get((limit, who), 0) - self._now()
        return max(0, round(owed - (limit.at_once - 1) * limit.seconds_each, 3))

    def require(self, limit: Limit, who: str) -> None:
        if seconds := ceil(self.wait_for(limit, who)):
            wait = "a second" if seconds == 1 else f"{seconds} seconds"
            raise TooFastError(f"That is too many {limit.what} at once. Wait {wait}.", seconds)

    def spend(self, limit: Limit, who: str) -> None:
        now = self._now()
        owed = max(0, self._refilled_at.pop((limit, who), 0) - now) + limit.seconds_each
        self._refilled_at[limit, who] = now + min(owed, limit.at_once * limit.seconds_each)
        if len(self._refilled_at) > _MOST_REMEMBERED:
            self._refilled_at.popitem(last=False)
