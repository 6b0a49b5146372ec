"""The answers, once a solo round is over."""

from typing import NamedTuple

from webapp.actions import Services
from webapp.actions.closing import close_round
from webapp.actions.seats import Seat, require_over
from webapp.game.results import Duel, PersonalBests, Result
from webapp.game.rooms import COMPUTER
from webapp.game.scoreboard import Scoreboard
from webapp.store import answers, finds


class Reveal(NamedTuple):
    result: Result
    bests: PersonalBests | None
    duel: Duel | None = None
    scores: tuple[int, int] | None = None
    """The player's and the computer's."""


def reveal(services: Services, seat: Seat) -> Reveal:
    """Only a dealt board, played without hints, sets personal bests."""
    round_, player, round_id = seat.round, seat.player, seat.round.id
    require_over(round_, seat.now)
    if round_.clock.awaits_closing(seat.now):
        close_round(services.database, round_id, seat.now)
    with services.database.reading() as db:
        found = [answer.word for answer in answers.found_by(db, round_id, player.id)]
        result, bests = Result(answers.of_round(db, round_id), frozenset(found)), None
        if round_.dealt and round_.hints is None and player.browser:
            bests = PersonalBests.of(found, finds.in_rounds_like(db, round_, player.browser))
    if round_.opponent is None:
        return Reveal(result, bests)
    scoreboard = Scoreboard.of(round_, result.answers, {player.id: found}, [player], 0, seat.now)
    mine, theirs = (scoreboard.standing_of[side.id].points for side in (player, COMPUTER))
    return Reveal(result, bests, scoreboard.duel(found), (mine, theirs))
