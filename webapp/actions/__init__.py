"""What a visitor can do. Each action loads, applies a rule and saves, in one transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from solver.vocabulary import Vocabulary
from webapp.actions.allowances import Allowances
from webapp.actions.lesson_cache import LessonCache
from webapp.actions.strain import Strain
from webapp.actions.watcher import Watcher
from webapp.jobs.launcher import Launcher
from webapp.settings import Settings
from webapp.store import Database


@dataclass(frozen=True)
class Services:
    """All that an action needs from outside. Each worker has its own."""

    settings: Settings
    database: Database
    vocabulary: Vocabulary
    """Standard English. Other lists are loaded only by the job processes."""
    usual_words: str
    """The key of the list that a round is played with, unless it names another."""
    launcher: Launcher
    watcher: Watcher
    lessons: LessonCache
    allowances: Allowances
    strain: Strain
    now: Callable[[], float]
    rng: Random
    later: Callable[[Callable[[], None]], None]
    """Does a task once the rush of the moment is over. It is dropped if the worker stops."""
