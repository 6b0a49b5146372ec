"""The home page, and starting a round from it."""

from collections.abc import Mapping

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from solver.dealing import MIN_LENGTHS, SIZES
from webapp.actions import playing
from webapp.game.board_text import MAX_CHARACTERS
from webapp.game.options import OptionError, RoundOptions
from webapp.views.visitor import browser, renew_cookie, services

blueprint = Blueprint("home", __name__)

_LENGTHS = (5, 10, 15, 30, 45, 90, *(60 * m for m in (1, 2, 3, 4, 5, 10, 15, 20, 30, 45, 60)))


@blueprint.get("/")
def page() -> ResponseReturnValue:
    return _home_page(request.args)


@blueprint.post("/rounds")
def start() -> ResponseReturnValue:
    try:
        options = RoundOptions.from_fields(request.form)
        round_id = playing.start_solo_round(services(), browser(), options)
    except OptionError as error:
        return _home_page(request.form, error), 422, {"HX-Push-Url": "false"}
    renew_cookie()
    return redirect(url_for("play.page", round_id=round_id), 303)


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    return "ok\n", {"Content-Type": "text/plain; charset=utf-8"}


def _home_page(given: Mapping[str, str], error: OptionError | None = None) -> str:
    """Fill in each field that can be used, so that one bad field loses none of the others."""
    fields = RoundOptions().as_fields()
    for name in fields:
        try:
            fields[name] = RoundOptions.from_fields({name: given.get(name, "")}).as_fields()[name]
        except OptionError as problem:
            error = error or problem
    if error and error.field == "board":
        fields["board"] = given["board"][:MAX_CHARACTERS]
    chosen_length = [int(fields["seconds"])] if fields["seconds"].isdigit() else []
    return render_template(
        "home.html",
        fields=fields,
        error=error,
        sizes=SIZES,
        min_lengths=MIN_LENGTHS,
        lengths=sorted({*_LENGTHS, *chosen_length}),
        unfinished=playing.unfinished_round(services(), browser()),
    )
