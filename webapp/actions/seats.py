"""Who may see a round."""

from dataclasses import dataclass

from webapp.actions import NotFoundError, RefusedError
from webapp.game.clock import Phase
from webapp.game.rounds import Round
from webapp.store import Connection, rooms, rounds


@dataclass(frozen=True)
class Seat:
    """One player's place in one round, at one moment."""

    round: Round
    player_id: int
    now: float

    @property
    def phase(self) -> Phase:
        return self.round.clock.phase(self.now)

    def require_round_over(self) -> None:
        if self.phase is not Phase.OVER:
            raise RefusedError("That is shown when the round is over.")


def take_seat(db: Connection, round_id: str, browser: str, now: float) -> Seat:
    round_ = rounds.get(db, round_id)
    player_id = rooms.player_id(db, round_.room_id, browser) if round_ else None
    if round_ is None or player_id is None:
        raise NotFoundError
    return Seat(round_, player_id, now)
