"""When homework is due, a round whose clock is not running is ended, so that its words count."""

from dataclasses import replace

from sqlalchemy import select

from webapp.store import locks, rounds, tables
from webapp.web.services import services

_ROUNDS, _HOMEWORK = tables.rounds.c, tables.homework.c
_NOT_RUNNING = (
    select(_ROUNDS.id)
    .join(tables.homework)
    .where(_ROUNDS.deadline.is_(None) | _ROUNDS.paused_at.is_not(None))
)
_LEFT_OPEN = _NOT_RUNNING.where(_ROUNDS.homework_id.is_not(None), _ROUNDS.ended_at.is_(None))
_CLOCKS_DIFFER_BY = 60


def end_overdue_rounds() -> None:
    database, now = services().database, services().now()
    with database.reading() as db:
        overdue = db.scalars(_LEFT_OPEN.where(_HOMEWORK.due_at <= now)).all()
    for round_id in overdue:
        with database.writing(locks.room_of(round_id)) as db:
            if round_ := rounds.get(db, round_id):
                rounds.save(db, round_.ended(now))


def reopen_rounds_ended_too_soon() -> None:
    """A clock that was ahead ended them, for homework that is not due even now."""
    database, soon = services().database, services().now() + _CLOCKS_DIFFER_BY
    not_due = select(_HOMEWORK.id).where(_HOMEWORK.due_at > soon).correlate(None)
    is_too_soon = (_ROUNDS.homework_id.in_(not_due), _ROUNDS.ended_at >= _HOMEWORK.due_at)
    with database.reading() as db:
        ended = db.scalars(_NOT_RUNNING.where(*is_too_soon)).all()
    for round_id in ended:
        with database.writing(locks.room_of(round_id)) as db:
            if round_ := rounds.get(db, round_id):
                rounds.save(db, replace(round_, clock=replace(round_.clock, ended_at=None)))
