"""Which requests use up which allowance, and how the guessing of codes is slowed."""

import time
from contextlib import suppress

from flask import Flask, request

from webapp.actions import allowances, lessons
from webapp.actions.allowances import EVERYONES_MISSES, WRONG_CODES, Limit
from webapp.actions.errors import WrongCodeError
from webapp.views.visitor import browser, services

LIMITED = {
    allowances.BOARDS: (
        *("home.start", "home.play_the_computer", "daily.start", "console.options"),
        *("lab.page", "lab.roll"),
    ),
    allowances.CLASSES: ("home.host",),
    allowances.WORD_LISTS: ("uploads.word_list",),
    allowances.EXPERIMENTS: ("race.run", "lab.race_again", "lab.start_growth"),
    allowances.QUESTIONS: ("lab.steps", "lab.combinations", "lab.look_up"),
    allowances.JOINS: ("join.join", "join.claim"),
}
_LIMIT_OF = {endpoint: limit for limit, endpoints in LIMITED.items() for endpoint in endpoints}
_EVERYONE = ""
_DELAY_SECONDS = 1


def install(app: Flask) -> None:
    app.before_request(_throttle)


def before_a_try(limit: Limit) -> None:
    """A guesser can drop its cookie. So while many tries fail, all are delayed, but not refused."""
    services().allowances.require(limit, browser())
    if services().allowances.wait_for(EVERYONES_MISSES, _EVERYONE):
        time.sleep(_DELAY_SECONDS)


def note_miss(limit: Limit) -> None:
    services().allowances.spend(limit, browser())
    services().allowances.spend(EVERYONES_MISSES, _EVERYONE)


def _throttle() -> None:
    if limit := _LIMIT_OF.get(request.endpoint or ""):
        services().allowances.require(limit, browser())
        services().allowances.spend(limit, browser())
    code = (request.view_args or {}).get("code")
    if code and _is_guessing_suspected() and not _is_in_class(code):
        before_a_try(WRONG_CODES)


def _is_guessing_suspected() -> bool:
    wait_for = services().allowances.wait_for
    return bool(wait_for(WRONG_CODES, browser()) or wait_for(EVERYONES_MISSES, _EVERYONE))


def _is_in_class(code: str) -> bool:
    with suppress(WrongCodeError):
        return lessons.read(services(), code).includes(browser())
    return False
