"""Checks on every request: nobody guesses at codes, and pupils stay in their round."""

from contextlib import suppress

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import bindparam, select

from solver.phrases import joined, say
from webapp.game.clock import Phase, RoundClock
from webapp.live import lessons
from webapp.store.rounds import CLOCK
from webapp.store.rules import rule
from webapp.store.tables import hosts, players, rooms, rounds
from webapp.web import rate_limits
from webapp.web.errors import explain
from webapp.web.rate_limits import WRONG_CODES
from webapp.web.services import browser, services

blueprint = Blueprint("guards", __name__)

# Anything else could solve the class's board: a solo round on it, or a room with an answer key.
_OPEN_DURING_A_ROUND = (
    *("pupil.", "join.", "signing_in.", "projector.", "play.guess", "play.finds"),
    *("status.", "static"),
)
_NEW_GAMES = ("solo.", "daily.", "friends.open_", "challenge.", "hosting.open_class", "doing.")
# A round that its teacher never ended must not keep pupils from solo play for ever.
_LONGEST_LESSON = 2 * 60 * 60
_UNCLOSED_AS_A_PUPIL = (
    select(rooms.c.code, *rounds.c[CLOCK])
    .select_from(players.join(rooms).join(rounds))
    .where(
        players.c.browser == bindparam("browser"),
        ~players.c.away,
        rooms.c.id.not_in(select(hosts.c.room_id).where(hosts.c.browser == bindparam("browser"))),
        rounds.c.started_at >= bindparam("since"),
        rounds.c.ended_at.is_(None),
        rule(rounds, "refereed").as_boolean(),
    )
)


@blueprint.before_app_request
def slow_the_guessing_of_codes() -> None:
    code = (request.view_args or {}).get("code")
    if code and rate_limits.is_guessing_suspected(WRONG_CODES):
        with suppress(lessons.WrongCodeError):
            if lessons.read(code)[0].includes(browser()):
                return
        rate_limits.before_a_try(WRONG_CODES)


@blueprint.app_errorhandler(lessons.WrongCodeError)
def wrong_code(error: lessons.WrongCodeError) -> ResponseReturnValue:
    rate_limits.note_miss(WRONG_CODES)
    if request.blueprint in ("join", "signing_in"):
        return render_template("classroom/join_code.html", problem=error.description), 404
    return explain(
        joined(" ", error.description, say("If it was right, the class has been deleted.")), 404
    )


@blueprint.before_app_request
def keep_pupils_in_their_round() -> ResponseReturnValue | None:
    endpoint = request.endpoint or "static"
    if endpoint.startswith(_OPEN_DURING_A_ROUND) or "browser" not in session:
        return None
    now = services().now()
    with services().database.reading() as db:
        since = now - _LONGEST_LESSON
        recent = db.execute(_UNCLOSED_AS_A_PUPIL, {"browser": browser(), "since": since}).all()
    codes = [code for code, *clock in recent if RoundClock(*clock).phase(now) is not Phase.OVER]
    if not codes:
        return None
    if request.method == "POST" and not endpoint.startswith(_NEW_GAMES):
        abort(403)
    address = url_for("pupil.page", code=codes[0])
    is_for_part_of_a_page = request.headers.get("HX-Target", "main#screen") != "main#screen"
    return ("", {"HX-Redirect": address}) if is_for_part_of_a_page else redirect(address, 303)
