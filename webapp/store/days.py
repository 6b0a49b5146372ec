"""The days on which the server has run. Ages go by these, because the clock may be wrong."""

from sqlalchemy import Connection, select

from webapp.game.rooms import DAY
from webapp.store.tables import days

_LATEST_FIRST = select(days.c.began_at).order_by(days.c.id.desc())


def is_new(db: Connection, now: float) -> bool:
    """A jump of the clock, of any length and either way, counts as one day."""
    latest = db.scalar(_LATEST_FIRST.limit(1))
    return latest is None or abs(now - latest) >= DAY


def add(db: Connection, now: float) -> None:
    if is_new(db, now):
        db.execute(days.insert().values(began_at=now))


def ago(db: Connection, count: int, now: float) -> float:
    """What was last used before this has been unused for so many days, whatever the clock said."""
    began = db.scalars(_LATEST_FIRST.limit(count + 1)).all()
    return min(*began, now - count * DAY) if len(began) > count else 0
