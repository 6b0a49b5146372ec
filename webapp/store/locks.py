"""What a writer keeps to itself. PostgreSQL writes to many rooms at once; SQLite has one lock."""

from typing import NamedTuple
from zlib import crc32

from sqlalchemy import Column, bindparam, func, select

from webapp.game.codes import tidy_code
from webapp.store.prepared import Prepared
from webapp.store.tables import classes, rooms, rounds


class Lock(NamedTuple):
    statement: Prepared
    key: str


def _room_lock(room_id: Column[int], key: Column[str]) -> Prepared:
    found = select(room_id).where(key == bindparam("key"))
    return Prepared(select(rooms.c.id).where(rooms.c.id.in_(found)).with_for_update(key_share=True))


_BY_CODE = _room_lock(classes.c.id, classes.c.code)
_BY_ROUND = _room_lock(rounds.c.room_id, rounds.c.id)

SERVER = Lock(Prepared(select(func.pg_advisory_xact_lock(crc32(b"wordtrail")))), "")
"""For all that is not inside one room: queues, word lists, and opening or deleting rooms."""


def room(code: str) -> Lock:
    return Lock(_BY_CODE, tidy_code(code))


def room_of(round_id: str) -> Lock:
    return Lock(_BY_ROUND, round_id)
