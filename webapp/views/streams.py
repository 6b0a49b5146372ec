"""Server-sent events. Each carries a whole scene, so a screen that missed some is still right."""

from collections.abc import Callable, Iterator

from flask import Response, stream_with_context

from webapp.actions import lessons
from webapp.game.lesson import Lesson
from webapp.views.visitor import browser, services

Scene = Callable[[Lesson, float], str]


def stream(lesson: Lesson, scene: Scene, *, as_pupil: bool = False) -> Response:
    """Nothing is queued for a client that stops reading: its stream waits with one scene."""
    lessons.require_room_for_stream(services(), lesson, browser())
    moments = lessons.follow(services(), lesson.room.code, browser(), as_pupil=as_pupil)

    def events() -> Iterator[str]:
        for moment in moments:
            if moment is None:
                yield "event: heartbeat\ndata:\n\n"
            else:
                lines = scene(*moment).replace("\r", "\n").split("\n")
                yield "data: " + "\ndata: ".join(filter(None, map(str.lstrip, lines))) + "\n\n"

    # nginx would otherwise hold events back.
    headers = {"X-Accel-Buffering": "no"}
    return Response(stream_with_context(events()), mimetype="text/event-stream", headers=headers)
