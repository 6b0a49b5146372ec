"""PostgreSQL, which several servers can share."""

import time
from contextlib import suppress
from functools import partial

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from sqlalchemy import Connection, Engine, create_engine, event, exc

from webapp.store.database import PATIENCE_SECONDS, Database, StoreError
from webapp.store.locks import Lock

_POOL_SIZE = 5
_LONGEST_WAIT_SECONDS = 1
# Every found word in a district is news. One look at the rooms then serves many.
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
        self._readers = self._engine("REPEATABLE READ")
        # A writer's every statement must see what the lock's last holder wrote.
        self._writers = self._engine("READ COMMITTED")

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
        except psycopg.Error:
            self._stop_listening()
            time.sleep(_LONGEST_WAIT_SECONDS)

    def close(self) -> None:
        self._readers.dispose()
        self._writers.dispose()
        self._stop_listening()

    def _stop_listening(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            listener.close()

    def _borrow(self, to_write: bool) -> Connection:
        return (self._writers if to_write else self._readers).connect()

    def _begin(self, db: Connection, lock: Lock | None) -> None:
        if lock:  # The transaction itself began as the connection left the pool.
            lock.statement.all(db, key=lock.key)

    def _engine(self, isolation: str) -> Engine:
        engine = create_engine(
            "postgresql+psycopg://",
            creator=self._open,
            pool_size=_POOL_SIZE,
            max_overflow=0,
            pool_timeout=PATIENCE_SECONDS,
            hide_parameters=True,
        )
        event.listen(engine, "checkout", partial(self._begin_and_ask_the_time, isolation))
        return engine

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
        connection.execute(f"SET idle_in_transaction_session_timeout = '{PATIENCE_SECONDS}s'")
        return connection

    def _begin_and_ask_the_time(
        self, isolation: str, connection: psycopg.Connection, *_pool: object
    ) -> None:
        """In one round trip, which also finds connections that a restart has broken."""
        both = f"BEGIN ISOLATION LEVEL {isolation}; SELECT date_part('epoch', clock_timestamp())"
        asked_at = time.monotonic()
        try:
            replies = connection.execute(both, prepare=False)
            replies.nextset()
            ((true_time,),) = replies
        except psycopg.Error as error:
            raise exc.InvalidatePoolError from error
        # The reading was taken at some moment of the round trip. Move only as far as that proves.
        least, most = true_time - time.monotonic(), true_time - asked_at
        self._clock_offset = min(max(self._clock_offset, least), most)


def _conninfo(url: str) -> str:
    """libpq's own messages would quote a password that spills into another part of the URL."""
    with suppress(psycopg.Error):
        given = conninfo_to_dict(url)
        if not any("@" in str(given.get(part, "")) for part in ("host", "port", "dbname")):
            return make_conninfo("", **_NETWORK_DEFAULTS | given)
    raise StoreError(_BAD_URL)
