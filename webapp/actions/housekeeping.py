"""What each worker does unasked."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from webapp.actions import Services
from webapp.actions.strain import TICK_SECONDS
from webapp.store import StoreError, jobs, rooms

_DAY = 24 * 60 * 60
_CHORES_SECONDS = 5


def start(services: Services) -> None:
    for task in (_keep_doing_chores, _keep_measuring_strain):
        threading.Thread(target=task, args=[services], daemon=True).start()


def in_a_second(task: Callable[[], None]) -> None:
    timer = threading.Timer(1, task)
    timer.daemon = True
    timer.start()


def delete_old_classes(services: Services) -> None:
    days = services.settings.keep_days
    cutoff = services.now() - days * _DAY
    while True:
        with services.database.reading() as db:  # An idle server should not take the write lock.
            if rooms.class_unused_since(db, cutoff) is None:
                return
        with services.database.writing() as db:
            if room_id := rooms.class_unused_since(db, cutoff):
                rooms.delete(db, room_id)
        if room_id:
            logging.warning("Deleted a class that was unused for %d days (--keep-days)", days)
        services.database.scrub()
        time.sleep(0.05)  # After a holiday there may be hundreds, and players come first.


def _resume_jobs(services: Services) -> None:
    """Those whose process, worker or whole server has died."""
    with services.database.reading() as db:
        lanes = jobs.lanes_with_free_jobs(db, services.now())
    for lane in lanes:
        services.launcher.wake(lane)


def _keep_doing_chores(services: Services) -> None:
    while True:
        for chore in (delete_old_classes, _resume_jobs):
            try:
                with suppress(StoreError):
                    chore(services)
            except OSError as problem:
                logging.error("Cannot start a job process: %s", problem)
        time.sleep(_CHORES_SECONDS)


def _keep_measuring_strain(services: Services) -> None:
    while True:
        due = time.monotonic() + TICK_SECONDS
        time.sleep(TICK_SECONDS)
        services.strain.note_tick(time.monotonic() - due)
