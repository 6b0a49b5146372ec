"""A pupil's screen, from the lobby to their own result."""

from dataclasses import dataclass, field
from functools import lru_cache

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from webapp.actions import joining, lessons
from webapp.actions.errors import NotFoundError, NotHostError
from webapp.actions.seats import Seat
from webapp.game.clock import Phase
from webapp.game.lesson import Lesson
from webapp.views.streams import stream
from webapp.views.visitor import browser, services

blueprint = Blueprint("pupil", __name__, url_prefix="/room/<code>")

# Anything else could solve the class's board: a solo round on it, or a room with an answer key.
_OPEN_DURING_A_ROUND = ("pupil.", "join.", "projector.", "play.guess", "home.health", "static")
_TICKS_A_SECOND = 20


@blueprint.before_app_request
def keep_pupils_in_their_round() -> ResponseReturnValue | None:
    if (request.endpoint or "static").startswith(_OPEN_DURING_A_ROUND) or "browser" not in session:
        return None
    code = joining.live_class_of(services(), browser())
    if code is None:
        return None
    if request.method == "POST" and request.blueprint not in ("home", "daily"):
        raise NotHostError
    address = url_for("pupil.page", code=code)
    is_for_part_of_a_page = request.headers.get("HX-Target", "main#screen") != "main#screen"
    return ("", {"HX-Redirect": address}) if is_for_part_of_a_page else redirect(address, 303)


@blueprint.get("")
def page(code: str) -> ResponseReturnValue:
    lesson, now = lessons.read_with_time(services(), code)
    if not (lesson.player_at(browser()) or lesson.claim_from(browser())):
        return redirect(url_for("join.page", code=lesson.room.code), 303)
    return render_template("pupil.html", room=lesson.room, scene=_scene(lesson, now))


@blueprint.get("/events")
def events(code: str) -> ResponseReturnValue:
    generate_csrf()  # Signed now and kept, and not when the whole class wants its board.
    return stream(lessons.read(services(), code), _scene, as_pupil=True)


@blueprint.get("/words/<int:number>")
def words(code: str, number: int) -> ResponseReturnValue:
    """Fetched apart from the result, so that a whole class's results can go out at once."""
    return render_template("reveal/_solution.html", **_finished_round(code, number))


@blueprint.get("/rounds/<int:number>")
def past_round(code: str, number: int) -> ResponseReturnValue:
    return render_template("past_round.html", **_finished_round(code, number))


def _finished_round(code: str, number: int) -> dict[str, object]:
    lesson, now = lessons.read_with_time(services(), code)
    player = lesson.player_at(browser())
    for scoreboard in lesson.finished_rounds(now):
        if scoreboard.round.number == number and player and not player.removed:
            return {
                "round": scoreboard.round,
                "result": scoreboard.result_of(player),
                "duel": scoreboard.duel(scoreboard.words_of(player)),
                "standing": scoreboard.standing_of.get(player.id, {"points": 0}),
            }
    raise NotFoundError("Those words are for this class’s players, once the round is over.")


def _scene(lesson: Lesson, now: float) -> str:
    player, scoreboard = lesson.player_at(browser()), lesson.current
    context = {"lesson": lesson, "room": lesson.room, "player": player, "scoreboard": scoreboard}
    if not (player and scoreboard and player.id in scoreboard.player_by_id):
        return render_template("pupil/_outside.html", claim=lesson.claim_from(browser()), **context)
    seat = Seat(scoreboard.round, player, now)
    if seat.phase is Phase.COUNTDOWN:
        return _countdown(_Tick(seat.round.id, int(now * _TICKS_A_SECOND), seat))
    templates = {Phase.WAITING: "pupil/_waiting.html", Phase.OVER: "pupil/_result.html"}
    template = templates.get(seat.phase, "play/_round.html")
    return render_template(template, seat=seat, progress=scoreboard.progress_of(player), **context)


@dataclass(frozen=True)
class _Tick:
    round_id: str
    number: int
    any_seat: Seat = field(compare=False)


@lru_cache(maxsize=64)
def _countdown(tick: _Tick) -> str:
    """The same for a whole class, whose screens all want it within a twentieth of a second."""
    return render_template("pupil/_countdown.html", seat=tick.any_seat)
