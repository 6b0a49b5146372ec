"""The home page, and starting a solo round or a class from it."""

from collections.abc import Callable, Mapping

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.actions import hosting, playing
from webapp.game.options import OptionError, RoundOptions
from webapp.views.options_form import options_form
from webapp.views.visitor import browser, renew_cookie, services

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def page() -> ResponseReturnValue:
    return _home_page(request.args)


@blueprint.post("/rounds")
def start() -> ResponseReturnValue:
    def solo_round(options: RoundOptions) -> str:
        round_id = playing.start_solo_round(services(), browser(), options)
        return url_for("play.page", round_id=round_id)

    return _with_options(solo_round)


@blueprint.post("/rooms")
def host() -> ResponseReturnValue:
    def console(options: RoundOptions) -> str:
        return url_for("console.page", code=hosting.open_room(services(), browser(), options))

    return _with_options(console)


@blueprint.get("/recover/<token>")
def recover(token: str) -> ResponseReturnValue:
    code = hosting.recover(services(), token, browser())
    return redirect(url_for("console.page", code=code), 303)


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    return "ok\n", {"Content-Type": "text/plain; charset=utf-8"}


def _with_options(set_up: Callable[[RoundOptions], str]) -> ResponseReturnValue:
    try:
        address = set_up(RoundOptions.from_fields(request.form))
    except OptionError as error:
        return _home_page(request.form, error), 422, {"HX-Push-Url": "false"}
    renew_cookie()
    return redirect(address, 303)


def _home_page(given: Mapping[str, str], error: OptionError | None = None) -> str:
    return render_template(
        "home.html",
        unfinished=playing.unfinished_solo_round(services(), browser()),
        rooms=hosting.hosted_rooms(services(), browser()),
        **options_form(given, error),
    )
