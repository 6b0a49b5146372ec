"""A round from its seats: the screen, guesses and hints."""

from dataclasses import replace
from math import inf

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.game.clock import Phase
from webapp.game.rooms import Player
from webapp.game.rounds import Round, Verdict
from webapp.game.scoreboard import Scoreboard, Seat
from webapp.play import reveal
from webapp.play.access import NO_ROUND, refereed
from webapp.store import Connection, locks, players, rooms, rounds, scoreboards
from webapp.store.closing import close_round
from webapp.web.rate_limits import WRONG_WORDS
from webapp.web.services import browser, services

blueprint = Blueprint("play", __name__, url_prefix="/round/<round_id>")

_MAX_GUESS_ID = 40
# Words that the dictionary lacks are kept, up to this many, in case the referee accepts them.
_MAX_KEPT_FOR_RULING = 200


@blueprint.post("/guesses")
def guess(round_id: str) -> ResponseReturnValue:
    WRONG_WORDS.require(browser())
    with services().database.writing(locks.room_of(round_id)) as db:
        seat, word, verdict = _judge(db, *_seated(db, round_id))
    if verdict not in (Verdict.ACCEPTED, Verdict.HELD_UP, Verdict.PAUSED):
        WRONG_WORDS.spend(browser())
    reply = render_template(
        "play/_verdict.html",
        seat=seat,
        word=word,
        verdict=verdict,
        repeats_word=word not in services().vocabulary.rude,
        shows_score=verdict is Verdict.ACCEPTED,
    )
    # A program whose word someone else's pause overtook may send it again.
    is_held = verdict is Verdict.PAUSED and not seat.round.rules.players_pause
    return reply, {"Retry-After": "1"} if is_held else {}


@blueprint.post("/called-out")
def call_out(round_id: str) -> ResponseReturnValue:
    """The word is not repeated, since the teacher's screen may be the one on the wall."""
    with services().database.writing(locks.room_of(round_id)) as db:
        round_ = refereed(db, round_id)
        the_class = next(p for p in players.in_room(db, round_.room_id) if p.browser is None)
        seat, word, verdict = _judge(db, round_, the_class)
    return render_template("play/_verdict.html", seat=seat, word=word, verdict=verdict)


def _seated(db: Connection, round_id: str) -> tuple[Round, Player]:
    round_, player = rounds.with_player(db, round_id, browser())
    if not (round_ and player):
        is_public = round_ and round_.rules.public
        abort(404, "You have no seat in this round." if is_public else NO_ROUND)
    return round_, player


def _judge(db: Connection, round_: Round, player: Player) -> tuple[Seat, str, Verdict]:
    """A request that is sent again with the same `guess_id` gets the same verdict."""
    word, now = round_.puzzle.tidy(request.form.get("word", "")), services().now()
    guess_id = "".join(filter(str.isalnum, request.form.get("guess_id", "")))[:_MAX_GUESS_ID]
    earlier = rounds.finds_of(db, round_, player)
    phase, is_late = _phase_when_typed(round_, player, now)
    verdict = round_.judge(word, phase, word in earlier)
    awaits_ruling = (
        verdict is Verdict.NOT_IN_DICTIONARY
        and round_.rules.refereed
        and not is_late
        and word not in earlier
        and word not in services().vocabulary.rude
        and len(earlier) < _MAX_KEPT_FOR_RULING
    )
    if verdict is Verdict.ACCEPTED and is_late and round_.rules.refereed:
        verdict = Verdict.HELD_UP
        rounds.save(db, round_.with_late_word(player, word))
        rooms.announce(db, round_.room_id, to_pupils=True)
    elif verdict is Verdict.ACCEPTED or awaits_ruling:
        rounds.add_find(db, round_, player, word, guess_id or None, now)
        earlier[word] = guess_id
    elif word in round_.answers and earlier.get(word) == guess_id:
        verdict = Verdict.ACCEPTED
    scoreboard = Scoreboard.of(round_, [player], {player.id: list(reversed(earlier))}, now)
    return Seat(scoreboard, player, now), word, verdict


def _phase_when_typed(round_: Round, player: Player, now: float) -> tuple[Phase, bool]:
    """Also whether the word has arrived after the end. `typed_at` is in seconds from the start."""
    phase = round_.clock.phase(now, player.extra_seconds)
    typed_at = request.form.get("typed_at", inf, type=float)
    if phase is Phase.PAUSED and typed_at < inf:  # The page had not heard of the pause.
        return Phase.PLAYING, False
    has_ended = phase in (Phase.WAITING, Phase.OVER)
    if has_ended and round_.clock.had_time_at(typed_at, player.extra_seconds):
        return Phase.PLAYING, True
    return phase, has_ended


@blueprint.get("/finds")
def finds(round_id: str) -> ResponseReturnValue:
    return render_template("play/_finds_update.html", seat=_look(round_id))


@blueprint.get("")
def page(round_id: str) -> ResponseReturnValue:
    return _screen(_look(round_id))


@blueprint.get("/clock")
def clock(round_id: str) -> ResponseReturnValue:
    """The true time for a page that shows the right phase, and a new screen for any other."""
    seat = _look(round_id)
    if request.args.get("showing") == seat.phase:
        return render_template("play/_clock_update.html", seat=seat)
    return _screen(seat)


@blueprint.post("/hints")
def hints(round_id: str) -> ResponseReturnValue:
    show = request.form.get("show") != "false"
    with services().database.writing(locks.room_of(round_id)) as db:
        round_, _ = _seated(db, round_id)
        if not round_.rules.players_take_hints:
            abort(403)
        if round_.clock.phase(services().now()) is Phase.PLAYING and (show or round_.hints):
            rounds.save(db, replace(round_, hints=show))
    return render_template("play/_hints_update.html", seat=_look(round_id))


def _look(round_id: str, *, may_close: bool = True) -> Seat:
    database, now = services().database, services().now()
    with database.reading() as db:
        round_, player = _seated(db, round_id)
        if not (may_close and round_.clock.awaits_closing(now)):
            return scoreboards.seats(db, [(round_, player)], now)[0]
    close_round(database, round_id, now)
    return _look(round_id, may_close=False)


def _screen(seat: Seat) -> str:
    if seat.phase is Phase.OVER:
        return reveal.page(seat)
    return render_template("play/page.html", seat=seat)
