"""The teacher's console. Its buttons get no reply: the change comes back on the stream."""

from collections.abc import Callable, Collection
from contextlib import suppress

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.actions import hosting, lessons, roster
from webapp.actions.errors import NotFoundError
from webapp.game.codes import tidy_code
from webapp.game.computer import Level
from webapp.game.lesson import Lesson
from webapp.game.names import MAX_LENGTH
from webapp.game.options import RoundOptions, one_of, whole_number
from webapp.game.rooms import EXTRA_SECONDS, TEAM_NAMES, Scoring
from webapp.store import StoreError
from webapp.views.lesson_context import lesson_context
from webapp.views.options_form import options_form
from webapp.views.repeats import unless_same
from webapp.views.streams import stream
from webapp.views.visitor import browser, services

blueprint = Blueprint("console", __name__)

_DONE = ("", 204)
_SWITCHES = ("locked", "generated_names", "show_leaderboard", "show_hints")
_TEAM_COUNTS = (0, *range(2, len(TEAM_NAMES) + 1))


@blueprint.get("/room/<code>/host")
def page(code: str) -> ResponseReturnValue:
    with suppress(StoreError):  # On a full disk, the teacher can still fetch the results.
        hosting.change_settings(services(), code, browser())  # A visit revives an expired code.
    lesson, now = lessons.read_as_host_with_time(services(), code, browser())
    return render_template("console.html", room=lesson.room, scene=_scene(lesson, now))


@blueprint.get("/room/<code>/host/events")
def events(code: str) -> ResponseReturnValue:
    return stream(lessons.read_as_host(services(), code, browser()), _scene)


@blueprint.post("/room/<code>/host/settings")
def settings(code: str) -> ResponseReturnValue:
    changes: dict[str, object] = {name: _is_on(name) for name in _SWITCHES if name in request.form}
    if "classic" in request.form:
        changes["scoring"] = Scoring.CLASSIC if _is_on("classic") else Scoring.EVERY_WORD
    if "computer" in request.form:
        level = one_of("computer", request.form["computer"], ["none", *Level])
        changes["computer"] = None if level == "none" else Level(level)
    hosting.change_settings(services(), code, browser(), **changes)
    return _DONE


@blueprint.post("/room/<code>/host/reveal")
def step_reveal(code: str) -> ResponseReturnValue:
    hosting.step_reveal(services(), code, browser(), 1 if _is_on("forward") else -1)
    return _DONE


@blueprint.post("/room/<code>/host/options")
def options(code: str) -> ResponseReturnValue:
    hosting.plan_next_round(services(), code, browser(), RoundOptions.from_fields(request.form))
    return _DONE


@blueprint.post("/room/<code>/host/start")
def start(code: str) -> ResponseReturnValue:
    known_warnings = request.form.get("warnings", type=int)
    number = _number("number", range(100_000))
    hosting.start_round(services(), code, browser(), number, known_warnings)
    return _DONE


@blueprint.post("/room/<code>/host/delete")
def delete(code: str) -> ResponseReturnValue:
    hosting.delete_room(services(), code, browser())
    flash(f"Class {tidy_code(code)} has been deleted, with its names, words and results.")
    return redirect(url_for("home.page"), 303)


@blueprint.post("/room/<code>/host/teams")
def teams(code: str) -> ResponseReturnValue:
    roster.set_teams(services(), code, browser(), _number("teams", _TEAM_COUNTS))
    return _DONE


@blueprint.get("/room/<code>/host/players/<int:player_id>")
def player_form(code: str, player_id: int) -> ResponseReturnValue:
    lesson = lessons.read_as_host(services(), code, browser())
    player = lesson.player(player_id)
    if player is None:
        raise NotFoundError("There is no such player in this room.")
    return render_template(
        "console/_player_form.html",
        room=lesson.room,
        player=player,
        teams=TEAM_NAMES[: lesson.room.teams],
        extras=EXTRA_SECONDS,
        max_length=MAX_LENGTH,
    )


@blueprint.post("/room/<code>/host/players/<int:player_id>")
def change_player(code: str, player_id: int) -> ResponseReturnValue:
    readers: dict[str, Callable[[], object]] = {
        "name": lambda: request.form["name"],
        "team": lambda: _number("team", range(len(TEAM_NAMES))),
        "extra_seconds": lambda: _number("extra_seconds", EXTRA_SECONDS),
        "removed": lambda: _is_on("removed"),
    }
    changes = {name: read() for name, read in readers.items() if name in request.form}
    roster.change_player(services(), code, browser(), player_id, **changes)
    return _DONE


@blueprint.post("/room/<code>/host/claims/<int:claim_id>")
def answer_claim(code: str, claim_id: int) -> ResponseReturnValue:
    roster.answer_claim(services(), code, browser(), claim_id, _is_on("allow"))
    return _DONE


@blueprint.post("/round/<round_id>/extend")
def extend(round_id: str) -> ResponseReturnValue:
    hosting.extend_round(services(), round_id, browser())
    return _DONE


@blueprint.post("/round/<round_id>/rulings")
def rule(round_id: str) -> ResponseReturnValue:
    word = request.form.get("word", "")
    hosting.rule_on_word(services(), round_id, browser(), word, _is_on("accept"))
    return _DONE


def _is_on(field: str) -> bool:
    return request.form.get(field) == "true"


def _number(field: str, allowed: Collection[int]) -> int:
    rule = f"The {field.replace('_', ' ')} must be one of those on offer"
    return whole_number(field, request.form.get(field, ""), allowed, rule)


def _scene(lesson: Lesson, now: float) -> str:
    context, options = lesson_context(lesson, now), lesson.room.next_options

    def draw_options() -> str:
        return render_template("options/_fields.html", **options_form(options.as_fields()))

    def draw_settings() -> str:
        keep_days = services().settings.keep_days
        return render_template(
            "console/_settings.html", team_counts=_TEAM_COUNTS, keep_days=keep_days, **context
        )

    return render_template(
        "console/_scene.html",
        option_fields=unless_same("options", options, draw_options),
        settings=unless_same(
            "settings", (lesson.room.settings, context["invitation"]), draw_settings
        ),
        **context,
    )
