"""The players in a room, and requests to take over their seats."""

from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, select

from webapp.game.names import name_key
from webapp.game.rooms import THE_CLASS, Claim, Player
from webapp.store.tables import claims, players

_IN_ROOMS = (
    select(players.c.room_id, *players.c[Player._fields])
    .where(players.c.room_id.in_(bindparam("rooms", expanding=True)))
    .order_by(players.c.id)
)
_CLAIMS = (
    select(*claims.c[Claim._fields])
    .where(claims.c.room_id == bindparam("room_id"))
    .order_by(claims.c.id)
)


def add(
    db: Connection, room_id: int, browser: str | None, name: str, team: int | None = None
) -> Player:
    player = Player(0, browser, name, team)
    values = player._asdict() | {"room_id": room_id, "name_key": name_key(name)}
    del values["id"]
    return player._replace(id=db.scalars(players.insert().returning(players.c.id), values).one())


def save(db: Connection, player: Player) -> None:
    update = players.update().where(players.c.id == player.id)
    db.execute(update, player._asdict() | {"name_key": name_key(player.name)})


def delete(db: Connection, player: Player) -> None:
    """With their finds, their tries and their rounds of homework."""
    db.execute(players.delete().where(players.c.id == player.id))


def in_room(db: Connection, room_id: int) -> list[Player]:
    return in_rooms(db, [room_id])[room_id]


def in_rooms(db: Connection, room_ids: Iterable[int]) -> dict[int, list[Player]]:
    found: dict[int, list[Player]] = {room_id: [] for room_id in room_ids}
    for room_id, key, browser, name, *rest in db.execute(_IN_ROOMS, {"rooms": list(found)}).all():
        found[room_id].append(Player(key, browser, name if browser else THE_CLASS, *rest))
    return found


def add_claim(
    db: Connection, room_id: int, player_id: int | None, browser: str, number: int
) -> None:
    """Replaces any earlier request from that browser."""
    drop_claim(db, room_id, browser)
    db.execute(
        claims.insert().values(room_id=room_id, player_id=player_id, browser=browser, number=number)
    )


def drop_claim(db: Connection, room_id: int, browser: str) -> None:
    db.execute(claims.delete().where(claims.c.room_id == room_id, claims.c.browser == browser))


def claims_in_room(db: Connection, room_id: int) -> list[Claim]:
    return list(map(Claim._make, db.execute(_CLAIMS, {"room_id": room_id})))
