"""Starts a lane's process from a web worker, when there is work and no such process."""

import os
import subprocess
import sys
import threading
from pathlib import Path
from zlib import crc32

from filelock import BaseFileLock, FileLock, Timeout

from webapp.settings import Settings
from webapp.store.jobs import Lane

_IMPORT_ROOT = Path(__file__).resolve().parents[2]


def lane_lock(settings: Settings, lane: Lane) -> BaseFileLock:
    """Held by a lane's process for life. A second one would only spoil the first one's timings."""
    database = crc32((settings.database_url or "").encode())  # Several may share a data folder.
    return FileLock(settings.data_dir / f"{lane}-{database:x}.lock")


class Launcher:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._children: dict[Lane, subprocess.Popen[bytes]] = {}
        self._waking = threading.Lock()

    def wake(self, lane: Lane) -> None:
        with self._waking:
            child = self._children.get(lane)
            if (child is None or child.poll() is not None) and not self._runs_elsewhere(lane):
                self._children[lane] = self._start(lane)

    def _start(self, lane: Lane) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [sys.executable, "-m", "webapp.jobs", lane],
            cwd=_IMPORT_ROOT,
            env=os.environ | self._settings.as_environment(),
            # The child exits when this pipe closes, which it does however this process dies.
            stdin=subprocess.PIPE,
            # Keeps a terminal's Ctrl-C from reaching it as a traceback. A new session would too,
            # but Linux shares the CPU out by session first, which would undo its low priority.
            process_group=0 if sys.platform != "win32" else None,
        )

    def _runs_elsewhere(self, lane: Lane) -> bool:
        try:
            with lane_lock(self._settings, lane).acquire(blocking=False):
                return False
        except Timeout:
            return True
