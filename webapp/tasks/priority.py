"""Slow work gives way to verdicts."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sqlalchemy import func, select

from webapp.store import Database, rounds, tables

_NICENESS = 10
CROWD = 100
_LATELY = 15 * 60


def lower(process_id: int) -> None:
    """Its parent does this, since a lane's imports take seconds, just as a round begins."""
    if sys.platform != "win32":
        with suppress(OSError):
            niceness = os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS
            os.setpriority(os.PRIO_PROCESS, process_id, niceness)


def in_spare_time(turn: Callable[[], bool]) -> bool:
    """Run it only while a core has nothing else to do. That halves a crowd's wait for verdicts.

    It gets a thread of its own, because there is no way back to an ordinary priority.
    """
    with ThreadPoolExecutor(1, initializer=_become_idle) as thread:
        return thread.submit(turn).result()


def has_a_crowd(database: Database, now: float) -> bool:
    """With none, work must not wait for spare time: a busy computer may never have any."""
    lately = select(tables.rooms.c.id).where(tables.rooms.c.active_at > now - _LATELY)
    playing = select(tables.rounds.c.room_id).where(
        tables.rounds.c.room_id.in_(lately), rounds.is_unfinished(now)
    )
    players = tables.players.c
    count = select(func.count()).where(players.room_id.in_(playing), ~players.away)
    with database.reading() as db:
        return db.scalars(count).one() >= CROWD


def _become_idle() -> None:
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
