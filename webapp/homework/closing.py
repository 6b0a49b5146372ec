"""When homework is due, a round whose clock is not running is ended, so that its words count."""

from sqlalchemy import select

from webapp.store import locks, rounds, tables
from webapp.web.services import services

_ROUNDS, _HOMEWORK = tables.rounds.c, tables.homework.c
_LEFT_OPEN = (
    select(_ROUNDS.id)
    .join(tables.homework)
    .where(_ROUNDS.homework_id.is_not(None), _ROUNDS.ended_at.is_(None))
    .where(_ROUNDS.deadline.is_(None) | _ROUNDS.paused_at.is_not(None))
)


def end_overdue_rounds() -> None:
    database, now = services().database, services().now()
    with database.reading() as db:
        overdue = db.scalars(_LEFT_OPEN.where(_HOMEWORK.due_at <= now)).all()
    for round_id in overdue:
        with database.writing(locks.room_of(round_id)) as db:
            if round_ := rounds.get(db, round_id):
                rounds.save(db, round_.ended(now))
