"""Who may see a round, and who may run it."""

from dataclasses import dataclass

from solver.scoring import points
from webapp.actions.errors import NotFoundError, NotHostError, RefusedError
from webapp.game.clock import Phase
from webapp.game.results import Tally
from webapp.game.rooms import Player
from webapp.game.rounds import Round
from webapp.store import Connection, players, rooms, rounds

_NO_ROUND = (
    "There is no such round in this browser. To share a board, use the link under its score."
)


@dataclass(frozen=True)
class Seat:
    """One player's place in one round, at one moment."""

    round: Round
    player: Player
    now: float

    @property
    def phase(self) -> Phase:
        return self.round.clock.phase(self.now, self.player.extra_seconds)

    @property
    def computer_so_far(self) -> Tally | None:
        """Before any words are cancelled, which would tell what it has found."""
        if self.round.opponent is None:
            return None
        words = self.round.opponent.found(self.round.clock, self.now)
        return Tally(len(words), sum(map(points, words)))


def take_seat(db: Connection, round_id: str, browser: str, now: float) -> Seat:
    round_ = find_round(db, round_id)
    player = players.at(db, round_.room_id, browser)
    if player is None or player.removed:
        raise NotFoundError("You have no seat in this round." if round_.room_code else _NO_ROUND)
    return Seat(round_, player, now)


def find_round(db: Connection, round_id: str) -> Round:
    round_ = rounds.get(db, round_id)
    if round_ is None:
        raise NotFoundError(_NO_ROUND)
    return round_


def hosted_round(db: Connection, round_id: str, browser: str) -> Round:
    round_ = find_round(db, round_id)
    if browser not in rooms.hosts_of(db, round_.room_id):
        raise NotHostError if round_.room_code else NotFoundError(_NO_ROUND)
    return round_


def require_over(round_: Round, now: float) -> None:
    if round_.clock.phase(now) is not Phase.OVER:
        raise RefusedError("That has to wait until the round is over.")
