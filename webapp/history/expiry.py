"""Deleting what is old. Unless the server was told otherwise, only rooms that hold nothing go."""

import logging
import time

from sqlalchemy import ColumnElement, Connection, exists, false, select

from webapp.game.rooms import NAMED_CLASS_DAYS
from webapp.store import days
from webapp.store.tables import players, rooms, rounds
from webapp.web.services import services

_EMPTY_ROOM_DAYS = 30
_ROOMS_AT_ONCE = 5


def _count_the_day() -> None:
    with services().database.reading() as db:  # An idle server should not take the write lock.
        is_new = days.is_new(db, services().now())
    if is_new:
        with services().database.writing() as db:
            days.add(db, services().now())


def delete_old_rooms() -> None:
    database = services().database
    _count_the_day()
    with database.reading() as db:
        kinds = (_is_old_and_live(db), _is_old_and_solo(db))
    for is_old in kinds:
        while True:
            with database.reading() as db:
                old = db.scalars(select(rooms.c.id).where(is_old).limit(_ROOMS_AT_ONCE)).all()
            if not old:
                break
            with database.writing() as db:
                deleted = db.execute(rooms.delete().where(rooms.c.id.in_(old), is_old)).rowcount
            if is_old is kinds[0] and services().settings.keep_days:
                logging.warning("Deleted old classes or rooms of friends: %d", deleted)
            database.scrub()
            time.sleep(0.05)  # There may be years of them, and players come first.


def _is_old_and_live(db: Connection) -> ColumnElement[bool]:
    def is_unused_for(count: int) -> ColumnElement[bool]:
        return rooms.c.active_at < days.ago(db, count, services().now())

    has_code, is_unnamed = rooms.c.code.is_not(None), rooms.c.name == ""
    if kept := services().settings.keep_days:
        return has_code & is_unused_for(kept) & (is_unnamed | is_unused_for(NAMED_CLASS_DAYS))
    has_roster = exists().where(players.c.room_id == rooms.c.id, players.c.card != "")
    has_results = exists().where(rounds.c.room_id == rooms.c.id)
    return has_code & is_unused_for(_EMPTY_ROOM_DAYS) & is_unnamed & ~has_roster & ~has_results


def _is_old_and_solo(db: Connection) -> ColumnElement[bool]:
    if not (kept := services().settings.keep_solo_days):
        return false()
    limit = days.ago(db, kept, services().now())
    is_played_on = exists().where(rounds.c.room_id == rooms.c.id, rounds.c.started_at >= limit)
    return rooms.c.code.is_(None) & (rooms.c.active_at < limit) & ~is_played_on
