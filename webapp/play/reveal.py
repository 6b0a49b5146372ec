"""What a player is shown once a round is over."""

from collections.abc import Iterable

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.boards.links import board_link, lab_link, opponent_fields
from webapp.boards.options import RoundOptions
from webapp.game.puzzles import Answer
from webapp.game.scoreboard import Seat
from webapp.play.access import hosted, watched
from webapp.play.bests import personal_bests
from webapp.play.sharing import share_text
from webapp.race import table
from webapp.web.fragments import draw_once
from webapp.web.network import pupils_url
from webapp.web.services import services

blueprint = Blueprint("reveal", __name__, url_prefix="/round/<round_id>/timings")
blueprint.add_app_template_global(lab_link)


def page(seat: Seat) -> str:
    round_, share = seat.round, None
    if round_.day:
        server = pupils_url(services().settings) or request.host_url.rstrip("/")
        share = share_text(seat, server + url_for("daily.page"))
    again = RoundOptions.of(round_.puzzle, round_.rules).with_new_board()
    return render_template(
        "play/reveal.html",
        seat=seat,
        bests=personal_bests(seat),
        board_link=board_link(round_),
        again=again.as_fields() | opponent_fields(round_),
        share=share,
        **_race(round_.id),
    )


@blueprint.app_template_global()
def word_chips(answers: Iterable[Answer], seat: Seat | None, shown: Answer | None = None) -> Markup:
    """There is no seat where nobody played."""

    def chip(answer: Answer) -> str:
        is_found = answer.word in seat.words if seat else None
        earned = seat.scoreboard.worth[answer.word] if seat and is_found else None
        return draw_once("play/_word.html", "chip", answer, is_found, earned, answer is shown)

    return Markup("".join(map(chip, answers)))


@blueprint.get("")
def timings(round_id: str) -> ResponseReturnValue:
    return render_template("race/_table.html", **_race(round_id))


@blueprint.post("/<strategy>/<any(run, stop):action>")
def steer_race(round_id: str, strategy: str, action: str) -> ResponseReturnValue:
    with services().database.reading() as db:
        round_ = hosted(db, round_id)
    round_.require_over(services().now())
    table.steer(round_.puzzle, strategy, action)
    return timings(round_id)


def _race(round_id: str) -> dict[str, object]:
    with services().database.reading() as db:
        round_, is_host = watched(db, round_id)
    round_.require_over(services().now())
    url = url_for("reveal.timings", round_id=round_id)
    return table.race_table(round_.puzzle, url, can_run=is_host)
