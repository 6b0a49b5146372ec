"""How a player stands on the daily boards: their streak, and their place among the others."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import NamedTuple

from sqlalchemy import select

from webapp.game.rounds import Round
from webapp.game.seats import Seat
from webapp.store import Connection, rounds, tables
from webapp.web.services import browser, services

_MOST_COMPARED = 1000
_BARS = 10


class Field(NamedTuple):
    """The scores of everyone who has finished one day's board."""

    others: int
    beaten: int
    bars: list[int]
    """How many fell in each tenth, from 0 to `top`."""
    own_bar: int
    top: int


def today() -> date:
    """The day changes at midnight by the server's clock."""
    return date.fromtimestamp(services().now())


def next_midnight() -> float:
    return datetime.combine(today() + timedelta(days=1), time()).timestamp()


def round_on(db: Connection, day: date) -> Round | None:
    """The first go. They may have kept looking since, or brought another from a second device."""
    played = list(rounds.played_by(db, browser(), tables.rounds.c.day == day.isoformat()))
    return played[-1][0] if played else None


def streak(db: Connection) -> int:
    """Days in a row, each played on its day. It lasts until the end of today."""
    stored, players = tables.rounds.c, tables.players.c
    played = db.execute(
        select(stored.day, stored.started_at)
        .join_from(tables.players, tables.rounds, players.room_id == stored.room_id)
        .where(players.browser == browser(), stored.day.is_not(None))
    )
    days = {day for day, at in played if day == date.fromtimestamp(at).isoformat()}
    last = today() if today().isoformat() in days else today() - timedelta(days=1)
    return next(n for n in count() if (last - timedelta(days=n)).isoformat() not in days)


def field_of(db: Connection, seat: Seat) -> Field:
    stored, finds = tables.rounds.c, tables.finds.c
    is_alike = (stored.puzzle_id == seat.round.puzzle.id, stored.number == 1)
    finished = (
        select(stored.id)
        .where(*is_alike, stored.id != seat.round.id, ~rounds.is_unfinished(seat.now))
        .order_by(stored.started_at.desc())
        .limit(_MOST_COMPARED)
    )
    words: dict[str, list[str]] = {round_id: [] for round_id in db.scalars(finished)}
    for round_id, word in db.execute(
        select(finds.round_id, finds.word).where(finds.round_id.in_(words))
    ):
        words[round_id].append(word)
    scores = [*map(seat.scoreboard.points, words.values()), seat.points]
    top = max(*scores, _BARS)
    bars = [min(_BARS * score // top, _BARS - 1) for score in scores]
    beaten, heights = sum(score < seat.points for score in scores), Counter(bars)
    return Field(len(words), beaten, [heights[bar] for bar in range(_BARS)], bars[-1], top)
