"""The queue of slow work that a request waits for. Like a job, an order is held on a lease."""

from secrets import token_hex
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from webapp.store.jobs import Lane
from webapp.store.tables import orders

MAX_QUEUED = {Lane.DEAL: 100, Lane.FIT: 10, Lane.LAB: 100}
PATIENCE_SECONDS = 45
_LEASE_SECONDS = 20

Message = dict[str, Any]


class Order(NamedTuple):
    id: str
    request: Message
    upload: bytes | None


def add(
    db: Connection, lane: Lane, request: Message, upload: bytes | None, now: float
) -> str | None:
    """Return the order's id, or None if the lane is full."""
    # Whoever placed these was stopped before it could withdraw them.
    db.execute(orders.delete().where(orders.c.placed_at < now - 2 * PATIENCE_SECONDS))
    if (
        db.execute(select(func.count()).where(orders.c.lane == lane)).scalar_one()
        >= MAX_QUEUED[lane]
    ):
        return None
    order = Order(token_hex(8), request, upload)
    db.execute(orders.insert().values(**order._asdict(), lane=lane, placed_at=now, leased_until=0))
    return order.id


def next_free(db: Connection, lane: Lane, now: float) -> str | None:
    free = (orders.c.lane == lane, orders.c.leased_until < now, orders.c.reply.is_(None))
    found: str | None = db.scalar(select(orders.c.id).where(*free).order_by(orders.c.placed_at))
    return found


def claim(db: Connection, lane: Lane, now: float) -> Order | None:
    update = orders.update().where(orders.c.id == next_free(db, lane, now))
    leased = update.values(leased_until=now + _LEASE_SECONDS)
    row = db.execute(leased.returning(orders.c.id, orders.c.request, orders.c.upload)).first()
    return Order(*row) if row else None


def free_all(db: Connection, lane: Lane) -> None:
    """For a lane's new process, whose forerunner may have died in the middle of an order.

    An order that another server is working on may then be filled twice, with the same result.
    """
    db.execute(orders.update().where(orders.c.lane == lane).values(leased_until=0))


def save_reply(db: Connection, order_id: str, reply: Message) -> None:
    db.execute(orders.update().where(orders.c.id == order_id).values(reply=reply, upload=None))


def reply_to(db: Connection, order_id: str) -> Message | None:
    reply: Message | None = db.scalar(select(orders.c.reply).where(orders.c.id == order_id))
    return reply


def remove(db: Connection, order_id: str) -> None:
    db.execute(orders.delete().where(orders.c.id == order_id))
