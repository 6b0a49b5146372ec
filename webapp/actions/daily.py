"""The day's board, which each browser plays once."""

from dataclasses import replace

from webapp.actions import Services
from webapp.actions.capacity import require_room_for_more
from webapp.actions.ordering import order_plan
from webapp.actions.starting import add_round, open_solo_room
from webapp.game import daily
from webapp.game.options import OptionError
from webapp.game.puzzles import Plan
from webapp.game.rounds import Round
from webapp.store import plans, rounds
from webapp.store.jobs import Lane


def todays_round(services: Services, browser: str) -> Round | None:
    with services.database.reading() as db:
        return rounds.daily_of(db, browser, daily.day_at(services.now()))


def start(services: Services, browser: str) -> str:
    """Return the id of the browser's round for today, which may be one that it began before."""
    day = daily.day_at(services.now())
    with services.database.reading() as db:
        if begun := rounds.daily_of(db, browser, day):
            return begun.id
        plan = plans.of_day(db, day)
    require_room_for_more(services)
    plan = plan or _new_plan(services)
    with services.database.writing() as db:
        if begun := rounds.daily_of(db, browser, day):
            return begun.id
        stored = plans.of_day(db, day)  # Someone else may have been first, just now.
        if stored is None:
            plans.add_for_day(db, day, plan)
        puzzle = (stored or plan).puzzles[0]
        round_ = open_solo_room(db, browser, puzzle, daily.OPTIONS.seconds, services.now())
        add_round(db, replace(round_, day=day), puzzle)
    services.launcher.wake(Lane.RACE)
    return round_.id


def _new_plan(services: Services) -> Plan:
    try:
        return order_plan(services, replace(daily.OPTIONS, long_word=daily.LONG_WORD))
    except OptionError:  # A server's own list may have no such word.
        return order_plan(services, daily.OPTIONS)
