"""The screen on the wall. Anyone may watch it, and in the host's browser it has controls."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.classroom.invitation import invitation
from webapp.classroom.slides import slides
from webapp.game.lesson import Lesson
from webapp.live import lessons
from webapp.live.streams import stream
from webapp.web.services import browser

blueprint = Blueprint("projector", __name__, url_prefix="/room/<code>/projector")


@blueprint.get("")
def page(code: str) -> ResponseReturnValue:
    lesson, now = lessons.read(code)
    return render_template("classroom/projector.html", room=lesson.room, scene=_scene(lesson, now))


@blueprint.get("/events")
def events(code: str) -> ResponseReturnValue:
    return stream(*lessons.read(code), _scene)


def lesson_context(lesson: Lesson, now: float) -> dict[str, object]:
    """The console is drawn from this too."""
    scoreboard, phase = lesson.current, lesson.phase(now)
    steps = slides(scoreboard) if scoreboard and phase == "over" else []
    return {
        "lesson": lesson,
        "room": lesson.room,
        "invitation": invitation(lesson.room.code),
        "now": now,
        "phase": phase or "lobby",
        "scoreboard": scoreboard,
        "round": scoreboard.round if scoreboard else None,
        "slides": steps,
        "step": min(lesson.room.reveal_step, len(steps) - 1),
    }


def _scene(lesson: Lesson, now: float) -> str:
    context = lesson_context(lesson, now) | {"is_host": browser() in lesson.hosts}
    return render_template("classroom/projector/_scene.html", **context)
