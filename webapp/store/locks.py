"""What a writer keeps to itself. PostgreSQL writes to many rooms at once; SQLite has one lock."""

from typing import NamedTuple
from zlib import crc32

from webapp.game.codes import tidy_code


class Lock(NamedTuple):
    statement: str
    """For PostgreSQL."""
    key: str | int


_ROOM = "SELECT FROM rooms WHERE {} FOR NO KEY UPDATE"

SERVER = Lock("SELECT pg_advisory_xact_lock(%s)", crc32(b"wordtrail"))
"""For all that is not inside one room, such as claiming a task, or opening or deleting a room."""
CHECK = Lock(SERVER.statement, crc32(b"wordtrail check"))
"""For trying whether the database takes a write."""
NONE = Lock("", "")
"""Each statement stands alone. One that another writer has overtaken raises `OvertakenError`."""


def room(code: str) -> Lock:
    return Lock(_ROOM.format("code = %s"), tidy_code(code))


def room_of(round_id: str) -> Lock:
    return Lock(_ROOM.format("id = (SELECT room_id FROM rounds WHERE id = %s)"), round_id)
