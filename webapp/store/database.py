"""What the rest of the app may ask of a database, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import ModuleType

from sqlalchemy import Connection, exc

from webapp.store import locks
from webapp.store.locks import Lock
from webapp.store.pools import Pool
from webapp.store.prepared import plain
from webapp.store.tables import word_lists

_NOT_PERMITTED = "42501"
TRIAL_BYTES = 64 * 1024
"""More than a word can need, with its indexes. A smaller write may fit where a word did not."""

Write = Callable[[Connection], None]


class StoreError(Exception):
    """The database cannot be used just now. A failed transaction saves all or nothing."""


class OvertakenError(StoreError):
    """A writer with no lock relied on something that has since changed."""


class Database(ABC):
    _driver: ModuleType
    _readers: Pool
    _glancers: Pool
    _writers: Pool
    """Apart from the readers, so that screens are still drawn while writers wait."""

    def reading(self) -> AbstractContextManager[Connection]:
        """A consistent view of the database."""
        return self._transaction(self._readers, None)

    def glancing(self) -> AbstractContextManager[Connection]:
        """Each statement may see a later moment than the last, which saves two round trips.

        On SQLite all glances share a connection, so do not wait or glance again inside one.
        """
        return self._transaction(self._glancers, locks.NONE)

    def writing(self, lock: Lock = locks.SERVER) -> AbstractContextManager[Connection]:
        """The only writer with this lock. Do not sleep or wait for anything inside it."""
        return self._transaction(self._writers, lock)

    def write_together(self, write: Write) -> None:
        """A write with no lock, which may share its commit. It may raise `OvertakenError`.

        It must be one statement, since nothing undoes an earlier one if a later one fails.
        """
        with self.writing(locks.NONE) as db:
            write(db)

    @abstractmethod
    def now(self) -> float:
        """The time on which all of this database's servers agree, in seconds since the epoch."""

    @abstractmethod
    def wait_for_news(self) -> None:
        """Return once a class may have changed, and within a second or so in any case."""

    def check(self) -> None:
        """Raise StoreError unless it could save a word."""
        with self.writing(locks.CHECK) as db:
            self._try_writing(db)

    def scrub(self) -> None:  # noqa: B027 (Only SQLite's files are ours to tidy.)
        """Leave no copy of what has just been deleted, as far as that can be done at once."""

    def finish_scrubbing(self) -> None:  # noqa: B027
        """Try again, if the last `scrub` could not finish."""

    def close(self) -> None:
        for pool in (self._readers, self._glancers, self._writers):
            pool.close()

    def _try_writing(self, db: Connection) -> None:
        """Nobody ever sees the row, but its pages are written."""
        row = {"key": "trial", "name": "x" * TRIAL_BYTES, "size": 0, "own_letters": ""}
        db.execute(word_lists.insert(), row)
        db.execute(word_lists.delete().where(word_lists.c.key == row["key"]))

    @abstractmethod
    def _begin(self, db: Connection, to_write: bool, lock: Lock | None) -> None: ...

    @contextmanager
    def _transaction(self, pool: Pool, lock: Lock | None) -> Iterator[Connection]:
        driver = self._driver
        try:
            with pool.take() as db:
                try:
                    self._begin(db, pool is self._writers, lock)
                    yield db
                    plain(db).commit()
                except (driver.Error, exc.DBAPIError):
                    db.invalidate()  # A read-only one stays so after the cause has been put right.
                    raise
        except (driver.Error, exc.DBAPIError) as error:
            cause = getattr(error, "orig", error)
            if lock is locks.NONE and isinstance(cause, driver.IntegrityError):
                raise OvertakenError from error
            our_faults = (driver.IntegrityError, driver.ProgrammingError, driver.DataError)
            if isinstance(cause, our_faults) and getattr(cause, "sqlstate", "") != _NOT_PERMITTED:
                raise
            raise StoreError(str(cause).partition("\n")[0]) from error
        except exc.TimeoutError as error:
            raise StoreError("the database is too busy") from error
