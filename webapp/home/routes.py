"""The front page, and what happens when its options cannot be played."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from zlib import crc32

from flask import Blueprint, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from solver.basics.phrases import joined, say
from solver.words.languages import LANGUAGES
from webapp.boards.making import make_puzzles, new_seed
from webapp.boards.options_form import options_form, read_options
from webapp.boards.plans import Plan
from webapp.game.computer import SKILLS, Level
from webapp.game.errors import OptionError
from webapp.game.options import RoundOptions
from webapp.game.puzzles import JUNIOR
from webapp.game.rules import Scoring
from webapp.play import streaks
from webapp.store import rooms, rounds, spent_boards
from webapp.web.access import ANYONE
from webapp.web.forms import Form, choice
from webapp.web.services import browser, renew_cookie, services

blueprint = Blueprint("home", __name__)

_ROOMS_LISTED = 10
# Not the scoring, which would pass unseen from a duel to a room of friends.
_REMEMBERED = (
    *("mode", "size", "grow", "ways", "seconds", "min_length", "difficulty", "long_word"),
    "level",
)


class OpponentForm(Form):
    computer = choice(Level, default=Level.EASY, name="level")
    scoring = choice(Scoring, default=Scoring.EVERY_WORD)


class OfferError(OptionError):
    """The options can be played in part. The form sends `agreed` back if the player goes on."""

    def __init__(self, field: str, message: str, agreed: str) -> None:
        super().__init__(field, message)
        self.agreed = agreed


@blueprint.get("/")
@ANYONE
def page() -> ResponseReturnValue:
    remembered = session.get("options", {})
    return _page(
        request.args or {n: remembered[n] for n in (*_REMEMBERED, "words") if n in remembered}
    )


def start_with_options(set_up: Callable[[RoundOptions], str]) -> ResponseReturnValue:
    """Go to the address that `set_up` returns, or else show the form again with its problem."""
    try:
        # Only a console may allow a rude word, so that no link can.
        address = set_up(replace(read_options(request.form), allowed=()))
    except OptionError as error:
        return _page(request.form, error), 422, {"HX-Push-Url": "false"}
    _remember(request.form)
    renew_cookie()
    return redirect(address, 303)


def agreed_plan(options: RoundOptions) -> Plan:
    """For one round. If words were left out, the player is asked first."""
    # A seed that was offered stands only while the options are those that it was offered for.
    digest = crc32(repr(options).encode())
    agreed = options.hide and re.fullmatch(rf"(\d{{1,9}}):{digest}", request.form.get("agreed", ""))
    seed = int(agreed[1]) if agreed else new_seed()
    plan = make_puzzles(replace(options, spread=False), seed)
    if (plan.left_out or plan.notes) and not agreed:
        raise OfferError("hide", _what_was_left_out(plan, options), f"{seed}:{digest}")
    return plan


def _what_was_left_out(plan: Plan, options: RoundOptions) -> str:
    problems, words = list(plan.notes), list(plan.left_out)
    advice = [say("To go on anyway, press the same button again.")]
    if words and options.board:
        problems.insert(0, say("These are not on your board: %(words)s", words=words))
    elif words:
        problems.insert(0, say("These did not fit: %(words)s", words=words))
        advice.append(say("Or choose a larger board, or spread them over a class’s rounds."))
    return joined(". ", *problems, joined(" ", *advice))


def _remember(given: Mapping[str, str]) -> None:
    """Only from the home page's own form. A board or a list from a link is for that once."""
    if given.get("remember") and not (given.get("board") or given.get("hide")):
        chosen = {name: given[name][:20] for name in _REMEMBERED if name in given}
        is_shipped = given.get("words") in (JUNIOR, *LANGUAGES)
        session["options"] = chosen | ({"words": given["words"]} if is_shipped else {})


def _page(given: Mapping[str, str], error: OptionError | None = None) -> str:
    opponent, today = OpponentForm(given), streaks.today().isoformat()
    with services().database.reading() as db:
        now, daily = services().now(), streaks.round_on(db, today)
        friends = rooms.with_friends(db, browser(), _ROOMS_LISTED)
        own = {
            "unfinished": rounds.left_unfinished(db, browser(), now),
            "rooms": rooms.taught_at(db, browser(), _ROOMS_LISTED),
            "covered": rooms.covered_at(db, browser(), now),
            "rosters": rooms.with_pupil(db, browser(), _ROOMS_LISTED),
            "friends": [room for room in friends if not room.is_expired(now)],
            "daily_is_done": daily.is_over(now)
            if daily
            else today in spent_boards.of(db, browser()),
            "streak": streaks.streak(db),
        }
    form = options_form(given, error or opponent.problem)
    return render_template("home/page.html", opponent=opponent, skills=SKILLS, **own, **form)
