"""A round from its seats: the screen and the hints."""

from dataclasses import replace

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.game.clock import Phase
from webapp.game.seats import Seat
from webapp.play import reveal
from webapp.play.access import SEATED, seated
from webapp.store import locks, rounds, scoreboards
from webapp.store.closing import close_round
from webapp.web.rate_limits import WRONG_WORDS
from webapp.web.services import browser, services

blueprint = Blueprint("play", __name__, url_prefix="/round/<round_id>")


@blueprint.post("/for-fun")
@SEATED
def try_for_fun(round_id: str) -> ResponseReturnValue:
    """For someone who is waiting for the others. Nothing is stored, and nothing scores."""
    WRONG_WORDS.require(browser())
    seat = _look(round_id)
    if seat.phase is not Phase.WAITING:
        return ""
    word = seat.round.puzzle.tidy(request.form.get("word", ""))
    if not (answer := seat.round.puzzle.answers.get(word)):
        WRONG_WORDS.spend(browser())
    return render_template("play/_for_fun.html", seat=seat, answer=answer)


@blueprint.get("/finds")
@SEATED
def finds(round_id: str) -> ResponseReturnValue:
    return render_template("play/_finds_update.html", seat=_look(round_id))


@blueprint.get("")
@SEATED
def page(round_id: str) -> ResponseReturnValue:
    return _screen(_look(round_id))


@blueprint.get("/clock")
@SEATED
def clock(round_id: str) -> ResponseReturnValue:
    """The true time for a page that shows the right phase, and a new screen for any other."""
    seat = _look(round_id)
    if seat.is_checking and request.args.get("showing") == "check":
        return "", 204
    if request.args.get("showing") == seat.phase:
        return render_template("play/_clock_update.html", seat=seat)
    return _screen(seat)


@blueprint.post("/hints")
@SEATED
def hints(round_id: str) -> ResponseReturnValue:
    show = request.form.get("show") != "false"
    with services().database.writing(locks.room_of(round_id)) as db:
        round_, _ = seated(db, round_id)
        if not round_.kind.may_take_hints:
            abort(403)
        if round_.clock.phase(services().now()) is Phase.PLAYING and (show or round_.hints):
            rounds.save(db, replace(round_, hints=show))
    return render_template("play/_hints_update.html", seat=_look(round_id))


def _look(round_id: str, *, may_close: bool = True) -> Seat:
    database, now = services().database, services().now()
    with database.reading() as db:
        round_, player = seated(db, round_id)
        if not (may_close and round_.clock.awaits_closing(now)):
            return scoreboards.seats(db, [(round_, player)], now)[0]
    close_round(database, round_id, now)
    return _look(round_id, may_close=False)


def _screen(seat: Seat) -> str:
    if seat.phase is Phase.OVER and not seat.is_checking:
        return reveal.page(seat)
    return render_template("play/page.html", seat=seat)
