"""A challenge is someone's finished round, which a friend may play later, and compare."""

import re

from flask import url_for

from webapp.game.rounds import Round
from webapp.game.seats import Seat
from webapp.store import rounds, scoreboards, tables
from webapp.web.network import full_url
from webapp.web.services import services

_MOST_REPLIES = 20


def key_of(seat: Seat) -> str:
    return f"{seat.round.id}-{seat.player.id}"


def can_challenge(seat: Seat) -> bool:
    """A class's names stay in it, and the day's board has one go each."""
    rules = seat.round.rules
    return seat.scoreboard.is_over and rules.is_ranked and not (rules.is_marked or seat.round.day)


def challenge_link(seat: Seat) -> str | None:
    return full_url(url_for("challenge.page", key=key_of(seat))) if can_challenge(seat) else None


def find(key: str) -> Seat | None:
    if not (parts := re.fullmatch(r"([0-9a-f]+)-([0-9]{1,9})", key)):
        return None
    is_it = (tables.rounds.c.id == parts[1], tables.players.c.id == int(parts[2]))
    with services().database.reading() as db:
        seats = scoreboards.seats(db, rounds.with_players(db, *is_it, limit=1), services().now())
    return next(filter(can_challenge, seats), None)


def challenger(round_: Round) -> Seat | None:
    """None too if they have since deleted their history."""
    return find(round_.challenge) if round_.challenge else None


def rivals_of(seat: Seat) -> list[Seat]:
    """Whoever set this round, and whoever has answered it."""
    is_reply = tables.rounds.c.challenge == key_of(seat)
    with services().database.reading() as db:
        played = rounds.with_players(db, is_reply, limit=_MOST_REPLIES)
        replies = scoreboards.seats(db, played, seat.now)
    finished = [reply for reply in replies if reply.scoreboard.is_over]
    return [*filter(None, [challenger(seat.round)]), *finished]
