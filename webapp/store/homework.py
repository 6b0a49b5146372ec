"""Homework, and the rounds that pupils have played for it."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from webapp.game.homework import Effort, Homework
from webapp.game.rooms import Player
from webapp.game.rounds import Round
from webapp.store import rounds, tables
from webapp.store.tables import homework


def add(db: Connection, task: Homework) -> None:
    db.execute(homework.insert(), vars(task))


def save(db: Connection, task: Homework) -> None:
    db.execute(homework.update().where(homework.c.id == task.id), vars(task))


def delete(db: Connection, homework_id: str) -> None:
    """With its puzzles and its rounds."""
    db.execute(tables.puzzles.delete().where(tables.puzzles.c.homework_id == homework_id))
    db.execute(homework.delete().where(homework.c.id == homework_id))


def get(db: Connection, homework_id: str) -> Homework | None:
    row = db.execute(select(homework).where(homework.c.id == homework_id)).first()
    return Homework(**row._asdict()) if row else None


def in_room(db: Connection, room_id: int) -> list[Homework]:
    """The last to be due comes first."""
    query = select(homework).where(homework.c.room_id == room_id)
    rows = db.execute(query.order_by(homework.c.due_at.desc(), homework.c.title))
    return [Homework(**row._asdict()) for row in rows]


def rounds_of(db: Connection, task: Homework, pupil_id: int | None = None) -> list[Round]:
    whose = [] if pupil_id is None else [tables.rounds.c.pupil_id == pupil_id]
    return rounds.where(db, tables.rounds.c.homework_id == task.id, *whose)


def puzzles_played(db: Connection, task: Homework) -> Sequence[str]:
    stored = tables.rounds.c
    return db.scalars(select(stored.puzzle_id).where(stored.homework_id == task.id)).all()


def efforts(
    db: Connection, tasks: Sequence[Homework], everyone: Sequence[Player], now: float
) -> list[tuple[Homework, dict[Player, Effort]]]:
    """Each homework, with how far each of those that it is for has got."""
    stored = tables.rounds.c
    whose, is_finished = (stored.homework_id, stored.pupil_id), ~rounds.is_unfinished(now)
    query = select(*whose, func.count(), func.count().filter(is_finished)).group_by(*whose)
    rows = db.execute(query.where(stored.homework_id.in_([task.id for task in tasks])))
    counts = {(key, pupil_id): (begun, finished) for key, pupil_id, begun, finished in rows}

    def effort(task: Homework, pupil: Player) -> Effort:
        return task.effort(*counts.get((task.id, pupil.id), (0, 0)))

    return [(task, {p: effort(task, p) for p in everyone if task.is_for(p)}) for task in tasks]


def efforts_of(
    db: Connection, room_id: int, pupil: Player, now: float
) -> list[tuple[Homework, Effort]]:
    found = efforts(db, in_room(db, room_id), [pupil], now)
    return [(task, by_pupil[pupil]) for task, by_pupil in found if by_pupil]
