"""Getting into a class."""

from collections.abc import Callable

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.actions import Services, joining, lessons
from webapp.actions.errors import RefusedError
from webapp.game.codes import tidy_code
from webapp.game.names import MAX_LENGTH, BadNameError
from webapp.views.visitor import browser, renew_cookie, services

blueprint = Blueprint("join", __name__, url_prefix="/join")


@blueprint.get("", strict_slashes=False)
def enter_code() -> ResponseReturnValue:
    if code := tidy_code(request.args.get("code", "")):
        return redirect(url_for(".page", code=code), 303)
    return render_template("join_code.html")


@blueprint.get("/<code>")
def page(code: str) -> ResponseReturnValue:
    lesson = lessons.read(services(), code)
    if lesson.player_at(browser()):
        return redirect(url_for("pupil.page", code=lesson.room.code), 303)
    return _form(code)


@blueprint.post("/<code>")
def join(code: str) -> ResponseReturnValue:
    return _attempt(joining.join, code)


@blueprint.post("/<code>/claim")
def claim(code: str) -> ResponseReturnValue:
    return _attempt(joining.claim_seat, code)


def _attempt(way_in: Callable[[Services, str, str, str], None], code: str) -> ResponseReturnValue:
    try:
        way_in(services(), code, browser(), request.form.get("name", ""))
    except (BadNameError, RefusedError) as problem:
        return _form(code, problem), 422, {"HX-Push-Url": "false"}
    renew_cookie()
    return redirect(url_for("pupil.page", code=tidy_code(code)), 303)


def _form(code: str, problem: Exception | None = None) -> str:
    room = lessons.read(services(), code).room
    return render_template(
        "join.html",
        room=room,
        closed=joining.why_closed(room, services().now()),
        problem=problem,
        is_taken=isinstance(problem, joining.NameTakenError),
        is_claiming=request.endpoint == "join.claim" or "returning" in request.args,
        name=request.form.get("name", "")[:MAX_LENGTH],
        max_length=MAX_LENGTH,
    )
