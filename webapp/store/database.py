"""Transactions on SQLite that never block a gevent worker."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc

_WRITE_PATIENCE = 10.0
_RETRY_PAUSE = 0.002


class StoreError(Exception):
    """The database cannot be used just now. Nothing of the failed transaction was saved."""


class Database:
    def __init__(self, file: Path) -> None:
        self._readers = _engine(file, pool_size=5, busy_seconds=5)
        # SQLite's own wait for the write lock would stall every player on this worker. So there
        # is no such wait: writers queue for one connection, and it retries cooperatively.
        self._writer = _engine(file, pool_size=1, busy_seconds=0)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A consistent view of the database."""
        with _store_errors(), self._readers.begin() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """The only writer, until the block ends. Do not sleep or use the network inside it."""
        with _store_errors(), self._writer.begin() as connection:
            _take_write_lock(connection)
            yield connection

    def close(self) -> None:
        self._readers.dispose()
        self._writer.dispose()


def _engine(file: Path, pool_size: int, busy_seconds: int) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        pool_size=pool_size,
        max_overflow=0,
        pool_timeout=_WRITE_PATIENCE,
        connect_args={"isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA journal_mode = WAL")
        # Safe against a killed process. A power cut may lose the last few commits.
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute(f"PRAGMA busy_timeout = {busy_seconds * 1000}")

    return engine


def _take_write_lock(connection: Connection) -> None:
    """Lock at the start: a transaction that reads first may be refused its write later."""
    give_up_at = time.monotonic() + _WRITE_PATIENCE
    while True:
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            return
        except exc.OperationalError as error:
            is_busy = getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            if not is_busy or time.monotonic() > give_up_at:
                raise
            time.sleep(_RETRY_PAUSE)


@contextmanager
def _store_errors() -> Iterator[None]:
    try:
        yield
    except (exc.IntegrityError, exc.ProgrammingError):
        raise  # These are faults in the code, not in the disk.
    except exc.DatabaseError as error:
        raise StoreError(str(error.orig)) from error
    except exc.TimeoutError as error:
        raise StoreError("the database is too busy") from error
