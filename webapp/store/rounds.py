"""Rounds."""

from dataclasses import asdict, fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, bindparam, select

from solver.accents import Folding
from solver.board import Board
from solver.making.recipe import Difficulty
from webapp.game.clock import RoundClock
from webapp.game.computer import Level, Opponent
from webapp.game.puzzles import Lexicon
from webapp.game.rooms import Lineup, Scoring
from webapp.game.rounds import Round
from webapp.store.prepared import Prepared
from webapp.store.tables import classes, hosts, players, rounds

_CLOCK = [field.name for field in fields(RoundClock)]
_ROUNDS = select(rounds, classes.c.code).outerjoin(classes, classes.c.id == rounds.c.room_id)
_ADD = Prepared(rounds.insert(), {*rounds.c.keys()} - {"lineup", "hints"})
_BY_ID = Prepared(_ROUNDS.where(rounds.c.id == bindparam("id")))
_IN_ROOM = Prepared(
    _ROUNDS.where(rounds.c.room_id == bindparam("room_id")).order_by(rounds.c.number)
)
_OF_BROWSER = _ROUNDS.join(players, players.c.room_id == rounds.c.room_id).where(
    players.c.browser == bindparam("browser")
)
_AS_A_PUPIL = Prepared(
    _OF_BROWSER.where(
        classes.c.code.is_not(None),
        rounds.c.room_id.not_in(
            select(hosts.c.room_id).where(hosts.c.browser == bindparam("browser"))
        ),
        rounds.c.started_at >= bindparam("since"),
        rounds.c.ended_at.is_(None),
    )
)
_SAVE_CLOCK = Prepared(rounds.update().where(rounds.c.id == bindparam("round_id")), _CLOCK)

_clock_of = attrgetter(*_CLOCK)
# A board works out which cells touch, once, and each guess that is traced needs that.
_board = lru_cache(maxsize=1024)(Board)


def add(db: Connection, round_: Round) -> None:
    _ADD.run(
        db,
        id=round_.id,
        room_id=round_.room_id,
        number=round_.number,
        grid=round_.board.grid,
        ways=round_.board.ways,
        dealt_size=round_.board.rows if round_.dealt else None,
        min_length=round_.min_length,
        seconds=round_.seconds,
        scoring=round_.scoring,
        word_list=round_.lexicon.key,
        word_count=round_.lexicon.size,
        own_letters=round_.lexicon.folding.own_letters,
        difficulty=round_.difficulty,
        long_word=round_.long_word,
        day=round_.day,
        opponent=asdict(round_.opponent) if round_.opponent else None,
        **vars(round_.clock),
    )


def get(db: Connection, round_id: str) -> Round | None:
    row = _BY_ID.first(db, id=round_id)
    return _round(row) if row else None


def in_room(db: Connection, room_id: int) -> list[Round]:
    return [_round(row) for row in _IN_ROOM.all(db, room_id=room_id)]


def latest_solo(db: Connection, browser: str) -> Round | None:
    query = _OF_BROWSER.where(classes.c.code.is_(None)).order_by(players.c.id.desc()).limit(1)
    row = db.execute(query, {"browser": browser}).first()
    return _round(row) if row else None


def played_by(db: Connection, browser: str, limit: int) -> list[tuple[Round, int]]:
    """Newest first, each with the browser's player id."""
    query = (
        _OF_BROWSER.add_columns(players.c.id.label("player_id"))
        .where(~players.c.removed, players.c.first_round <= rounds.c.number)
        .order_by(rounds.c.started_at.desc())
        .limit(limit)
    )
    return [(_round(row), row.player_id) for row in db.execute(query, {"browser": browser})]


def daily_of(db: Connection, browser: str, day: str) -> Round | None:
    row = db.execute(_OF_BROWSER.where(rounds.c.day == day), {"browser": browser}).first()
    return _round(row) if row else None


def as_a_pupil(db: Connection, browser: str, started_since: float) -> list[Round]:
    """Recent unclosed rounds of the classes that a browser has joined, and does not host."""
    return list(map(_round, _AS_A_PUPIL.all(db, browser=browser, since=started_since)))


def save_clock(db: Connection, round_id: str, clock: RoundClock) -> None:
    _SAVE_CLOCK.run(db, round_id=round_id, **vars(clock))


def save_hints(db: Connection, round_id: str, show: bool) -> None:
    db.execute(rounds.update().where(rounds.c.id == round_id).values(hints=show))


def save_lineup(db: Connection, round_id: str, lineup: Lineup) -> None:
    stored = {"teams": lineup.teams, "team_of": list(lineup.team_of.items())}
    db.execute(rounds.update().where(rounds.c.id == round_id).values(lineup=stored))


def _lineup(stored: dict[str, Any] | None) -> Lineup | None:
    return Lineup(stored["teams"], dict(stored["team_of"])) if stored else None


def _opponent(stored: dict[str, Any] | None) -> Opponent | None:
    return Opponent(Level(stored["level"]), stored["words"], stored["seconds"]) if stored else None


def _round(row: Any) -> Round:
    return Round(
        id=row.id,
        room_id=row.room_id,
        board=_board(tuple(map(tuple, row.grid)), row.ways),
        dealt=row.dealt_size is not None,
        min_length=row.min_length,
        lexicon=Lexicon(row.word_list, row.word_count, Folding(row.own_letters)),
        difficulty=Difficulty(row.difficulty),
        long_word=row.long_word,
        seconds=row.seconds,
        clock=RoundClock(*_clock_of(row)),
        number=row.number,
        scoring=Scoring(row.scoring),
        room_code=row.code,
        lineup=_lineup(row.lineup),
        day=row.day,
        opponent=_opponent(row.opponent),
        hints=row.hints,
    )
