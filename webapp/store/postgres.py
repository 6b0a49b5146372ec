"""PostgreSQL, which several servers can share."""

import time
from contextlib import suppress
from functools import partial

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from sqlalchemy import Connection, event, exc, func, select

from webapp.store import locks
from webapp.store.database import TRIAL_BYTES, Database, StoreError
from webapp.store.locks import Lock
from webapp.store.pools import PATIENCE_SECONDS, Pool
from webapp.store.prepared import plain

_POOL_SIZE = 5
_LONGEST_WAIT_SECONDS = 1
_FROZEN_SECONDS = 10
_SMALLEST_ROW_BYTES = 32
# In a rush, one look at the rooms then serves many changes.
_GATHERING_SECONDS = 0.05
# A cut cable would otherwise go unnoticed for a quarter of an hour.
_NETWORK_DEFAULTS = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 10}
_BAD_URL = (
    "its URL cannot be read. Check any options after the ?, "
    "and in a password write % as %25, / as %2F and @ as %40"
)


class Postgres(Database):
    _driver = psycopg

    def __init__(self, url: str) -> None:
        conninfo = _conninfo(url)
        self._connect = partial(psycopg.connect, conninfo, autocommit=True, client_encoding="utf8")
        self._clock_offset = time.time() - time.monotonic()
        self._listener: psycopg.Connection | None = None
        self._readers = self._glancers = Pool("postgresql+psycopg", _POOL_SIZE, self._open)
        self._writers = Pool("postgresql+psycopg", _POOL_SIZE, self._open)
        for pool in (self._readers, self._writers):
            event.listen(pool.engine, "checkout", _require_alive)

    def now(self) -> float:
        return time.monotonic() + self._clock_offset

    def wait_for_news(self) -> None:
        """A trigger on `rooms` sends the notices."""
        try:
            if (listener := self._listener) is None:
                self._listener = listener = self._connect()
                listener.execute("LISTEN wordtrail")
                return  # Anything may have changed before that.
            time.sleep(_GATHERING_SECONDS)
            if not list(listener.notifies(timeout=0)):
                list(listener.notifies(timeout=_LONGEST_WAIT_SECONDS, stop_after=1))
        except (psycopg.Error, OSError):
            self._stop_listening()
            time.sleep(_LONGEST_WAIT_SECONDS)

    def close(self) -> None:
        super().close()
        self._stop_listening()

    def _stop_listening(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            listener.close()

    def _try_writing(self, db: Connection) -> None:
        """A row may go in an old one's space even on a full disk. A new table needs new space."""
        super()._try_writing(db)
        if db.scalar(select(func.has_database_privilege(func.current_database(), "TEMPORARY"))):
            rows = f"SELECT generate_series(1, {TRIAL_BYTES // _SMALLEST_ROW_BYTES})"
            db.exec_driver_sql(f"CREATE TEMPORARY TABLE trial ON COMMIT DROP AS {rows}")

    def _begin(self, db: Connection, to_write: bool, lock: Lock | None) -> None:
        """One round trip begins the transaction, asks the time and takes the lock."""
        if lock is locks.NONE:
            return
        # A writer's every statement must see what the lock's last holder wrote.
        isolation = "READ COMMITTED" if to_write else "REPEATABLE READ"
        begin = f"BEGIN ISOLATION LEVEL {isolation}; SELECT date_part('epoch', clock_timestamp());"
        asked_at, replies = time.monotonic(), psycopg.ClientCursor(plain(db))
        replies.execute(begin + (lock.statement if lock else ""), lock and [lock.key])
        replies.nextset()
        ((true_time,),) = replies
        # The reading was taken at some moment of the round trip. Move only as far as that proves.
        least, most = true_time - time.monotonic(), true_time - asked_at
        self._clock_offset = min(max(self._clock_offset, least), most)

    def _open(self) -> psycopg.Connection:
        try:
            connection = self._connect()
        except psycopg.ProgrammingError:
            raise StoreError(_BAD_URL) from None
        encoding = connection.info.parameter_status("server_encoding")
        if encoding not in ("UTF8", "SQL_ASCII"):
            connection.close()
            raise StoreError(f"its encoding is {encoding}, which cannot hold every pupil's name")
        connection.execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'")
        # A server that has frozen or vanished must not keep a room locked.
        connection.execute(f"SET idle_in_transaction_session_timeout = '{_FROZEN_SECONDS}s'")
        return connection


def _require_alive(connection: psycopg.Connection, *_pool_entries: object) -> None:
    """With no round trip. A database that has restarted left a farewell, and then hung up."""
    try:
        for _ in range(2):
            connection.pgconn.consume_input()
    except psycopg.Error:
        raise exc.DisconnectionError from None


def _conninfo(url: str) -> str:
    """libpq's own messages would quote a password that spills into another part of the URL."""
    with suppress(psycopg.Error):
        given = conninfo_to_dict(url)
        if not any("@" in str(given.get(part, "")) for part in ("host", "port", "dbname")):
            return make_conninfo("", **_NETWORK_DEFAULTS | given)
    raise StoreError(_BAD_URL)
