"""SQLite, used so that it never blocks a gevent worker."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, exc

from webapp.store.database import PATIENCE_SECONDS, Database
from webapp.store.locks import Lock

_RETRY_SECONDS = 0.001
_POLL_SECONDS = 0.05


class Sqlite(Database):
    """It keeps its own connections. SQLAlchemy's pool let new writers overtake those waiting."""

    _driver = sqlite3

    def __init__(self, file: Path) -> None:
        self._engine = create_engine(
            URL.create("sqlite", database=str(file)),
            poolclass=NullPool,
            paramstyle="named",
            hide_parameters=True,
            connect_args={"isolation_level": None, "check_same_thread": False},
        )
        self._idle: dict[bool, list[Connection]] = {False: [], True: []}
        self._turn_to_write = threading.Lock()

    def now(self) -> float:
        return time.time()

    def wait_for_news(self) -> None:
        time.sleep(_POLL_SECONDS)

    def scrub(self) -> None:
        """The log holds old pages. If it is in use just now, they are overwritten later."""
        with (
            suppress(sqlite3.Error, exc.DBAPIError, TimeoutError),
            self._borrow(to_write=True) as db,
        ):
            db.connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        for idle in self._idle.values():
            while idle:
                idle.pop().close()

    @contextmanager
    def _borrow(self, to_write: bool) -> Iterator[Connection]:
        if to_write and not self._turn_to_write.acquire(timeout=PATIENCE_SECONDS):
            raise TimeoutError
        try:
            db = self._take(to_write)
            try:
                yield db
            finally:
                if not db.invalidated:
                    db.connection.rollback()
                    self._idle[to_write].append(db)
        finally:
            if to_write:
                self._turn_to_write.release()

    def _take(self, to_write: bool) -> Connection:
        try:
            return self._idle[to_write].pop()
        except IndexError:
            db = self._engine.connect()
        for setting in (
            "journal_mode = WAL",
            # Safe against a killed process. A power cut may lose the last few commits.
            "synchronous = NORMAL",
            "foreign_keys = ON",
            # Or a deleted class's names could still be read from the file.
            "secure_delete = ON",
            # SQLite's own wait stalls every player on this worker, so it lasts only as long as
            # a word takes to save. With none, a busy worker missed its turn for 70 ms at a time.
            f"busy_timeout = {3 if to_write else 5000}",
        ):
            db.exec_driver_sql(f"PRAGMA {setting}").close()
        return db

    def _begin(self, db: Connection, lock: Lock | None) -> None:
        """A writer locks at the start, or it might be refused its write after it has read."""
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                db.connection.cursor().execute("BEGIN IMMEDIATE" if lock else "BEGIN")
                return
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if not is_busy or time.monotonic() > give_up_at:
                    raise
                time.sleep(_RETRY_SECONDS)
