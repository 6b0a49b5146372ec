"""Where connections come from. Each is given back with nothing left uncommitted."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlalchemy import Connection, QueuePool, create_engine, exc

PATIENCE_SECONDS = 50
"""A slow answer is better than a refusal, but a proxy gives up after a minute."""


class Pool:
    """SQLAlchemy's pool, behind a turnstile."""

    def __init__(self, dialect: str, size: int, connect: Callable[[], Any], **options: Any) -> None:
        self.engine = create_engine(
            f"{dialect}://",
            creator=connect,
            poolclass=QueuePool,
            pool_size=size,
            max_overflow=0,
            pool_timeout=PATIENCE_SECONDS,
            pool_use_lifo=True,
            hide_parameters=True,
            **options,
        )
        self._turnstile = threading.Lock()

    def take(self) -> AbstractContextManager[Connection]:
        """One caller at a time waits at the pool, which would let newcomers overtake the rest.

        Without this, the longest wait under overload was three to five times as long.
        """
        self._wait_for_turn()
        try:
            return self.engine.connect()
        finally:
            self._turnstile.release()

    def close(self) -> None:
        self.engine.dispose()

    def _wait_for_turn(self) -> None:
        if not self._turnstile.acquire(timeout=PATIENCE_SECONDS):
            raise exc.TimeoutError


class PoolOfOne(Pool):
    """Its connection stays checked out between callers, which saves 9% of a word's time."""

    def __init__(self, dialect: str, connect: Callable[[], Any], **options: Any) -> None:
        super().__init__(dialect, 1, connect, **options)
        self._db: Connection | None = None

    @contextmanager
    def take(self) -> Iterator[Connection]:
        """Unless it raises, the caller must leave no transaction open."""
        self._wait_for_turn()
        try:
            self._db = self._db or self.engine.connect()
            yield self._db
        except BaseException:
            self._give_back()
            raise
        finally:
            self._turnstile.release()

    def close(self) -> None:
        if self._turnstile.acquire(blocking=False):  # Like any pool, it leaves one that is in use.
            self._give_back()
            self._turnstile.release()
        super().close()

    def _give_back(self) -> None:
        db, self._db = self._db, None
        if db:
            db.close()
