"""One lane's process: `python -m webapp.tasks LANE MODULE...`, as started by the launcher."""

import gc
import os
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from importlib import import_module

import psutil
from filelock import FileLock, Timeout

from webapp.settings import Settings, read
from webapp.store import Database, StoreError, open_database
from webapp.tasks import priority
from webapp.tasks.bell import Bell
from webapp.tasks.lanes import LANES, Lane
from webapp.tasks.launcher import lane_file
from webapp.tasks.pace import remembered_pace
from webapp.tasks.worker import do_next_task

_LARGE_BYTES = 250_000_000
_LARGE_IDLE_SECONDS = 2 * 60


def main(lane_name: str, *modules_with_handlers: str) -> None:
    threading.Thread(target=_exit_with_parent, args=[_take_pipe()], daemon=True).start()
    for module in modules_with_handlers:
        import_module(module)
    settings, lane = read(Settings), LANES[lane_name]
    # At the usual 700, collecting takes most of the time that it takes to build a trie.
    gc.set_threshold(100_000)
    # A second process for the lane would only spoil the first one's timings.
    with suppress(Timeout), FileLock(lane_file(settings, lane, "lock"), timeout=0.5):
        _work(lane, settings)


def _work(lane: Lane, settings: Settings) -> None:
    # At its low priority, a lane that waited for the disk would hold the write lock for long.
    database = open_database(settings.database, waits_for_disk=False)
    bell, last_task = Bell(), time.monotonic()
    with suppress(OSError):  # On a full disk, it goes by the bell's longest wait.
        lane_file(settings, lane, "bell").write_text(str(bell.port))
    while time.monotonic() - last_task < _longest_rest(lane):
        # A task that could not be saved comes back when its lease runs out.
        with suppress(StoreError):
            while _take_turn(lane, settings, database):
                last_task = time.monotonic()
        bell.wait()


def _longest_rest(lane: Lane) -> float:
    """A process that has loaded a long list soon exits, which is the one sure way to free it."""
    is_large = psutil.Process().memory_info().rss > _LARGE_BYTES
    return min(lane.idle_seconds, _LARGE_IDLE_SECONDS) if is_large else lane.idle_seconds


def _take_turn(lane: Lane, settings: Settings, database: Database) -> bool:
    turn = partial(do_next_task, lane, settings, database, database.now)
    if lane.is_awaited:
        return turn()
    with remembered_pace(settings):
        is_crowded = priority.has_a_crowd(database, database.now())
        return turn(priority.in_spare_time if is_crowded else priority.at_once)


def _take_pipe() -> int:
    """Move the parent's pipe off standard input, and leave an empty file there.

    On Windows, whatever touches a pipe waits for a read that is under way, and numpy touches
    standard input as it loads.
    """
    pipe, nothing = os.dup(sys.stdin.fileno()), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, sys.stdin.fileno())
    os.close(nothing)
    return pipe


def _exit_with_parent(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
