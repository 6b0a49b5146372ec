"""Rounds and their answers."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, Row, func, select

from solver.board import Board
from webapp.game.clock import RoundClock
from webapp.game.rounds import Answer, Round
from webapp.store.tables import answers, players, rounds


def add(db: Connection, round_: Round, solution: Sequence[Answer]) -> None:
    db.execute(
        rounds.insert().values(
            id=round_.id,
            room_id=round_.room_id,
            grid=round_.board.grid,
            ways=round_.board.ways,
            dealt_size=round_.board.rows if round_.dealt else None,
            min_length=round_.min_length,
            seconds=round_.seconds,
            **asdict(round_.clock),
        )
    )
    if solution:
        db.execute(answers.insert(), [{"round_id": round_.id, **vars(a)} for a in solution])


def get(db: Connection, round_id: str) -> Round | None:
    row = db.execute(select(rounds).where(rounds.c.id == round_id)).first()
    return _round(row) if row else None


def latest(db: Connection, browser: str) -> Round | None:
    row = db.execute(
        select(rounds)
        .join(players, players.c.room_id == rounds.c.room_id)
        .where(players.c.browser == browser)
        .order_by(players.c.id.desc(), rounds.c.started_at.desc())
        .limit(1)
    ).first()
    return _round(row) if row else None


def save_clock(db: Connection, round_id: str, clock: RoundClock) -> None:
    db.execute(rounds.update().where(rounds.c.id == round_id).values(**asdict(clock)))


def solution(db: Connection, round_id: str) -> list[Answer]:
    rows = db.execute(
        select(answers).where(answers.c.round_id == round_id).order_by(answers.c.word)
    )
    return [Answer(row.word, tuple(row.path), row.common) for row in rows]


def is_answer(db: Connection, round_id: str, word: str) -> bool:
    query = select(answers.c.word).where(answers.c.round_id == round_id, answers.c.word == word)
    return db.execute(query).first() is not None


def count_common(db: Connection, round_id: str) -> int:
    query = select(func.count()).where(answers.c.round_id == round_id, answers.c.common)
    return db.execute(query).scalar_one()


def _round(row: Row[Any]) -> Round:
    return Round(
        id=row.id,
        room_id=row.room_id,
        board=Board(tuple(map(tuple, row.grid)), row.ways),
        dealt=row.dealt_size is not None,
        min_length=row.min_length,
        seconds=row.seconds,
        clock=RoundClock(
            row.started_at, row.deadline, row.paused_at, row.seconds_paused, row.ended_at
        ),
    )
