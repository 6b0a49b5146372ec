"""Boards that are made but not yet played: a class's next ones, and the day's."""

from typing import Any

from sqlalchemy import Connection, bindparam, select

from solver.accents import Folding
from solver.board import Board
from solver.making.recipe import Difficulty
from webapp.game.answers import Answer
from webapp.game.puzzles import Lexicon, Plan, Puzzle
from webapp.store.prepared import Prepared
from webapp.store.tables import dailies, plans

_OF_ROOM = Prepared(select(plans.c.plan).where(plans.c.room_id == bindparam("room_id")))
_DROP = Prepared(plans.delete().where(plans.c.room_id == bindparam("room_id")))


def of_room(db: Connection, room_id: int) -> Plan | None:
    row = _OF_ROOM.first(db, room_id=room_id)
    return decode(row.plan) if row else None


def save_for_room(db: Connection, room_id: int, plan: Plan | None) -> None:
    _DROP.run(db, room_id=room_id)
    if plan:
        db.execute(plans.insert().values(room_id=room_id, plan=encode(plan)))


def of_day(db: Connection, day: str) -> Plan | None:
    stored = db.scalar(select(dailies.c.plan).where(dailies.c.day == day))
    return decode(stored) if stored else None


def add_for_day(db: Connection, day: str, plan: Plan) -> None:
    db.execute(dailies.insert().values(day=day, plan=encode(plan)))


def encode(plan: Plan) -> dict[str, Any]:
    """As JSON. This is stored, so a change to it needs a migration."""
    return plan._asdict() | {"puzzles": list(map(_encode_puzzle, plan.puzzles))}


def decode(stored: dict[str, Any]) -> Plan:
    return Plan(list(map(_decode_puzzle, stored["puzzles"])), stored["left_out"], stored["notes"])


def _encode_puzzle(puzzle: Puzzle) -> dict[str, Any]:
    key, size, folding = puzzle.lexicon
    return vars(puzzle) | {
        "board": {"grid": puzzle.board.grid, "ways": puzzle.board.ways},
        "lexicon": {"key": key, "size": size, "own_letters": folding.own_letters},
        "answers": [vars(answer) for answer in puzzle.answers],
    }


def _decode_puzzle(stored: dict[str, Any]) -> Puzzle:
    board, lexicon = stored["board"], stored["lexicon"]
    decoded: dict[str, Any] = {
        "board": Board(board["grid"], board["ways"]),
        "lexicon": Lexicon(lexicon["key"], lexicon["size"], Folding(lexicon["own_letters"])),
        "difficulty": Difficulty(stored["difficulty"]),
        "answers": [Answer(**a | {"path": tuple(a["path"])}) for a in stored["answers"]],
    }
    return Puzzle(**stored | decoded)
