"""Wrong codes and card numbers, counted for all of a server's workers and across restarts."""

from math import ceil
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from webapp.store.tables import misses

_FORGIVEN_AT = select(misses.c.forgiven_at).where(misses.c.counter == bindparam("counter"))


class Allowance(NamedTuple):
    counter: str
    at_once: int
    seconds_each: float
    """After which a miss is forgiven."""

    def owed(self, db: Connection, now: float) -> int:
        """The misses that are not forgiven yet."""
        return ceil(self._seconds_owed(db, now) / self.seconds_each)

    def is_used_up(self, db: Connection, now: float) -> bool:
        return self.owed(db, now) >= self.at_once

    def spend(self, db: Connection, now: float) -> None:
        """This needs the server's lock."""
        forgiven_at = now + self._seconds_owed(db, now) + self.seconds_each
        self.forgive(db)
        db.execute(misses.insert().values(counter=self.counter, forgiven_at=forgiven_at))

    def forgive(self, db: Connection) -> None:
        db.execute(misses.delete().where(misses.c.counter == self.counter))

    def _seconds_owed(self, db: Connection, now: float) -> float:
        owed = max(0, (db.scalar(_FORGIVEN_AT, {"counter": self.counter}) or 0) - now)
        # Far more than can be run up was counted by a clock that was ahead.
        return owed if owed < 10 * self.at_once * self.seconds_each else 0
