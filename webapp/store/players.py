"""The players in a room, and requests to take over their seats."""

from dataclasses import asdict, fields

from sqlalchemy import Connection, bindparam, select

from webapp.game.names import name_key
from webapp.game.rooms import Claim, Player
from webapp.store.prepared import Prepared
from webapp.store.tables import claims, players

_PLAYERS = (
    select(*(players.c[field.name] for field in fields(Player)))
    .where(players.c.room_id == bindparam("room_id"))
    .order_by(players.c.id)
)
_IN_ROOM = Prepared(_PLAYERS)
_AT_BROWSER = Prepared(_PLAYERS.where(players.c.browser == bindparam("browser")))
_CLAIMS = Prepared(
    select(*(claims.c[field.name] for field in fields(Claim)))
    .where(claims.c.room_id == bindparam("room_id"))
    .order_by(claims.c.id)
)


def add(
    db: Connection,
    room_id: int,
    browser: str | None,
    name: str,
    team: int | None = None,
    first_round: int = 1,
) -> None:
    values = asdict(Player(0, browser, name, team, first_round=first_round))
    del values["id"]
    db.execute(players.insert().values(room_id=room_id, name_key=name_key(name), **values))


def save(db: Connection, player: Player) -> None:
    update = players.update().where(players.c.id == player.id)
    db.execute(update.values(**asdict(player), name_key=name_key(player.name)))


def at(db: Connection, room_id: int, browser: str) -> Player | None:
    row = _AT_BROWSER.first(db, room_id=room_id, browser=browser)
    return Player(*row) if row else None


def the_class(db: Connection, room_id: int) -> Player | None:
    """The player who has the called-out words. A solo room has none."""
    row = db.execute(_PLAYERS.where(players.c.browser.is_(None)), {"room_id": room_id}).first()
    return Player(*row) if row else None


def in_room(db: Connection, room_id: int) -> list[Player]:
    return [Player(*row) for row in _IN_ROOM.all(db, room_id=room_id)]


def add_claim(db: Connection, room_id: int, player_id: int, browser: str, number: int) -> None:
    """Replaces any earlier request from that browser."""
    drop_claim(db, room_id, browser)
    db.execute(
        claims.insert().values(room_id=room_id, player_id=player_id, browser=browser, number=number)
    )


def drop_claim(db: Connection, room_id: int, browser: str) -> None:
    db.execute(claims.delete().where(claims.c.room_id == room_id, claims.c.browser == browser))


def claims_in_room(db: Connection, room_id: int) -> list[Claim]:
    return [Claim(*row) for row in _CLAIMS.all(db, room_id=room_id)]
