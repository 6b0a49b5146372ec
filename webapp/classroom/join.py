"""A pupil's way into a class, and back into it."""

import time
from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from solver.basics.phrases import say
from webapp.classroom import signing_in, wrong_codes
from webapp.game.codes import tidy_code
from webapp.game.errors import RuleError
from webapp.game.lesson import Lesson
from webapp.game.names import MAX_LENGTH, first_name, generated_name, has_surname, name_key
from webapp.game.players import MAX_PLAYERS
from webapp.game.register import Register
from webapp.game.rooms import Room
from webapp.live import lessons
from webapp.play.access import save_register
from webapp.play.naming import name_in_room
from webapp.store import Connection, locks, players, registers, rooms
from webapp.web.access import ANYONE
from webapp.web.rate_limits import JOINS
from webapp.web.services import browser, renew_cookie, services
from webapp.web.translation import locale

blueprint = Blueprint("join", __name__, url_prefix="/join")

_MAX_CLAIMS = 40
# A script's joins could take all the processor from a teacher's task, which is seldom longer.
_REST_SECONDS = 0.25


class NameTakenError(RuleError):
    """Someone else has the name, or the same pupil has it on another device."""


@blueprint.get("", strict_slashes=False)
@ANYONE
def enter_code() -> ResponseReturnValue:
    if code := tidy_code(request.args.get("code", "")):
        return redirect(url_for(".page", code=code), 303)
    return render_template("classroom/join_code.html")


@blueprint.get("/<code>")
@ANYONE
def page(code: str) -> ResponseReturnValue:
    lesson, _ = lessons.read(code)
    wrong_codes.remember(lesson.room.code)
    if card := request.args.get("card"):  # Or Back would show it to the next child at the tablet.
        session["card"] = card[:12]
        return redirect(url_for(".page", code=code, pupil=request.args.get("pupil")), 303)
    player, asked = lesson.register.at(browser()), request.args.keys()
    has_card = asked & {"card", "pupil", "homework"} or "card_secret" in session
    if lesson.register.roster and (has_card or not (player or asked & {"guest", "returning"})):
        return signing_in.form(lesson)
    if not player or "returning" in asked:
        return _form(code)
    if player.is_pupil:
        return signing_in.welcome(lesson, player)
    return redirect(url_for("pupil.page", code=lesson.room.code), 303)


@blueprint.post("/<code>")
@ANYONE
def join(code: str) -> ResponseReturnValue:
    return _attempt(_join, code)


@blueprint.post("/<code>/claim")
@ANYONE
def claim(code: str) -> ResponseReturnValue:
    return _attempt(_claim_seat, code)


@JOINS.applies
def _attempt(
    way_in: Callable[[Connection, Lesson, Register], Register], code: str
) -> ResponseReturnValue:
    if services().launcher.is_awaited():
        time.sleep(_REST_SECONDS)
    lesson, _ = lessons.read(code)
    try:
        with services().database.writing(locks.room(code)) as db:
            room = lessons.find_room(db, code)
            register = way_in(db, replace(lesson, room=room), registers.latest(db, room.id))
            save_register(db, room, register)
            rooms.announce(db, room.id, to_pupils=room.kind.is_run_by_players)
    except RuleError as problem:
        return _form(code, problem), 422, {"HX-Push-Url": "false"}
    wrong_codes.remember(room.code)
    renew_cookie()
    return redirect(url_for("pupil.page", code=room.code), 303)


def _join(db: Connection, lesson: Lesson, register: Register) -> Register:
    """A browser that has a seat takes that up."""
    room = lesson.room
    if not (player := register.at(browser())):
        if closed := _why_closed(lesson):
            raise RuleError(closed)
        player = players.add(db, room.id, _guests_name(room, register))
        register = register.with_player(player).signed_in(player, browser())
    players.drop_claim(db, room.id, browser())
    return register.arrived(player, room.preferences.teams)


def _guests_name(room: Room, register: Register) -> str:
    if len(register.people) >= MAX_PLAYERS:
        raise RuleError(say("This class is full: it takes %(most)s players.", most=MAX_PLAYERS))
    if room.gives_names:
        taken = {name_key(player.name) for player in register.people}
        return generated_name(taken, locale(), services().rng)
    name = name_in_room(room, request.form.get("name", ""))
    # Any surname is refused after a pupil's first name, or a visitor could test for theirs.
    pupils = {name_key(first_name(pupil.name)) for pupil in register.roster}
    if register.called(name) or (has_surname(name) and name_key(first_name(name)) in pupils):
        raise NameTakenError(say("That name is taken. Choose another, or add your initial."))
    return name


def _claim_seat(db: Connection, lesson: Lesson, register: Register) -> Register:
    """Ask the teacher for a seat. The reply does not say whether the name is known."""
    room = lesson.room
    if room.is_archived or not room.kind.is_refereed:
        raise RuleError(say("Nobody is here to let you in."))
    waiting = players.claims_in_room(db, room.id)
    # Refusing instead would let one pupil block the rest.
    for stale in waiting[: -_MAX_CLAIMS + 1]:
        players.drop_claim(db, room.id, stale.browser)
    in_use = {claim.number for claim in waiting}
    number = services().rng.choice([n for n in range(10, 100) if n not in in_use])
    players.add_claim(
        db, room.id, _id_of(request.form.get("name", ""), register), browser(), number
    )
    player = register.at(browser())
    return register.signed_out(player) if player and register.may_sign_out(player) else register


def _id_of(typed_name: str, register: Register) -> int | None:
    """A first name will do, if nobody else has it."""
    key = name_key(typed_name)
    called = [p for p in register.people if name_key(p.name) == key]
    called = called or [p for p in register.people if name_key(first_name(p.name)) == key]
    return called[0].id if len(called) == 1 else None


def _why_closed(lesson: Lesson) -> str | None:
    """For a guest."""
    room, now = lesson.room, services().now()
    if room.is_expired(now) or room.is_archived:
        if room.kind.is_refereed:
            return say("This code has expired. Ask your teacher for today’s code.")
        return say("This code has expired. Ask your friend for today’s code.")
    if room.preferences.locked:
        return say("This class is locked. Ask your teacher to let you in.")
    if lesson.is_between_lessons(now):  # Or a name that is taken would give a pupil away.
        return say("There is no lesson just now. Ask your teacher to start one.")
    return None


def _form(code: str, problem: RuleError | None = None) -> str:
    lesson, _ = lessons.read(code)
    return render_template(
        "classroom/join.html",
        room=lesson.room,
        has_roster=bool(lesson.register.roster),
        closed=_why_closed(lesson),
        problem=problem,
        is_taken=isinstance(problem, NameTakenError),
        is_claiming=request.endpoint == "join.claim" or "returning" in request.args,
        name=request.form.get("name", "")[:MAX_LENGTH],
        max_length=MAX_LENGTH,
    )
