"""A check on every request: pupils stay in their round."""

from flask import Blueprint, abort, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import bindparam, select

from webapp.game.clock import Phase, RoundClock
from webapp.store import teachers
from webapp.store.rounds import CLOCK
from webapp.store.rules import rule
from webapp.store.tables import players, rooms, rounds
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
        rooms.c.id.not_in(teachers.classes_at(bindparam("browser"))),
        rooms.c.id.not_in(teachers.classes_covered_at(bindparam("browser"), bindparam("since"))),
        rounds.c.started_at >= bindparam("since"),
        rounds.c.ended_at.is_(None),
        rule(rounds, "refereed").as_boolean(),
    )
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
