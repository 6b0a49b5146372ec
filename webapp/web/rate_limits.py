"""How often one browser may do a thing. Never one address: a whole school shares that.

Each worker counts for itself, so that refusing a flood costs the database nothing.
"""

from collections.abc import Callable
from functools import wraps
from math import ceil
from typing import NamedTuple, ParamSpec, TypeVar, cast

from cachetools import LRUCache
from flask import Flask
from werkzeug.exceptions import TooManyRequests

from solver.basics.phrases import joined, say, say_count
from webapp.web.services import browser, services, this_app

_MOST_REMEMBERED = 50_000
_Arguments = ParamSpec("_Arguments")
_Reply = TypeVar("_Reply")


class RateLimit(NamedTuple):
    complaint: str
    at_once: int
    seconds_each: float
    """Once those are used up."""

    def wait_for(self, who: str) -> float:
        """Seconds until another is allowed."""
        return max(0, round(self._owed(who) - (self.at_once - 1) * self.seconds_each, 3))

    def require(self, who: str) -> None:
        if seconds := ceil(self.wait_for(who)):
            wait = say_count("Wait a second.", "Wait %(num)s seconds.", seconds)
            raise TooManyRequests(joined(" ", self.complaint, wait), retry_after=seconds)

    def spend(self, who: str) -> None:
        owed = min(self._owed(who) + self.seconds_each, self.at_once * self.seconds_each)
        _refilled_at()[self, who] = services().now() + owed

    def _owed(self, who: str) -> float:
        """More than can be run up was counted by a clock that has since been put back."""
        owed = _refilled_at().get((self, who), 0) - services().now()
        return owed if 0 < owed < (self.at_once + 1) * self.seconds_each else 0

    def applies(self, view: Callable[_Arguments, _Reply]) -> Callable[_Arguments, _Reply]:
        @wraps(view)
        def limited(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Reply:
            self.require(browser())
            self.spend(browser())
            return view(*arguments, **named)

        return limited


WRONG_WORDS = RateLimit(say("That is too many wrong words at once."), 100, 0.2)
WRONG_CODES = RateLimit(say("That is too many wrong codes at once."), 10, 60)
WRONG_PASSWORDS = RateLimit(say("That is too many wrong passwords at once."), 10, 30)
EVERYONES_PASSWORDS = WRONG_PASSWORDS._replace(at_once=200, seconds_each=0.5)
JOINS = RateLimit(say("That is too many tries to join at once."), 30, 2)
BOARDS = RateLimit(say("That is too many new boards at once."), 200, 0.5)
CLASSES = RateLimit(say("That is too many new classes at once."), 40, 30)
WORD_LISTS = RateLimit(say("That is too many word lists at once."), 20, 60)
EXPERIMENTS = RateLimit(say("That is too many experiments at once."), 20, 15)
QUESTIONS = RateLimit(say("That is too many questions to the lab at once."), 300, 0.1)


def install(app: Flask) -> None:
    app.extensions["rate_limits"] = LRUCache(_MOST_REMEMBERED)


def _refilled_at() -> dict[tuple[RateLimit, str], float]:
    return cast(dict[tuple[RateLimit, str], float], this_app().extensions["rate_limits"])
