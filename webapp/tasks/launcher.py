"""The queue as a web worker sees it: waking a lane's process, and waiting for its reply."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from zlib import crc32

from filelock import FileLock, Timeout

from solver.basics.phrases import say, unpacked
from webapp.game.errors import OptionError, RefusedError
from webapp.settings import Settings
from webapp.store import Database, queue
from webapp.tasks import priority, sharing
from webapp.tasks.bell import Bell, ring
from webapp.tasks.lanes import LANES, Handler, Lane, Message, enqueue, lanes_of

PATIENCE_SECONDS = 45
_BUSY = say("The server is busy. Try again in a minute.")
# With this, glibc returns large blocks once they are freed: 14 MB of a race's process.
_THRIFTY = {"MALLOC_MMAP_THRESHOLD_": str(128 * 1024)}
_IMPORT_ROOT = Path(__file__).resolve().parents[2]


def lane_file(settings: Settings, lane: Lane, kind: str) -> Path:
    """A lane's process holds its `lock` for life, and writes the port of its `bell`."""
    database = crc32((settings.database_url or "").encode())  # Several may share a data folder.
    return settings.data_dir / f"{lane.name}-{database:x}.{kind}"


class Launcher:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        now: Callable[[], float],
        browser: Callable[[], str | None] = lambda: None,
    ) -> None:
        self._settings = settings
        self._database = database
        self._now = now
        self._browser = browser
        self._children: dict[Lane, subprocess.Popen[bytes]] = {}
        self._waking = threading.Lock()

    def ask(
        self, handler: Handler, seconds: float, upload: bytes | None = None, **arguments: object
    ) -> Message:
        """Queue a task and return its reply. Meanwhile the worker serves other requests.

        `seconds` is a rough estimate of its length, by which it gets its turn.
        """
        give_up_at, reply, browser = time.monotonic() + PATIENCE_SECONDS, None, self._browser()
        server, lanes = self._settings.server_name, lanes_of(handler)
        awake = list(filter(self._is_awake, lanes))
        if upload:  # Its readers hold 30 MB, so of the lanes that are free, one that soon exits.
            lanes, awake = sorted(lanes, key=lambda lane: lane.idle_seconds), []
        with closing(Bell()) as bell:
            waiter = {"server": server, "bell": bell.port, "upload": upload, "seconds": seconds}
            waiter |= {"browser": browser, "asked_at": self._now()}
            with self._database.writing() as db:
                asker = sharing.Asker.at(db, browser or "", self._now())
                queued = queue.awaited_on(db, server)
                lane, turn = sharing.place(asker, seconds, lanes, queued, awake)
                task_id = enqueue(db, handler, arguments, turn, lane, **waiter)
            if task_id is None:
                raise RefusedError(_BUSY)
            while reply is None and time.monotonic() < give_up_at:
                self.wake(lane)  # Each time, in case its process has died.
                bell.wait()
                with self._database.reading() as db:
                    reply = queue.reply_to(db, task_id)
        with self._database.writing() as db:
            queue.remove(db, task_id)
        if reply is None:
            raise RefusedError(_BUSY)
        if "error" in reply:
            raise OptionError(reply["field"], unpacked(reply["error"]))
        return reply

    def is_awaited(self) -> bool:
        """Whether any request to this server is waiting for a task."""
        with self._database.glancing() as db:
            return bool(queue.awaited_on(db, self._settings.server_name))

    def wake(self, lane: Lane) -> None:
        with self._waking:
            if self._is_awake(lane):
                with suppress(OSError, ValueError):  # It is starting, and will look by itself.
                    ring(int(lane_file(self._settings, lane, "bell").read_text()))
            else:
                self._children[lane] = self._start(lane)
                priority.lower(self._children[lane].pid, lane)

    def resume(self) -> None:
        """Take up tasks whose process has died, and drop those whose request has."""
        with self._database.reading() as db:
            abandoned = queue.asked_before(db, self._now() - 2 * PATIENCE_SECONDS)
            lanes = queue.neglected_lanes(db, self._now())
        for task_id in abandoned:
            with self._database.writing() as db:
                queue.remove(db, task_id)
        for name in lanes:
            self.wake(LANES[name])

    def _start(self, lane: Lane) -> "subprocess.Popen[bytes]":
        modules = {handler.__module__ for handler in lane.handlers.values()}
        return subprocess.Popen(
            [sys.executable, "-m", "webapp.tasks", lane.name, *modules],
            cwd=_IMPORT_ROOT,
            env=_THRIFTY | os.environ | self._settings.as_environment(),
            # The child exits when this pipe closes, which it does however this process dies.
            stdin=subprocess.PIPE,
            # Keeps a terminal's Ctrl-C from reaching it as a traceback. A new session would too,
            # but Linux shares the CPU out by session first, which would undo its low priority.
            process_group=0 if sys.platform != "win32" else None,
        )

    def _is_awake(self, lane: Lane) -> bool:
        if (child := self._children.get(lane)) and child.poll() is None:
            return True
        try:  # Another worker may have started it.
            with FileLock(lane_file(self._settings, lane, "lock"), blocking=False):
                return False
        except Timeout:
            return True
