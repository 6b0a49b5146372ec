"""What both the console and the projector are drawn from."""

from webapp.game.clock import Phase
from webapp.game.lesson import Lesson
from webapp.game.slides import slides
from webapp.views.invitation import invitation


def lesson_context(lesson: Lesson, now: float) -> dict[str, object]:
    scoreboard, phase = lesson.current, lesson.phase(now)
    steps = slides(scoreboard) if scoreboard and phase is Phase.OVER else []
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
