"""What a player is shown once a round is over."""

from dataclasses import replace

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.boards.fields import as_fields
from webapp.boards.links import board_link, lab_link, opponent_fields
from webapp.game.homework import Purpose
from webapp.game.kinds import Kind
from webapp.game.options import RoundOptions
from webapp.game.rounds import Round
from webapp.game.rules import Help, Reveal, Rules
from webapp.game.seats import Seat
from webapp.game.track import Effort
from webapp.play import challenges, chips, streaks
from webapp.play.access import ROUNDS_HOST, WATCHER, find_round, hosts
from webapp.play.answers import homework_holding
from webapp.play.bests import personal_bests
from webapp.play.sharing import share_text
from webapp.race import table
from webapp.store import Connection, homeworks, registers, rooms, rounds, scoreboards
from webapp.web.network import full_url
from webapp.web.services import browser, services

blueprint = Blueprint("reveal", __name__, url_prefix="/round/<round_id>/timings")
blueprint.add_app_template_global(lab_link)
for chips_of in (chips.marks, chips.found_chips, chips.own_chips):
    blueprint.add_app_template_global(chips_of)
blueprint.add_app_template_global(challenges.challenge_link)

_MOST_PRACTISED = 5
_LONGEST_PRACTISED = 8


def page(seat: Seat) -> str:
    round_ = seat.round
    again = RoundOptions.of(round_.puzzle, Rules() if round_.day else round_.rules).with_new_board()
    again = replace(again, allowed=(), banned=())  # Those are a teacher's.
    with services().database.reading() as db:
        facts = _FACTS.get(round_.kind, lambda *_: {})(db, seat)
        replies = challenges.replies(db, [seat]) if round_.kind.may_challenge else []
    return render_template(
        "play/reveal.html",
        seat=seat,
        replies=replies,
        bests=personal_bests(seat),
        board_link=None if round_.day else board_link(round_),
        again=as_fields(again) | opponent_fields(round_),
        practice=_practice(seat, again),
        **facts,
        **_race(round_.id, seat),
    )


def _of_daily(db: Connection, seat: Seat) -> dict[str, object]:
    is_todays = seat.round.day == streaks.today().isoformat()
    link = full_url(url_for("daily.page", day=None if is_todays else seat.round.day))
    daily = {"share": share_text(seat, link), "next_at": streaks.next_midnight()}
    return {
        "daily": daily | {"streak": streaks.streak(db), "field": streaks.field_of(db, seat)},
        "holds_answers": seat.round.reveal is Reveal.NONE and not seat.tally.is_complete,
    }


def _of_kept_looking(db: Connection, seat: Seat) -> dict[str, object]:
    first = rounds.in_lesson(db, seat.round.room_id, None)[0]
    return {"daily_seat": scoreboards.seats(db, [(first, seat.player)], seat.now)[0]}


def _of_challenge(db: Connection, seat: Seat) -> dict[str, object]:
    challenger = challenges.find(db, seat.round.challenge_key or "")
    return {"challenger_name": challenger and challenger.player.name}


def _of_homework(db: Connection, seat: Seat) -> dict[str, object]:
    holding, room = homework_holding(db, seat.round, seat.player), rooms.get(db, seat.round.room_id)
    homework = homeworks.get(db, seat.round.homework_id or "")
    facts = {"class_room": room, "is_in_class": homework and homework.purpose is Purpose.LESSON}
    return {**facts, "homework": holding, "holds_answers": bool(holding)}


_FACTS = {
    Kind.DAILY: _of_daily,
    Kind.KEPT_LOOKING: _of_kept_looking,
    Kind.CHALLENGE: _of_challenge,
    Kind.HOMEWORK: _of_homework,
}


def _practice(seat: Seat, again: RoundOptions) -> dict[str, str] | None:
    """The options for a board that hides the best of the common words that they missed."""
    missed = [
        answer.entry._replace(written=answer.first_spelling)
        for answer in sorted(seat.round.answers.in_order, key=lambda answer: not answer.hidden)
        if answer.common
        and answer.word not in seat.words
        and answer.word not in seat.round.puzzle.lexicon.rude
        and len(answer.word) <= _LONGEST_PRACTISED
    ]
    options = replace(again, hide=tuple(missed[:_MOST_PRACTISED]), help=Help.CLUES, long_word=None)
    return as_fields(options) if missed else None


@blueprint.get("")
@WATCHER
def timings(round_id: str) -> ResponseReturnValue:
    return render_template("race/_table.html", **_race(round_id))


@blueprint.post("/<strategy>/<any(run, stop):action>")
@ROUNDS_HOST
def steer_race(round_id: str, strategy: str, action: str) -> ResponseReturnValue:
    with services().database.reading() as db:
        round_ = find_round(db, round_id)
    round_.require_over(services().now())
    table.steer(round_.puzzle, strategy, action, is_host=round_.kind.is_refereed)
    return timings(round_id)


def _race(round_id: str, seat: Seat | None = None) -> dict[str, object]:
    now = services().now()
    with services().database.reading() as db:
        round_ = find_round(db, round_id)
        round_.require_over(now)
        is_host = hosts(db, round_)
        effort = _effort(db, round_, seat)
    # After a list of words it is folded away. The wall asks for the `race`, or for a `sentence`.
    form = request.args.get("as", "folded" if round_.answers.hidden else "race")
    url = url_for("reveal.timings", round_id=round_id)
    race = table.race_table(
        round_.puzzle, url, is_host, is_host and round_.kind.is_refereed, effort
    )
    return race | {"form": form if form in ("folded", "sentence") else "race"}


def _effort(db: Connection, round_: Round, seat: Seat | None) -> Effort | None:
    """A class runs as one. Anyone else runs alone."""
    now = services().now()
    if not seat and (seating := rounds.seating(db, round_.id, browser())):
        (seat,) = scoreboards.seats(db, [seating[:2]], now)
    if round_.kind.is_refereed:
        register = registers.of_lesson(db, round_.room_id, round_.lesson)
        (scoreboard,), _ = scoreboards.update(db, [(round_, register)], now)
        words = scoreboard.found_by_people
    else:
        words = seat.words if seat else frozenset()
    return Effort(len(words), round_.clock.elapsed(now), round_.kind.is_refereed) if words else None
