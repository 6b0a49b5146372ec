"""What a visitor can do. Each action loads, applies a rule and saves, in one transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from solver.vocabulary import Vocabulary
from webapp.jobs.launcher import Launcher
from webapp.store import Database


@dataclass(frozen=True)
class Services:
    """All that an action needs from outside."""

    database: Database
    vocabulary: Vocabulary
    launcher: Launcher
    now: Callable[[], float]
    rng: Random


class NotFoundError(Exception):
    """There is no such thing, or it is not this visitor's to see."""


class RefusedError(Exception):
    """The action cannot be done just now. The message is for the visitor."""
