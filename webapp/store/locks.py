"""What a writer keeps to itself. PostgreSQL writes to many rooms at once; SQLite has one lock."""

from typing import NamedTuple
from zlib import crc32

from sqlalchemy import bindparam, func, select

from webapp.game.codes import tidy_code
from webapp.store.prepared import Prepared
from webapp.store.tables import rooms, rounds


class Lock(NamedTuple):
    statement: Prepared
    key: str


_ROOM = select(rooms.c.id).with_for_update(key_share=True)
_ROOM_OF_ROUND = select(rounds.c.room_id).where(rounds.c.id == bindparam("key"))
_BY_CODE = Prepared(_ROOM.where(rooms.c.code == bindparam("key")))
_BY_ROUND = Prepared(_ROOM.where(rooms.c.id.in_(_ROOM_OF_ROUND)))

SERVER = Lock(Prepared(select(func.pg_advisory_xact_lock(crc32(b"wordtrail")))), "")
"""For all that is not inside one room, such as claiming a task, or opening or deleting a room."""


def room(code: str) -> Lock:
    return Lock(_BY_CODE, tidy_code(code))


def room_of(round_id: str) -> Lock:
    return Lock(_BY_ROUND, round_id)
