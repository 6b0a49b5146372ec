"""SQLite, used so that it never blocks a gevent worker."""

import sqlite3
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, exc

from webapp.store import locks
from webapp.store.database import Database, OvertakenError, Write
from webapp.store.locks import Lock
from webapp.store.pools import PATIENCE_SECONDS, Pool, PoolOfOne
from webapp.store.prepared import plain

_READERS = 100
_RETRY_SECONDS = 0.001
_POLL_SECONDS = 0.05


@dataclass
class _Group:
    """Writes that share a commit. The first writer holds `in_progress` until it is made."""

    writes: list[Write] = field(default_factory=list)
    errors: list[BaseException | None] = field(default_factory=list)
    in_progress: threading.Lock = field(default_factory=threading.Lock)


class Sqlite(Database):
    _driver = sqlite3

    def __init__(self, file: Path, waits_for_disk: bool = True) -> None:
        connect = partial(_connect, file, waits_for_disk)
        self._readers = Pool("sqlite", _READERS, partial(connect, 5000), paramstyle="named")
        self._glancers = PoolOfOne("sqlite", partial(connect, 5000), paramstyle="named")
        # SQLite's own wait stalls every player on this worker, so it lasts only as long as
        # a word takes to save. With none, a busy worker missed its turn for 70 ms at a time.
        self._writers = PoolOfOne("sqlite", partial(connect, 3), paramstyle="named")
        self._waiting = _Group()
        self._joining = threading.Lock()
        self._is_scrubbed = True

    def now(self) -> float:
        return time.time()

    def wait_for_news(self) -> None:
        time.sleep(_POLL_SECONDS)

    def write_together(self, write: Write) -> None:
        """Waiting for the disk stalls a whole worker, so those who wait at once share a commit."""
        with self._joining:
            group, place = self._waiting, len(self._waiting.writes)
            group.writes.append(write)
            if place == 0:
                group.in_progress.acquire()
        if place == 0:
            self._commit(group)
        with group.in_progress:  # Wait for the commit.
            if error := group.errors[place]:
                raise error

    def scrub(self) -> None:
        """The log holds old pages, and cannot be emptied while anyone is reading it."""
        self._is_scrubbed = False
        with suppress(sqlite3.Error, exc.DBAPIError, exc.TimeoutError), self._writers.take() as db:
            ((is_busy, *_),) = plain(db).execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            self._is_scrubbed = not is_busy

    def finish_scrubbing(self) -> None:
        if not self._is_scrubbed:
            self.scrub()

    def _commit(self, group: _Group) -> None:
        try:
            time.sleep(0)  # Requests that have already arrived may join.
            with self.writing(locks.NONE) as db:
                self._close_to_others(group)
                group.errors = [_try_alone(db, write) for write in group.writes]
        except BaseException as failure:
            self._close_to_others(group)
            group.errors = [failure] * len(group.writes)
        finally:
            group.in_progress.release()

    def _close_to_others(self, group: _Group) -> None:
        with self._joining:
            if self._waiting is group:
                self._waiting = _Group()

    def _begin(self, db: Connection, to_write: bool, lock: Lock | None) -> None:
        """A writer locks at the start, or it might be refused its write after it has read."""
        if lock is locks.NONE and not to_write:
            return
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                plain(db).execute("BEGIN IMMEDIATE" if to_write else "BEGIN")
                return
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if not is_busy or time.monotonic() > give_up_at:
                    raise
                time.sleep(_RETRY_SECONDS)


def _try_alone(db: Connection, write: Write) -> OvertakenError | None:
    """SQLite undoes a statement that breaks a constraint, and the rest of its group stand."""
    try:
        write(db)
    except (OvertakenError, sqlite3.IntegrityError, exc.IntegrityError):
        return OvertakenError()
    return None


def _connect(file: Path, waits_for_disk: bool, busy_ms: int) -> sqlite3.Connection:
    db = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
    for setting in (
        "journal_mode = WAL",
        f"synchronous = {'FULL' if waits_for_disk else 'NORMAL'}",
        "fullfsync = ON",  # On a Mac, nothing less empties the disk's own cache.
        "foreign_keys = ON",
        # Or a deleted class's names could still be read from the file.
        "secure_delete = ON",
        f"busy_timeout = {busy_ms}",
    ):
        db.execute(f"PRAGMA {setting}").close()
    return db
