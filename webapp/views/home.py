"""The home page, and starting a solo round or a class from it."""

import re
from collections.abc import Callable, Mapping
from zlib import crc32

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.actions import hosting, starting
from webapp.actions.starting import LeftOutError, Match
from webapp.game.computer import Level
from webapp.game.options import OptionError, RoundOptions, one_of
from webapp.game.rooms import Scoring
from webapp.views import staff
from webapp.views.options_form import options_form
from webapp.views.visitor import browser, renew_cookie, services

blueprint = Blueprint("home", __name__)

_USUAL_MATCH = Match(Level.EASY, Scoring.EVERY_WORD)


@blueprint.get("/")
def page() -> ResponseReturnValue:
    return _home_page(request.args)


@blueprint.post("/rounds")
def start() -> ResponseReturnValue:
    return _with_options(lambda options: _solo_round(options, None))


@blueprint.post("/rounds/computer")
def play_the_computer() -> ResponseReturnValue:
    return _with_options(lambda options: _solo_round(options, _match(request.form)))


@blueprint.post("/rooms")
def host() -> ResponseReturnValue:
    def console(options: RoundOptions) -> str:
        return url_for("console.page", code=hosting.open_room(services(), browser(), options))

    if not staff.may_host():
        given = {name: request.form.get(name, "") for name in RoundOptions().as_fields()}
        page = render_template("password.html", fields=given, is_wrong="password" in request.form)
        return page, 403, {"HX-Push-Url": "false"}
    return _with_options(console)


@blueprint.get("/recover/<token>")
def recover(token: str) -> ResponseReturnValue:
    code = hosting.recover(services(), token, browser())
    renew_cookie()
    return redirect(url_for("console.page", code=code), 303)


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    return "ok\n", {"Content-Type": "text/plain; charset=utf-8"}


def _with_options(set_up: Callable[[RoundOptions], str]) -> ResponseReturnValue:
    try:
        options = RoundOptions.from_fields(request.form)
        address = set_up(options)
    except OptionError as error:
        agreed = f"{error.seed}:{_digest(options)}" if isinstance(error, LeftOutError) else None
        return _home_page(request.form, error, agreed), 422, {"HX-Push-Url": "false"}
    renew_cookie()
    return redirect(address, 303)


def _solo_round(options: RoundOptions, match: Match | None) -> str:
    # A seed that was offered stands only while the options are those that it was offered for.
    offer = re.fullmatch(f"([0-9]{{1,9}}):{_digest(options)}", request.form.get("agreed", ""))
    seed = int(offer[1]) if offer and options.hide else None
    round_id = starting.start_solo_round(services(), browser(), options, seed, match)
    return url_for("play.page", round_id=round_id)


def _match(given: Mapping[str, str]) -> Match:
    level = one_of("level", given.get("level") or _USUAL_MATCH.level, list(Level))
    scoring = one_of("scoring", given.get("scoring") or _USUAL_MATCH.scoring, list(Scoring))
    return Match(Level(level), Scoring(scoring))


def _digest(options: RoundOptions) -> str:
    return str(crc32(repr(options.as_fields()).encode()))


def _home_page(
    given: Mapping[str, str], error: OptionError | None = None, agreed: str | None = None
) -> str:
    try:
        match = _match(given)
    except OptionError as problem:
        match, error = _USUAL_MATCH, error or problem
    return render_template(
        "home.html",
        match=match,
        usual_match=_USUAL_MATCH,
        levels=Level,
        agreed=agreed,
        unfinished=starting.unfinished_solo_round(services(), browser()),
        rooms=hosting.hosted_rooms(services(), browser()),
        **options_form(given, error),
    )
