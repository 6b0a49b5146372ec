"""The queue of tasks. A worker holds a task on a lease, so a dead worker's task comes back.

A long task does a part of its work in each turn, and those that have had fewest turns go first.
A task that a request waits for is given its turn as it is queued.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select, tuple_

from webapp.store.tables import tasks

LEASE_SECONDS = 10.0
MAX_ATTEMPTS = 3


class Task(NamedTuple):
    id: int
    lane: str
    name: str
    puzzle_id: str
    arguments: dict[str, Any]
    turn: int
    attempts: int
    progress: float | None
    """None until it is taken up."""
    bell: int | None
    asked_at: float | None


class Awaited(NamedTuple):
    lane: str
    turn: int
    browser: str | None
    seconds: float


_COUNT = select(func.count()).where(tasks.c.lane == bindparam("lane"))
_ORDER = (tasks.c.turn, tasks.c.id)
_TASKS = select(*tasks.c[Task._fields]).where(tasks.c.reply.is_(None)).order_by(*_ORDER)
_OF_PUZZLE = _TASKS.where(tasks.c.puzzle_id == bindparam("puzzle_id"))
_PLACE = _COUNT.where(
    tasks.c.reply.is_(None), tuple_(*_ORDER) <= tuple_(bindparam("turn"), bindparam("id"))
)


def add(db: Connection, **columns: object) -> int:
    task = {"attempts": 0, "leased_until": 0, **columns}
    return int(db.scalars(tasks.insert().returning(tasks.c.id), task).one())


def count(db: Connection, lane: str) -> int:
    return db.scalars(_COUNT, {"lane": lane}).one()


def count_before(db: Connection, lane: str, turn: int) -> int:
    """Those that would go before a new task with that turn."""
    return db.scalars(_COUNT.where(tasks.c.turn <= turn), {"lane": lane}).one()


def awaited_on(db: Connection, server: str) -> list[Awaited]:
    is_unanswered = (tasks.c.server == server, tasks.c.reply.is_(None))
    rows = db.execute(select(*tasks.c[Awaited._fields]).where(*is_unanswered))
    return list(map(Awaited._make, rows))


def on_puzzle(db: Connection, puzzle_id: str, *handlers: Callable[..., object]) -> list[Task]:
    found = map(Task._make, db.execute(_OF_PUZZLE, {"puzzle_id": puzzle_id}))
    return [task for task in found if task.name in {handler.__name__ for handler in handlers}]


def awaited_by(db: Connection, browser: str) -> Task | None:
    row = db.execute(_TASKS.where(tasks.c.browser == browser).limit(1)).first()
    return Task(*row) if row else None


def place_of(db: Connection, task: Task) -> int:
    """1 for the task at the front of its lane."""
    return db.scalars(_PLACE, {"lane": task.lane, "turn": task.turn, "id": task.id}).one()


def upload_of(db: Connection, task_id: int) -> bytes | None:
    upload: bytes | None = db.scalar(select(tasks.c.upload).filter_by(id=task_id))
    return upload


def reply_to(db: Connection, task_id: int) -> dict[str, Any] | None:
    reply: dict[str, Any] | None = db.scalar(select(tasks.c.reply).filter_by(id=task_id))
    return reply


def asked_before(db: Connection, moment: float) -> Sequence[int]:
    return db.scalars(select(tasks.c.id).where(tasks.c.asked_at < moment)).all()


def neglected_lanes(db: Connection, now: float) -> Sequence[str]:
    """Those with a task that no process holds, and that no request will wake them for."""
    is_neglected = tasks.c.bell.is_(None) & (tasks.c.leased_until < now)
    return db.scalars(select(tasks.c.lane).where(is_neglected).distinct()).all()


def next_free(db: Connection, lane: str, server: str, now: float) -> Task | None:
    """An awaited task is for its own server alone, whose bell no other can ring."""
    is_free = (tasks.c.leased_until < now) & (func.coalesce(tasks.c.server, server) == server)
    row = db.execute(_TASKS.where(tasks.c.lane == lane, is_free).limit(1)).first()
    return Task(*row) if row else None


def claim(db: Connection, lane: str, server: str, now: float) -> Task | None:
    """Take the first free task. One that has outlived several workers is dropped instead."""
    while task := next_free(db, lane, server, now):
        if task.attempts < MAX_ATTEMPTS:
            # A server has one worker for a lane, so nobody else could take an awaited task.
            lease = 0 if task.bell else now + LEASE_SECONDS
            progress = task.progress if task.turn and not task.bell else 0
            update(db, task, attempts=task.attempts + 1, leased_until=lease, progress=progress)
            return task._replace(attempts=task.attempts + 1)
        remove(db, task.id)
    return None


def update(db: Connection, task: Task, **columns: object) -> bool:
    """Return False if the task has been cancelled, or claimed by another worker."""
    same = tasks.update().filter_by(id=task.id, turn=task.turn, attempts=task.attempts)
    return db.execute(same.values(**columns)).rowcount == 1


def remove(db: Connection, task_id: int) -> None:
    db.execute(tasks.delete().where(tasks.c.id == task_id))
