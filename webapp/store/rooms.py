"""Rooms and who is in them."""

from sqlalchemy import Connection, select

from webapp.store.tables import players, rooms


def add_room(db: Connection, host_browser: str, now: float) -> int:
    insert = rooms.insert().values(host_browser=host_browser, created_at=now)
    return int(db.execute(insert.returning(rooms.c.id)).scalar_one())


def add_player(db: Connection, room_id: int, browser: str) -> None:
    db.execute(players.insert().values(room_id=room_id, browser=browser))


def player_id(db: Connection, room_id: int, browser: str) -> int | None:
    query = select(players.c.id).where(players.c.room_id == room_id, players.c.browser == browser)
    return db.execute(query).scalar()
