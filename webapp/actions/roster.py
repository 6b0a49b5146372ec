"""The teacher's say over who plays, and how."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from webapp.actions import Services
from webapp.actions.errors import NotFoundError, RefusedError
from webapp.actions.hosting import as_host
from webapp.game.clock import Phase
from webapp.game.names import clean_name, name_key
from webapp.game.rooms import Lineup, Player, Room, draw_teams, overtime, smallest_team
from webapp.store import Connection, players, rooms, rounds


def change_player(
    services: Services, code: str, browser: str, player_id: int, **changes: Any
) -> None:
    """Set any of a pupil's `name`, `team`, `extra_seconds` and `removed`."""
    with as_host(services, code, browser, to_pupils=True) as (db, room):
        everyone = players.in_room(db, room.id)
        _settle_past_teams(db, room, everyone, services.now())
        player = replace(_pupil(everyone, player_id), **changes)
        others = [other for other in everyone if other.id != player_id]
        if "name" in changes:
            # The teacher is trusted with a real name that the filter would refuse.
            player = replace(player, name=clean_name(player.name, rude=None))
            if name_key(player.name) in {name_key(other.name) for other in others}:
                raise RefusedError("Another player has that name. Add an initial.")
        if player.team not in range(room.teams):
            player = replace(player, team=smallest_team(others, room.teams))
        players.save(db, player)
        _wait_for_extra_time(db, room.id, [player, *others], services.now())


def set_teams(services: Services, code: str, browser: str, teams: int) -> None:
    with as_host(services, code, browser, to_pupils=True) as (db, room):
        rooms.save_class(db, replace(room, teams=teams))
        everyone = players.in_room(db, room.id)
        _settle_past_teams(db, room, everyone, services.now())
        drawn = draw_teams(everyone, teams, services.rng)
        for player in everyone:
            players.save(db, replace(player, team=drawn[player.id]))


def answer_claim(services: Services, code: str, browser: str, claim_id: int, allow: bool) -> None:
    with as_host(services, code, browser, to_pupils=True) as (db, room):
        for claim in players.claims_in_room(db, room.id):
            if claim.id == claim_id:
                players.drop_claim(db, room.id, claim.browser)
                if allow:
                    player = _pupil(players.in_room(db, room.id), claim.player_id)
                    players.save(db, replace(player, browser=claim.browser))


def _pupil(everyone: Sequence[Player], player_id: int) -> Player:
    for player in everyone:
        if player.id == player_id and player.browser:
            return player
    raise NotFoundError("There is no such player in this room.")


def _settle_past_teams(db: Connection, room: Room, everyone: Sequence[Player], now: float) -> None:
    """Called before teams change, so that finished rounds keep their results."""
    for round_ in rounds.in_room(db, room.id):
        if round_.lineup is None and round_.clock.phase(now) is Phase.OVER:
            rounds.save_lineup(db, round_.id, Lineup.of(room, everyone))


def _wait_for_extra_time(
    db: Connection, room_id: int, everyone: Sequence[Player], now: float
) -> None:
    for round_ in rounds.in_room(db, room_id)[-1:]:
        rounds.save_clock(db, round_.id, round_.clock.allow_overtime(now, overtime(everyone)))
