"""Server-sent events. Each carries a whole scene, so a screen that missed some is still right."""

import re
from collections.abc import Callable, Iterator

from flask import Response, stream_with_context

from webapp.actions import lessons
from webapp.game.lesson import Lesson
from webapp.views.visitor import services

Scene = Callable[[Lesson, float], str]


def stream(lesson: Lesson, scene: Scene, pupil_browser: str | None = None) -> Response:
    def events() -> Iterator[str]:
        for moment in lessons.follow(services(), lesson, pupil_browser):
            if moment is None:
                yield "event: heartbeat\ndata:\n\n"
            else:
                lines = re.sub(r"[\r\n]\s*", "\ndata: ", scene(*moment).strip())
                yield f"data: {lines}\n\n"

    # nginx would otherwise hold events back.
    headers = {"X-Accel-Buffering": "no"}
    return Response(stream_with_context(events()), mimetype="text/event-stream", headers=headers)
