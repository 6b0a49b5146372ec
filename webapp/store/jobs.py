"""The queue of slow work. A runner holds a job on a lease, so a dead runner's job comes back."""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from webapp.store.prepared import Prepared
from webapp.store.tables import jobs

LEASE_SECONDS = 10.0
MAX_ATTEMPTS = 3


class Lane(StrEnum):
    """Each lane has its own process, so that a run of minutes holds up nobody's race."""

    RACE = "race"
    FULL_RUN = "full-run"
    GROWTH = "growth"
    # These take orders: boards from other word lists, work that takes seconds, and the lab's.
    DEAL = "deal"
    FIT = "fit"
    LAB = "lab"


MAX_QUEUED = {Lane.RACE: 1000, Lane.FULL_RUN: 10, Lane.GROWTH: 10}


class Job(NamedTuple):
    id: int
    lane: Lane
    round_id: str
    strategy: str | None
    attempts: int
    progress: float | None


_COLUMNS = [jobs.c[name] for name in Job._fields]
_ADD = Prepared(jobs.insert(), ["lane", "round_id", "strategy", "attempts", "leased_until"])
_COUNT = Prepared(select(func.count()).where(jobs.c.lane == bindparam("lane")))


def add(db: Connection, lane: Lane, round_id: str, strategy: str | None = None) -> bool:
    """Return False if the lane is full."""
    if count(db, lane) >= MAX_QUEUED[lane]:
        return False
    _ADD.run(db, lane=lane.value, round_id=round_id, strategy=strategy, attempts=0, leased_until=0)
    return True


def count(db: Connection, lane: Lane) -> int:
    return int(_COUNT.first(db, lane=lane.value)[0])


def lanes_with_free_jobs(db: Connection, now: float) -> set[Lane]:
    return set(map(Lane, db.scalars(select(jobs.c.lane).where(jobs.c.leased_until < now))))


def of_round(db: Connection, round_id: str) -> list[Job]:
    rows = db.execute(select(*_COLUMNS).where(jobs.c.round_id == round_id))
    return [Job(*row)._replace(lane=Lane(row.lane)) for row in rows]


def next_free(db: Connection, lane: Lane, now: float) -> Job | None:
    row = db.execute(
        select(*_COLUMNS)
        .where(jobs.c.lane == lane, jobs.c.leased_until < now)
        .order_by(jobs.c.id)
        .limit(1)
    ).first()
    return Job(*row)._replace(lane=lane) if row else None


def claim(db: Connection, lane: Lane, now: float) -> Job | None:
    """Take the oldest free job. One that has outlived several runners is dropped instead."""
    while job := next_free(db, lane, now):
        if job.attempts >= MAX_ATTEMPTS:
            remove(db, job.id)
            continue
        lease = {"attempts": job.attempts + 1, "leased_until": now + LEASE_SECONDS}
        db.execute(jobs.update().where(jobs.c.id == job.id).values(**lease, progress=0))
        return job._replace(attempts=job.attempts + 1)
    return None


def renew(db: Connection, job: Job, progress: float, now: float) -> bool:
    """Return False if the job has been cancelled, or claimed by another runner."""
    update = jobs.update().where(jobs.c.id == job.id, jobs.c.attempts == job.attempts)
    renewed = db.execute(update.values(progress=progress, leased_until=now + LEASE_SECONDS))
    return renewed.rowcount == 1


def remove(db: Connection, job_id: int) -> None:
    db.execute(jobs.delete().where(jobs.c.id == job_id))
