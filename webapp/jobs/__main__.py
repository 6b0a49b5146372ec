"""One lane's process: `python -m webapp.jobs LANE`, as started by the launcher."""

import os
import sys
import threading
import time
from contextlib import suppress

from filelock import Timeout

from webapp.jobs.launcher import lane_lock
from webapp.jobs.making import Maker
from webapp.jobs.racing import Grower, Racer
from webapp.jobs.runner import JobRunner
from webapp.settings import Settings
from webapp.store import StoreError, open_database, orders
from webapp.store.jobs import Lane

_POLL_SECONDS = 0.1
# The structures take over 100 MB, so an idle server lets them go.
_IDLE_SECONDS = 15 * 60
_NICENESS = 10


def main() -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    settings, lane = Settings.from_environment(), Lane(sys.argv[1])
    _give_way_to_verdicts(is_awaited=lane in orders.MAX_QUEUED)
    with suppress(Timeout), lane_lock(settings, lane).acquire(timeout=0.5):
        database = open_database(settings.database)
        if lane in orders.MAX_QUEUED:
            with suppress(StoreError), database.writing() as db:
                orders.free_all(db, lane)
            _work(Maker(database, lane, database.now), _POLL_SECONDS / 3)  # Someone is waiting.
        else:
            runner = Grower if lane is Lane.GROWTH else Racer
            _work(runner(database, lane, settings.race_budget, database.now), _POLL_SECONDS)


def _give_way_to_verdicts(is_awaited: bool) -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    if sys.platform == "linux" and not is_awaited:
        # A worker that wakes then takes the core at once, which halves the wait for a verdict.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _work(runner: Maker | JobRunner, poll_seconds: float) -> None:
    last_job = time.monotonic()
    while time.monotonic() - last_job < _IDLE_SECONDS:
        # A job that could not be saved comes back when its lease runs out.
        with suppress(StoreError):
            while runner.do_next_job():
                last_job = time.monotonic()
        time.sleep(poll_seconds)


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main()
