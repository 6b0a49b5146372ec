"""The lanes. Each has a process of its own, so a short task need not wait for a long one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from webapp.store import Connection, queue

Message = dict[str, Any]
Handler = Callable[..., Message | None]
_SomeHandler = TypeVar("_SomeHandler", bound=Handler)


@dataclass(eq=False)
class Lane:
    name: str
    max_queued: int
    is_awaited: bool
    """Whether requests wait for its replies. The other lanes do the timings."""
    idle_seconds: int
    """Its process then exits, and its memory is free."""
    handlers: dict[str, Handler] = field(default_factory=dict)

    def handles(self, handler: _SomeHandler) -> _SomeHandler:
        """It is called with a `Work` and the task's arguments. Queued tasks store its name."""
        self.handlers[handler.__name__] = handler
        return handler


QUICK = Lane("quick", max_queued=300, is_awaited=True, idle_seconds=15 * 60)
"""For what takes under a second, once its word list is loaded."""
SLOW = Lane("slow", max_queued=150, is_awaited=True, idle_seconds=5)
"""For what takes seconds, such as a board for each pupil, and for a rush."""
SPARE = Lane("spare", max_queued=150, is_awaited=True, idle_seconds=5)
"""For a long task that would wait behind someone else's."""
RACE = Lane("race", max_queued=2000, is_awaited=False, idle_seconds=60)
"""Timings that are made in short turns. A round's has its whole length in which to start."""
LONG_RUN = Lane("long-run", max_queued=100, is_awaited=False, idle_seconds=2)
"""Searches that cannot be split into turns, and may take an hour."""

LANES = {lane.name: lane for lane in (QUICK, SLOW, SPARE, RACE, LONG_RUN)}


def awaited_task(handler: _SomeHandler) -> _SomeHandler:
    """For work that may be short or long. `sharing.py` chooses the lane for each task."""
    return QUICK.handles(SLOW.handles(SPARE.handles(handler)))


def lanes_of(handler: Handler) -> list[Lane]:
    return [lane for lane in LANES.values() if handler.__name__ in lane.handlers]


def enqueue(
    db: Connection,
    handler: Handler,
    arguments: Message,
    turn: int = 0,
    lane: Lane | None = None,
    **columns: object,
) -> int | None:
    """Return the task's id, or None if the lane is full. Wake the lane once this is committed."""
    lane = lane or lanes_of(handler)[0]
    # Those who would wait behind a request cannot fill the lane against it.
    waiting = (
        queue.count_before(db, lane.name, turn) if lane.is_awaited else queue.count(db, lane.name)
    )
    if waiting >= lane.max_queued:
        return None
    task = {"lane": lane.name, "name": handler.__name__, "arguments": arguments, "turn": turn}
    return queue.add(db, **task, **columns)
