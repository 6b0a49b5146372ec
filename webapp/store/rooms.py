"""Rooms and their hosts. A class's room has a code and settings too."""

from dataclasses import asdict, fields
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from webapp.game.computer import Level
from webapp.game.options import RoundOptions
from webapp.game.rooms import Outline, Room, Scoring, Versions
from webapp.game.rounds import LAB_PREFIX
from webapp.store.prepared import Prepared
from webapp.store.tables import classes, hosts, players, rooms, rounds

_VERSIONS = ("version", "pupils_version", "finds_version")

_BY_CODE = Prepared(select(classes).where(classes.c.code == bindparam("code")))
_HOSTS = Prepared(select(hosts.c.browser).where(hosts.c.room_id == bindparam("room_id")))
_UPDATE = classes.update().where(classes.c.id == bindparam("room_id"))
_SAVE = Prepared(_UPDATE, {*classes.c.keys()} - {"id", "code", "recovery_token", *_VERSIONS})
_ANNOUNCE = Prepared(
    _UPDATE.values(
        version=classes.c.version + 1,
        pupils_version=classes.c.pupils_version + bindparam("to_pupils"),
    )
)
_ANNOUNCE_FIND = Prepared(_UPDATE.values(finds_version=classes.c.finds_version + 1))
_VERSIONS_BY_CODE = select(classes.c.code, *classes.c[_VERSIONS]).where(
    classes.c.code.in_(bindparam("codes", expanding=True))
)


def add(db: Connection, host_browser: str | None, now: float) -> int:
    insert = rooms.insert().values(created_at=now).returning(rooms.c.id)
    room_id = int(db.execute(insert).scalar_one())
    if host_browser:
        add_host(db, room_id, host_browser)
    return room_id


def drop_old_lab_rooms(db: Connection, keep: int) -> None:
    # A range, unlike LIKE, can use the index. Hex digits come before "g" in any collation.
    in_lab = select(rounds.c.room_id).where(rounds.c.id.between(LAB_PREFIX, LAB_PREFIX + "g"))
    old = in_lab.order_by(rounds.c.room_id.desc()).offset(keep)
    db.execute(rooms.delete().where(rooms.c.id.in_(old)))


def add_host(db: Connection, room_id: int, browser: str) -> None:
    if browser not in hosts_of(db, room_id):
        db.execute(hosts.insert().values(room_id=room_id, browser=browser))


def hosts_of(db: Connection, room_id: int) -> frozenset[str]:
    return frozenset(row.browser for row in _HOSTS.all(db, room_id=room_id))


def add_class(db: Connection, room: Room) -> None:
    db.execute(classes.insert().values(**_columns(room)))


def save_class(db: Connection, room: Room) -> None:
    """Leaves the versions alone: `announce` moves those."""
    _SAVE.run(db, room_id=room.id, **_columns(room))


def announce(db: Connection, room_id: int, *, to_pupils: bool) -> None:
    """Tell every worker's streams that the room has changed."""
    _ANNOUNCE.run(db, room_id=room_id, to_pupils=int(to_pupils))


def announce_find(db: Connection, room_id: int) -> None:
    _ANNOUNCE_FIND.run(db, room_id=room_id)


def versions(db: Connection, codes: list[str]) -> dict[str, Versions]:
    rows = db.execute(_VERSIONS_BY_CODE, {"codes": codes}).all()
    return {code: Versions(room, pupils, finds) for code, room, pupils, finds in rows}


def delete(db: Connection, room_id: int) -> None:
    """With its players, its rounds and their words."""
    db.execute(rooms.delete().where(rooms.c.id == room_id))


def class_unused_since(db: Connection, moment: float) -> int | None:
    room_id: int | None = db.scalar(
        select(classes.c.id).where(classes.c.active_at < moment).limit(1)
    )
    return room_id


def count_players(db: Connection, classes_used_since: float, solo_since: float) -> int:
    in_use = select(classes.c.id).where(classes.c.active_at > classes_used_since)
    recent = select(rooms.c.id).where(rooms.c.created_at > solo_since)
    counted = select(func.count(players.c.browser.distinct()))
    return db.execute(counted.where(players.c.room_id.in_(in_use.union(recent)))).scalar_one()


def by_code(db: Connection, code: str) -> Room | None:
    row = _BY_CODE.first(db, code=code)
    return _room(row) if row else None


def by_recovery_token(db: Connection, token: str) -> Room | None:
    row = db.execute(select(classes).where(classes.c.recovery_token == token)).first()
    return _room(row) if row else None


def hosted_by(db: Connection, browser: str, limit: int) -> list[Room]:
    rows = db.execute(
        select(classes)
        .join(hosts, hosts.c.room_id == classes.c.id)
        .where(hosts.c.browser == browser)
        .order_by(classes.c.active_at.desc())
        .limit(limit)
    )
    return [_room(row) for row in rows]


def _columns(room: Room) -> dict[str, Any]:
    columns = {field.name: getattr(room, field.name) for field in fields(room)}
    outline = asdict(room.outline) if room.outline else None
    return columns | {"next_options": room.next_options.as_fields(), "outline": outline}


def _room(row: Any) -> Room:
    decoded: dict[str, Any] = {
        "next_options": _options(tuple(row.next_options.items())),
        "outline": Outline(**row.outline) if row.outline else None,
        "scoring": Scoring(row.scoring),
        "computer": Level(row.computer) if row.computer else None,
    }
    return Room(**row._asdict() | decoded)


@lru_cache(maxsize=256)
def _options(stored: tuple[tuple[str, str], ...]) -> RoundOptions:
    return RoundOptions.from_fields(dict(stored))
