"""Starting a round in a room of one's own."""

import re
from dataclasses import replace
from zlib import crc32

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from webapp.boards.dealing import Plan
from webapp.boards.making import make_puzzles, new_seed
from webapp.boards.options import RoundOptions
from webapp.game.errors import OptionError
from webapp.game.rules import SOLO, Rules
from webapp.home.routes import OfferError, OpponentForm, start_with_options
from webapp.play.starting import open_room, start_round
from webapp.race.tasks import RACE
from webapp.store import puzzles
from webapp.web.admission import admit_a_game
from webapp.web.rate_limits import BOARDS
from webapp.web.services import services

blueprint = Blueprint("solo", __name__, url_prefix="/rounds")


@blueprint.post("")
@BOARDS.applies
def start() -> ResponseReturnValue:
    return start_with_options(lambda options: _start(options, SOLO))


@blueprint.post("/computer")
@BOARDS.applies
def play_the_computer() -> ResponseReturnValue:
    return start_with_options(
        lambda options: _start(options, replace(SOLO, **OpponentForm.read(request.form).data))
    )


def _start(options: RoundOptions, rules: Rules) -> str:
    rules = replace(rules, **options.rules)
    if rules.computer and not rules.suits_the_computer:
        raise OptionError("mode", "The computer plays only Timed and Tiles. Choose one of those.")
    admit_a_game()
    # A seed that was offered stands only while the options are those that it was offered for.
    digest = crc32(repr(options.as_fields()).encode())
    agreed = options.hide and re.fullmatch(rf"(\d{{1,9}}):{digest}", request.form.get("agreed", ""))
    seed = int(agreed[1]) if agreed else new_seed()
    plan = make_puzzles(replace(options, spread=False), seed)
    if (plan.left_out or plan.notes) and not agreed:
        raise OfferError("hide", _what_was_left_out(plan, options), f"{seed}:{digest}")
    with services().database.writing() as db:
        room = open_room(db, rules)
        puzzles.add(db, plan.puzzles[0], room.id, room.active_at)
        round_ = start_round(db, room, 1, plan.puzzles[0])
    services().launcher.wake(RACE)
    return url_for("play.page", round_id=round_.id)


def _what_was_left_out(plan: Plan, options: RoundOptions) -> str:
    problems, advice = list(plan.notes), "To go on anyway, press Play."
    if plan.left_out and options.board:
        problems.insert(0, f"These are not on your board: {', '.join(plan.left_out)}")
    elif plan.left_out:
        problems.insert(0, f"These did not fit: {', '.join(plan.left_out)}")
        advice += " Or choose a larger board, or spread them over a class’s rounds."
    return f"{'. '.join(problems)}. {advice}"
