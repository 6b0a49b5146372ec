"""Opening a class's room and running its rounds."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from webapp.actions import Services, lessons
from webapp.actions.capacity import require_room_for_more
from webapp.actions.errors import NotFoundError, NotHostError, RefusedError
from webapp.actions.ordering import order_plan
from webapp.actions.planning import after_first_board, coming_plan, save_plan
from webapp.actions.seats import hosted_round, require_over
from webapp.actions.starting import add_round, with_opponent
from webapp.game.clock import Phase, RoundClock
from webapp.game.codes import new_code
from webapp.game.judging import tidy
from webapp.game.options import OptionError, RoundOptions
from webapp.game.rooms import CLASS_NAME, COUNTDOWN_SECONDS, MAX_ROUNDS, Outline, Room, overtime
from webapp.game.rounds import Round
from webapp.game.rulings import rule
from webapp.game.slides import slides
from webapp.store import Connection, StoreError, answers, locks, plans, players, rooms, rounds
from webapp.store.jobs import Lane

_ROOMS_LISTED = 10


@contextmanager
def as_host(
    services: Services, code: str, browser: str, *, to_pupils: bool
) -> Iterator[tuple[Connection, Room]]:
    """A change to a room by its host. It keeps the code alive, and updates the screens."""
    with services.database.writing(locks.room(code)) as db:
        room = replace(lessons.find_room(db, code), active_at=services.now())
        if browser not in rooms.hosts_of(db, room.id):
            raise NotHostError
        rooms.save_class(db, room)
        yield db, room
        rooms.announce(db, room.id, to_pupils=to_pupils)


def open_room(services: Services, browser: str, options: RoundOptions) -> str:
    """Return the join code."""
    require_room_for_more(services)
    plan = order_plan(services, options)
    with services.database.writing() as db:
        while rooms.by_code(db, code := new_code(services.vocabulary.rude, services.rng)):
            pass
        now = services.now()
        room_id = rooms.add(db, browser, now)
        room = Room(room_id, code, secrets.token_urlsafe(18), options, now)
        rooms.add_class(db, room)
        save_plan(db, room, options, plan)
        players.add(db, room_id, None, CLASS_NAME)
    return code


def delete_room(services: Services, code: str, browser: str) -> None:
    with services.database.writing() as db:
        room = lessons.find_room(db, code)
        if browser not in rooms.hosts_of(db, room.id):
            raise NotHostError
        rooms.delete(db, room.id)
    services.database.scrub()


def hosted_rooms(services: Services, browser: str) -> list[Room]:
    with services.database.reading() as db:
        return rooms.hosted_by(db, browser, _ROOMS_LISTED)


def recover(services: Services, token: str, browser: str) -> str:
    """Make this browser a host too, and return the room's code."""
    with services.database.writing() as db:
        room = rooms.by_recovery_token(db, token)
        if room is None:
            raise NotFoundError("This recovery link opens no room. Check that it was copied whole.")
        rooms.add_host(db, room.id, browser)
        rooms.announce(db, room.id, to_pupils=False)
    return room.code


def change_settings(services: Services, code: str, browser: str, **settings: Any) -> None:
    with as_host(services, code, browser, to_pupils=False) as (db, room):
        rooms.save_class(db, replace(room, **settings))


def plan_next_round(services: Services, code: str, browser: str, options: RoundOptions) -> None:
    """Keep the boards where the options allow, because they may have been printed.

    The options are saved first, so that a start or a printout meanwhile gets the new boards.
    """
    with as_host(services, code, browser, to_pupils=False) as (db, room):
        if options.makes_same_boards(room.next_options):
            rooms.save_class(db, replace(room, next_options=options))
        else:
            save_plan(db, room, options, None)
    coming_plan(services, code, options.notes)


def start_round(
    services: Services, code: str, browser: str, number: int, known_warnings: int | None = None
) -> None:
    """Start round `number`. If that one has been started already, nothing happens.

    `known_warnings` is how many the teacher's screen showed about the words to hide.
    """
    if lessons.read_as_host(services, code, browser).room.outline is None:
        coming_plan(services, code)
    with as_host(services, code, browser, to_pupils=True) as (db, room):
        now, earlier = services.now(), rounds.in_room(db, room.id)
        if number != len(earlier) + 1:
            return
        if earlier and earlier[-1].clock.phase(now) is not Phase.OVER:
            raise RefusedError("End this round before starting the next.")
        if number > MAX_ROUNDS:
            raise RefusedError(f"A class has up to {MAX_ROUNDS} rounds. Host a new one.")
        plan = plans.of_room(db, room.id)
        if plan is None:
            raise RefusedError("The options have just changed. Start the round again.")
        if (warnings := Outline.of(plan).warnings) and known_warnings not in (None, warnings):
            raise RefusedError(
                "Some of your words were left out. Check the console, then start again."
            )
        puzzle, seconds = plan.puzzles[0], room.next_options.seconds
        extra = overtime(players.in_room(db, room.id))
        clock = RoundClock.start(now + COUNTDOWN_SECONDS, seconds, extra)
        round_ = Round.of(puzzle, room.id, seconds, clock)
        round_ = replace(round_, number=number, scoring=room.scoring)
        add_round(db, with_opponent(round_, puzzle, room.computer, services.rng), puzzle)
        save_plan(db, replace(room, reveal_step=0), *after_first_board(room.next_options, plan))
    services.later(partial(_after_the_start, services, code))


def _after_the_start(services: Services, code: str) -> None:
    services.launcher.wake(Lane.RACE)
    # If the next board cannot be made, its start will try again, and tell why.
    with suppress(OptionError, RefusedError, NotFoundError, StoreError):
        coming_plan(services, code)


def step_reveal(services: Services, code: str, browser: str, by: int) -> None:
    scoreboard = lessons.read_as_host(services, code, browser).current
    last = len(slides(scoreboard)) - 1 if scoreboard else 0
    with as_host(services, code, browser, to_pupils=False) as (db, room):
        step = max(0, min(min(room.reveal_step, last) + by, last))
        rooms.save_class(db, replace(room, reveal_step=step))


def extend_round(services: Services, round_id: str, browser: str) -> None:
    with services.database.writing(locks.room_of(round_id)) as db:
        round_ = _class_round(db, round_id, browser)
        rounds.save_clock(db, round_id, round_.clock.extend(services.now()))
        rooms.announce(db, round_.room_id, to_pupils=True)


def rule_on_word(services: Services, round_id: str, browser: str, text: str, accept: bool) -> None:
    with services.database.writing(locks.room_of(round_id)) as db:
        round_ = _class_round(db, round_id, browser)
        require_over(round_, services.now())
        solution, rude = answers.of_round(db, round_id), services.vocabulary.rude
        answer = rule(round_, solution, tidy(text, round_), accept, rude)
        answers.save(db, round_id, answer)
        rooms.announce(db, round_.room_id, to_pupils=True)


def _class_round(db: Connection, round_id: str, browser: str) -> Round:
    """A solo player hosts their own room, but may not give themselves time or words."""
    round_ = hosted_round(db, round_id, browser)
    if round_.room_code is None:
        raise NotHostError
    return round_
