"""The screen on the wall. Anyone may watch it, and in the host's browser it has controls."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.actions import lessons
from webapp.game.lesson import Lesson
from webapp.views.lesson_context import lesson_context
from webapp.views.streams import stream
from webapp.views.visitor import browser, services

blueprint = Blueprint("projector", __name__, url_prefix="/room/<code>/projector")


@blueprint.get("")
def page(code: str) -> ResponseReturnValue:
    lesson, now = lessons.read_with_time(services(), code)
    return render_template("projector.html", room=lesson.room, scene=_scene(lesson, now))


@blueprint.get("/events")
def events(code: str) -> ResponseReturnValue:
    return stream(lessons.read(services(), code), _scene)


def _scene(lesson: Lesson, now: float) -> str:
    is_host = browser() in lesson.hosts
    return render_template("projector/_scene.html", is_host=is_host, **lesson_context(lesson, now))
