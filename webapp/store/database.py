"""What the rest of the app may ask of a database, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from types import ModuleType

from sqlalchemy import Connection, exc

from webapp.store.locks import SERVER, Lock

PATIENCE_SECONDS = 10
_NOT_PERMITTED = "42501"


class StoreError(Exception):
    """The database cannot be used just now. A failed transaction saves all or nothing."""


class Database(ABC):
    _driver: ModuleType

    def reading(self) -> AbstractContextManager[Connection]:
        """A consistent view of the database."""
        return self._transaction(None)

    def writing(self, lock: Lock = SERVER) -> AbstractContextManager[Connection]:
        """The only writer with this lock. Do not sleep or wait for anything inside it."""
        return self._transaction(lock)

    @abstractmethod
    def now(self) -> float:
        """The time on which all of this database's servers agree, in seconds since the epoch."""

    @abstractmethod
    def wait_for_news(self) -> None:
        """Return once a class may have changed, and within a second or so in any case."""

    def scrub(self) -> None:  # noqa: B027 (Only SQLite's files are ours to tidy.)
        """Leave no copy of what has just been deleted, as far as that can be done at once."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _borrow(self, to_write: bool) -> AbstractContextManager[Connection]:
        """When it is given back, whatever was not committed is rolled back."""

    @abstractmethod
    def _begin(self, db: Connection, lock: Lock | None) -> None:
        """With no lock, the transaction only reads."""

    @contextmanager
    def _transaction(self, lock: Lock | None) -> Iterator[Connection]:
        driver = self._driver
        try:
            with self._borrow(to_write=lock is not None) as db:
                try:
                    self._begin(db, lock)
                    yield db
                    db.connection.commit()
                except (driver.Error, exc.DBAPIError):
                    db.invalidate()  # A read-only one stays so after the cause has been put right.
                    raise
        except (driver.Error, exc.DBAPIError) as error:
            cause = getattr(error, "orig", error)
            our_faults = (driver.IntegrityError, driver.ProgrammingError, driver.DataError)
            if isinstance(cause, our_faults) and getattr(cause, "sqlstate", "") != _NOT_PERMITTED:
                raise
            raise StoreError(str(cause).partition("\n")[0]) from error
        except (exc.TimeoutError, TimeoutError) as error:
            raise StoreError("the database is too busy") from error
