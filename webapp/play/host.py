"""A round from its host's side: the clock and rulings. Some players run their own clock."""

from dataclasses import replace

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.game.clock import RoundClock
from webapp.game.rounds import Round
from webapp.play.access import REFEREE, TIMEKEEPER, find_round
from webapp.store import Connection, locks, players, rooms, rounds, scoreboards
from webapp.web.services import services

blueprint = Blueprint("host", __name__, url_prefix="/round/<round_id>")

_CLOCK_CHANGES = {"pause": RoundClock.pause, "resume": RoundClock.resume, "end": RoundClock.end}


@blueprint.post("/<any(pause, resume, end):change>")
@TIMEKEEPER
def change_clock(round_id: str, change: str) -> ResponseReturnValue:
    with services().database.writing(locks.room_of(round_id)) as db:
        round_ = find_round(db, round_id)
        _save(db, replace(round_, clock=_CLOCK_CHANGES[change](round_.clock, services().now())))
    if round_.rules.players_pause:
        return redirect(url_for("play.page", round_id=round_id), 303)
    return "", 204


@blueprint.post("/extend")
@REFEREE
def extend(round_id: str) -> ResponseReturnValue:
    with services().database.writing(locks.room_of(round_id)) as db:
        round_ = find_round(db, round_id)
        _save(db, replace(round_, clock=round_.clock.extend(services().now())))
    return "", 204


@blueprint.post("/rulings")
@REFEREE
def rule(round_id: str) -> ResponseReturnValue:
    with services().database.writing(locks.room_of(round_id)) as db:
        round_ = find_round(db, round_id)
        round_.require_over(services().now())
        typed, accept = request.form.get("word", "").strip(), request.form.get("accept") == "true"
        _save(db, round_.with_ruling(typed, accept))
    return "", 204


@blueprint.post("/late-words")
@REFEREE
def count_late_words(round_id: str) -> ResponseReturnValue:
    with services().database.writing(locks.room_of(round_id)) as db:
        round_, now = find_round(db, round_id), services().now()
        everyone = players.in_room(db, round_.room_id)
        (scoreboard,), _ = scoreboards.update(db, [(round_, everyone)], now)
        for player, words in scoreboard.late_words.items():
            for word in words:
                rounds.add_find(db, round_, player, word, now)
        _save(db, replace(round_, late_words=()))
    return "", 204


def _save(db: Connection, round_: Round) -> None:
    rounds.save(db, round_)
    rooms.announce(db, round_.room_id, to_pupils=True)
