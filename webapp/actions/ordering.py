"""Getting boards made and word lists read. What may be slow is sent to a job process."""

import time
from dataclasses import replace
from random import Random

from webapp.actions import Services
from webapp.actions.errors import RefusedError
from webapp.game.options import STANDARD, OptionError, RoundOptions
from webapp.game.puzzles import Plan, folding_for, make_plan
from webapp.store import orders, plans, word_lists
from webapp.store.jobs import Lane
from webapp.store.orders import Message
from webapp.store.word_lists import WordList

_POLL_SECONDS = 0.02
_BUSY = "The server is busy. Try again in a minute."


def new_seed(services: Services) -> int:
    return services.rng.randrange(10**9)


def order_plan(services: Services, options: RoundOptions, seed: int | None = None) -> Plan:
    """The same options and seed give the same boards. Raises OptionError."""
    seed = new_seed(services) if seed is None else seed
    options = replace(options, words=options.words or services.usual_words)
    if options.words == STANDARD and not options.hide:
        return make_plan(options, services.vocabulary, folding_for(options, None), Random(seed))
    lane = Lane.FIT if options.hide else Lane.DEAL
    reply = order(services, lane, "make_boards", fields=options.as_fields(), seed=seed)
    plan = plans.decode(reply["plan"])
    return plan._replace(notes=[*options.notes, *plan.notes])


def add_word_list(services: Services, file: bytes, name: str) -> tuple[str, list[str]]:
    """Return the list's key, and notes on what was skipped. Raises OptionError."""
    reply = order(services, Lane.FIT, "read_list", file, name=name)
    return reply["key"], reply["notes"]


def stored_lists(services: Services, keys: list[str]) -> list[WordList]:
    if not keys:
        return []
    with services.database.reading() as db:
        return [found for key in keys if (found := word_lists.get(db, key))]


def order(
    services: Services, lane: Lane, task: str, upload: bytes | None = None, **arguments: object
) -> Message:
    """Wait for one of `Maker`'s tasks. Sleeping gives way to the worker's other requests."""
    request = {"task": task, "arguments": arguments}
    with services.database.writing() as db:
        order_id = orders.add(db, lane, request, upload, services.now())
    if order_id is None:
        raise RefusedError(_BUSY)
    give_up_at, reply = time.monotonic() + orders.PATIENCE_SECONDS, None
    while reply is None and time.monotonic() < give_up_at:
        services.launcher.wake(lane)  # Each time, in case its process has died.
        time.sleep(_POLL_SECONDS)
        with services.database.reading() as db:
            reply = orders.reply_to(db, order_id)
    with services.database.writing() as db:
        orders.remove(db, order_id)
    if reply is None:
        raise RefusedError(_BUSY)
    if "error" in reply:
        raise OptionError(reply["field"], reply["error"])
    return reply
