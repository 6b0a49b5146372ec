"""What the current request runs with, and whom it is from."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import cast

from flask import Flask, Request, current_app, request, session

from solver.words.vocabulary import Vocabulary
from webapp.settings import Settings
from webapp.store import Database
from webapp.tasks.launcher import Launcher

# For what is asked a dozen times in each reply. Flask's proxies took 4% of a word's time.
this_app: Callable[[], Flask] = current_app._get_current_object  # type: ignore[attr-defined]
this_request: Callable[[], Request] = request._get_current_object  # type: ignore[attr-defined]


@dataclass(frozen=True)
class Services:
    """Each worker has its own."""

    settings: Settings
    database: Database
    vocabulary: Vocabulary
    """Standard English. Other lists are loaded only by the task processes."""
    usual_words: str
    """The key of the list that a round is played with, unless it names another."""
    launcher: Launcher
    now: Callable[[], float]
    rng: Random


def services() -> Services:
    return cast(Services, this_app().extensions["wordtrail"])


def browser() -> str:
    """A random name in the signed cookie, which ties rounds and personal bests to a visitor."""
    if not (name := session.get("browser")):
        name = session["browser"] = secrets.token_hex(16)
        renew_cookie()
    return str(name)


def renew_cookie() -> None:
    session.permanent = True
