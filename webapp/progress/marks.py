"""Every mark that a class has had. A year has too many rounds to load their puzzles and scores."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from webapp.game.puzzles import Answer
from webapp.game.spelling import Mark, Try, mark
from webapp.store import rounds, tables

_ROUNDS, _FINDS, _TRIES = tables.rounds.c, tables.finds.c, tables.tries.c
_ROUNDS_AT_ONCE = 50


class MarkedRound(NamedTuple):
    started_at: float
    words: Sequence[Answer]
    marks: Mapping[int, Sequence[Mark]]
    """For each seat, one for each word."""


def marked_rounds(db: Connection, room_id: int, now: float) -> Iterator[MarkedRound]:
    """The finished ones, oldest first."""
    columns = (*_ROUNDS["id", "started_at", "seats", "rulings"], tables.puzzles.c.hidden)
    query = select(*columns).join(tables.puzzles).order_by(_ROUNDS.started_at)
    rows = db.execute(query.where(_ROUNDS.room_id == room_id, ~rounds.is_unfinished(now))).all()
    for first in range(0, len(rows), _ROUNDS_AT_ONCE):
        some = rows[first : first + _ROUNDS_AT_ONCE]
        round_ids = [row.id for row in some if row.hidden]
        found, tried = _finds(db, round_ids), _tries(db, round_ids)
        for key, started_at, seats, rulings, hidden in some:
            words = [Answer(*answer) for answer in hidden if rulings.get(answer[0], True)]
            marks = {
                seat: [
                    mark(a, a.word in found[key, seat], tried.get((key, seat, a.word), ()))
                    for a in words
                ]
                for seat, _team in seats
            }
            yield MarkedRound(started_at, words, marks)
        time.sleep(0.001)  # Other classes' words are judged meanwhile.


def _finds(db: Connection, round_ids: list[str]) -> defaultdict[tuple[str, int], list[str]]:
    seat = (_FINDS.round_id, _FINDS.player_id)
    query = select(*seat, func.aggregate_strings(_FINDS.word, " ")).group_by(*seat)
    rows = db.execute(query.where(_FINDS.round_id.in_(round_ids))).all()
    return defaultdict(list, {(key, player): words.split() for key, player, words in rows})


def _tries(db: Connection, round_ids: list[str]) -> dict[tuple[str, int, str], list[Try]]:
    query = select(_TRIES.round_id, *_TRIES[Try._fields]).order_by(_TRIES.id)
    tried = defaultdict(list)
    for key, *attempt in db.execute(query.where(_TRIES.round_id.in_(round_ids))).all():
        tried[key, attempt[0], attempt[1]].append(Try._make(attempt))
    return tried
