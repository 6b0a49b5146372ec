"""The words that a round's board holds."""

from collections.abc import Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from webapp.game.answers import Answer
from webapp.store.prepared import Prepared
from webapp.store.tables import answers, finds

_IS_OF_ROUND = answers.c.round_id == bindparam("round_id")
_ANSWERS = select(*(answers.c[field.name] for field in fields(Answer))).where(_IS_OF_ROUND)
_ADD = Prepared(answers.insert())
_OF_ROUND = Prepared(_ANSWERS)
_BY_WORD = Prepared(_ANSWERS.where(answers.c.word == bindparam("word")))
_FOUND_BY = Prepared(
    _ANSWERS.join(
        finds, (finds.c.round_id == answers.c.round_id) & (finds.c.word == answers.c.word)
    )
    .where(finds.c.player_id == bindparam("player_id"), ~answers.c.struck)
    .order_by(finds.c.id.desc())
)
_COUNTS = Prepared(
    select(func.count().filter(answers.c.common), func.count().filter(answers.c.hidden)).where(
        _IS_OF_ROUND, ~answers.c.struck
    )
)


def add(db: Connection, round_id: str, solution: Sequence[Answer]) -> None:
    _ADD.run_for_each(db, ({"round_id": round_id, **vars(answer)} for answer in solution))


def save(db: Connection, round_id: str, answer: Answer) -> None:
    same = answers.delete().where(_IS_OF_ROUND, answers.c.word == answer.word)
    db.execute(same, {"round_id": round_id})
    add(db, round_id, [answer])


def of_round(db: Connection, round_id: str) -> list[Answer]:
    rows = _OF_ROUND.all(db, round_id=round_id)
    return sorted(map(_answer, rows), key=attrgetter("word"))  # Databases differ on accents.


def get(db: Connection, round_id: str, word: str) -> Answer | None:
    row = _BY_WORD.first(db, round_id=round_id, word=word)
    return _answer(row) if row else None


def found_by(db: Connection, round_id: str, player_id: int) -> list[Answer]:
    """Newest first."""
    return list(map(_answer, _FOUND_BY.all(db, round_id=round_id, player_id=player_id)))


def count_common_and_hidden(db: Connection, round_id: str) -> tuple[int, int]:
    common, hidden = _COUNTS.first(db, round_id=round_id)
    return common, hidden


def _answer(row: tuple[Any, ...]) -> Answer:
    word, path, *rest = row
    return Answer(word, tuple(path), *rest)
