"""The rounds that a browser has played, alone or in a class."""

from typing import NamedTuple

from webapp.actions import Services
from webapp.game.clock import Phase
from webapp.game.results import Progress
from webapp.game.rounds import Round
from webapp.store import answers, rounds

ROUNDS_KEPT_IN_VIEW = 30


class Played(NamedTuple):
    round: Round
    is_over: bool
    progress: Progress

    @property
    def share(self) -> float | None:
        """Of the common words. None if the round cannot say how well someone did."""
        total = self.progress.common_total
        return self.progress.common_found / total if self.is_over and total else None


def recent(services: Services, browser: str) -> list[Played]:
    """Newest first."""
    with services.database.reading() as db:
        return [
            Played(
                round_,
                round_.clock.phase(services.now()) is Phase.OVER,
                Progress(
                    answers.found_by(db, round_.id, player_id),
                    *answers.count_common_and_hidden(db, round_.id),
                ),
            )
            for round_, player_id in rounds.played_by(db, browser, ROUNDS_KEPT_IN_VIEW)
        ]
