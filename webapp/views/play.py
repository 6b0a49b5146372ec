"""Guesses and the clock in any round, and a solo round's screens."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.actions import playing, revealing
from webapp.actions.seats import Seat
from webapp.game.clock import Phase, RoundClock
from webapp.game.daily import share_text
from webapp.game.judging import Outcome
from webapp.game.results import Progress
from webapp.views.links import board_link
from webapp.views.race import race_context
from webapp.views.visitor import browser, services

blueprint = Blueprint("play", __name__, url_prefix="/round/<round_id>")

_CLOCK_CHANGES = {"pause": RoundClock.pause, "resume": RoundClock.resume, "end": RoundClock.end}
_MAX_GUESS_ID = 40


@blueprint.get("")
def page(round_id: str) -> ResponseReturnValue:
    return _screen(*playing.look(services(), round_id, browser()))


@blueprint.get("/clock")
def clock(round_id: str) -> ResponseReturnValue:
    """The true time for a page that shows the right phase, and a new screen for any other."""
    seat, progress = playing.look(services(), round_id, browser())
    if request.args.get("showing") == seat.phase:
        return render_template("play/_clock_update.html", seat=seat)
    return _screen(seat, progress)


@blueprint.post("/guesses")
def guess(round_id: str) -> ResponseReturnValue:
    seat, verdict, progress = playing.guess(services(), round_id, browser(), *_word_sent())
    is_hidden = verdict.word in services().vocabulary.rude  # It is not repeated back.
    fragment = render_template(
        "play/_verdict.html", seat=seat, verdict=verdict, progress=progress, is_hidden=is_hidden
    )
    # A word that a teacher's pause overtook is sent again until the round resumes.
    is_held = verdict.outcome is Outcome.PAUSED and seat.round.room_code
    return fragment, {"Retry-After": "1"} if is_held else {}


@blueprint.post("/called-out")
def call_out(round_id: str) -> ResponseReturnValue:
    seat, verdict = playing.call_out(services(), round_id, browser(), *_word_sent())
    # The teacher's screen may be the one on the wall.
    return render_template("play/_verdict.html", seat=seat, verdict=verdict, is_hidden=True)


@blueprint.post("/hints")
def hints(round_id: str) -> ResponseReturnValue:
    show = request.form.get("show") != "false"
    seat, progress = playing.show_hints(services(), round_id, browser(), show)
    return render_template("play/_hints_update.html", seat=seat, progress=progress)


@blueprint.post("/<any(pause, resume, end):change>")
def change_clock(round_id: str, change: str) -> ResponseReturnValue:
    round_ = playing.change_clock(services(), round_id, browser(), _CLOCK_CHANGES[change])
    return ("", 204) if round_.room_code else redirect(url_for(".page", round_id=round_id), 303)


def _word_sent() -> tuple[str, str | None]:
    guess_id = "".join(filter(str.isalnum, request.form.get("guess_id", "")))[:_MAX_GUESS_ID]
    return request.form.get("word", ""), guess_id or None


def _screen(seat: Seat, progress: Progress) -> ResponseReturnValue:
    if seat.round.room_code:
        return redirect(url_for("pupil.page", code=seat.round.room_code), 303)
    if seat.phase is not Phase.OVER:
        return render_template("play.html", seat=seat, progress=progress)
    round_, reveal = seat.round, revealing.reveal(services(), seat)
    share = None
    if round_.day:
        share = share_text(round_.day, reveal.result, round_.hints is not None, _daily_link())
    return render_template(
        "reveal.html",
        round=round_,
        board_link=board_link(round_, reveal.result.hidden),
        share=share,
        **reveal._asdict(),
        **race_context(round_.id),
    )


def _daily_link() -> str:
    server = services().settings.pupils_url() or request.host_url.rstrip("/")
    return server + url_for("daily.page")
