"""Starting a round, in any room."""

from dataclasses import replace

from webapp.game.puzzles import Puzzle
from webapp.game.rooms import Room
from webapp.game.rounds import Round
from webapp.race.table import queue_race
from webapp.store import Connection, players, rounds
from webapp.web.services import services


def start_round(
    db: Connection, room: Room, number: int, puzzle: Puzzle, day: str | None = None
) -> Round:
    """The puzzle must be stored. Once this is committed, wake the race's lane."""
    everyone = players.in_room(db, room.id)
    round_ = Round.start(room, number, puzzle, everyone, services().now(), services().rng)
    rounds.add(db, replace(round_, day=day))
    queue_race(db, puzzle)
    return round_
