"""The ways in which a word arrives, and the reply that gives its verdict."""

from contextlib import suppress
from typing import NamedTuple

import msgspec
from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import HTTPException

from webapp.game.judging import Verdict
from webapp.live import waking
from webapp.play.access import REFEREE, SEATED, class_seating, own_seating
from webapp.play.judging import Fields, take_guess
from webapp.store import StoreError
from webapp.web import delays
from webapp.web.fragments import draw
from webapp.web.rate_limits import WRONG_WORDS
from webapp.web.services import browser
from webapp.web.websocket import converse

blueprint = Blueprint("guesses", __name__)

_MESSAGE = msgspec.json.Decoder(dict[str, str])
"""The round's id, and those fields of a post that static/js/word-socket.js picks."""


class _Reply(NamedTuple):
    html: str
    headers: dict[str, str]


@blueprint.post("/round/<round_id>/guesses")
@SEATED
def guess(round_id: str) -> ResponseReturnValue:
    return _verdict(round_id, request.form)


@blueprint.get("/guesses", websocket=True)
@SEATED
def socket() -> ResponseReturnValue:
    """A pupil's words come here if the network allows. Each takes a third less time than a post."""
    return converse(_answer)


@blueprint.post("/round/<round_id>/called-out")
@REFEREE
def call_out(round_id: str) -> ResponseReturnValue:
    """The word is not repeated, since the teacher's screen may be the one on the wall."""
    taken = take_guess(round_id, request.form, class_seating)
    said = {"word": taken.judged.word, "verdict": taken.judged.verdict}
    return render_template("play/_verdict.html", seat=taken.seat, **said)


def _answer(message: str) -> bytes | None:
    """None if anything is wrong. The page then posts the word, and is told what."""
    try:
        fields = MultiDict(_MESSAGE.decode(message))
    except msgspec.DecodeError:
        return None
    if (round_id := fields.get("round", "")).isalnum():
        waking.watch().catch_up()  # A socket makes no new request.
        with suppress(HTTPException, StoreError):
            return msgspec.json.encode(_verdict(round_id, fields))
    return None


def _verdict(round_id: str, fields: Fields) -> _Reply:
    WRONG_WORDS.require(browser())
    taken = take_guess(round_id, fields, own_seating)
    seat, word, verdict = taken.seat, taken.judged.word, taken.judged.verdict
    if verdict not in (Verdict.ACCEPTED, Verdict.HELD_UP, Verdict.PAUSED):
        WRONG_WORDS.spend(browser())
    if taken.before.has_moved:  # Someone else may have the device by now.
        return _Reply("", {})
    html = draw(
        "play/_verdict.html",
        seat=seat,
        word=word,
        verdict=verdict,
        repeats_word=not seat.round.is_rude(word),
        shows_score=verdict is Verdict.ACCEPTED or bool(seat.run.misses),
    )
    if verdict is Verdict.PAUSED and not seat.round.kind.may_pause:
        # Someone else's pause overtook a program's word.
        return _Reply(html, {"Retry-After": "1"})
    return _Reply(html, {"Wordtrail-Busy": "true"} if delays.is_behind() else {})
