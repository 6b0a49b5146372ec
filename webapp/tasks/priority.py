"""Slow work gives way to verdicts."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from operator import call

from webapp.store import Database, registers
from webapp.tasks.lanes import Lane

_AWAITED_NICENESS, _TIMINGS_NICENESS = 3, 10
CROWD = 100
_LATELY = 15 * 60

Runner = Callable[[Callable[[], None]], None]
"""Calls a function at the process's own priority, and waits for it."""
Job = Callable[[Runner], None]
"""Slow work. It hands whatever takes the write lock to the runner."""


def lower(process_id: int, lane: Lane) -> None:
    """Its parent does this, since a lane's imports take seconds, just as a round begins."""
    if sys.platform != "win32":
        with suppress(OSError):
            nicer = _AWAITED_NICENESS if lane.is_awaited else _TIMINGS_NICENESS
            os.setpriority(os.PRIO_PROCESS, process_id, os.getpriority(os.PRIO_PROCESS, 0) + nicer)


def at_once(job: Job) -> None:
    job(call)


def in_spare_time(job: Job) -> None:
    """Run it only while a core has nothing else to do. That halves a crowd's wait for verdicts.

    It gets a thread of its own, because there is no way back to an ordinary priority. That thread
    must never write: on a busy computer it would hold the lock, and every verdict, for seconds.
    """
    with ThreadPoolExecutor(1) as usual, ThreadPoolExecutor(1, initializer=_become_idle) as idle:
        usual.submit(lambda: None)  # Start it from here, since a thread has its starter's priority.
        idle.submit(job, lambda step: usual.submit(step).result()).result()


def has_a_crowd(database: Database, now: float) -> bool:
    """With none, work must not wait for spare time: a busy computer may never have any."""
    with database.reading() as db:
        return registers.count_in_rounds(db, now - _LATELY, now) >= CROWD


def _become_idle() -> None:
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
