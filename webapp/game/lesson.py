"""All there is to know about a live room at one version."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Self

from webapp.game.clock import Phase
from webapp.game.names import wall_names
from webapp.game.rooms import Claim, Player, Room, by_name, pupils
from webapp.game.rounds import Round
from webapp.game.scoreboard import Scoreboard, Standing, running_totals
from webapp.game.teachers import Staff

_LONGEST_BREAK = 3 * 60 * 60
_RESULTS_STAY_UP = 30 * 60


@dataclass(frozen=True)
class Lesson:
    room: Room
    staff: Staff
    players: Sequence[Player]
    """In the order that they joined, with those who were removed."""
    claims: Sequence[Claim]
    rounds: Sequence[Scoreboard]
    """Those of the room's latest lesson."""
    last_find: int
    """The id of the newest find that the rounds include."""

    @property
    def current(self) -> Scoreboard | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def open_round(self) -> Round | None:
        """The one that may gain words unannounced."""
        return (
            self.current.round if self.current and not self.current.round.clock.is_closed else None
        )

    @property
    def finished_rounds(self) -> list[Scoreboard]:
        return [scoreboard for scoreboard in self.rounds if scoreboard.is_over]

    @property
    def valid_until(self) -> float:
        return self.current.valid_until if self.current else inf

    def phase(self, now: float) -> Phase | None:
        """None in the lobby, before the first round."""
        return self.current.round.clock.phase(now) if self.current else None

    def is_under_way(self, now: float) -> bool:
        return now < self._last_start + _LONGEST_BREAK

    def is_between_lessons(self, now: float) -> bool:
        """A class with no roster starts no new lessons, so its teacher's return counts as one."""
        is_back = not self.roster and now < self.room.active_at + _LONGEST_BREAK
        return self.room.rules.refereed and not (is_back or self.is_under_way(now))

    @property
    def open_until(self) -> float:
        """Until when someone with only the code may watch the wall."""
        if self.room.locked or self.room.is_archived:
            return -inf
        ended_at = self.current and self.current.round.clock.ended_at
        return ended_at + _RESULTS_STAY_UP if ended_at else self._last_start + _LONGEST_BREAK

    @cached_property
    def on_the_wall(self) -> Self:
        """With only first names, so that no screen drawn from it can show more."""
        short = wall_names(tuple((p.id, p.name) for p in self.players if p.browser))
        if all(short.get(player.id, player.name) == player.name for player in self.players):
            return self

        def renamed(players: Sequence[Player]) -> list[Player]:
            return [p._replace(name=short[p.id]) if p.id in short else p for p in players]

        rounds = [replace(each, players=renamed(each.players)) for each in self.rounds]
        return replace(self, players=renamed(self.players), rounds=rounds)

    def next_change(self, now: float, player: Player | None) -> float:
        if not self.current:
            return inf
        round_ = self.current.round
        return round_.clock.next_change(now, round_.extra_for(player) if player else 0)

    @cached_property
    def pupils(self) -> list[Player]:
        return pupils(self.players)

    @cached_property
    def roster(self) -> list[Player]:
        return by_name(player for player in self.players if player.card)

    @cached_property
    def roll_call(self) -> list[Player]:
        """The roster and this lesson's guests, with those who were removed."""
        return by_name(p for p in self.players if p.card or p.removed or not p.away)

    def player_at(self, browser: str) -> Player | None:
        return self._by_browser.get(browser)

    def includes(self, browser: str) -> bool:
        return any(browser in some for some in (self._by_browser, *self.staff))

    def player(self, player_id: int | None) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    def claim_from(self, browser: str) -> Claim | None:
        return next((claim for claim in self.claims if claim.browser == browser), None)

    @cached_property
    def totals(self) -> list[Standing]:
        """The class as a whole has none once any of its pupils has played."""
        has_pupils = any(scoreboard.pupils for scoreboard in self.rounds)
        unranked = {player.id for player in self.players if has_pupils and not player.browser}
        standings = (standing for scoreboard in self._ranked for standing in scoreboard.standings)
        return running_totals(standing for standing in standings if standing.id not in unranked)

    @cached_property
    def total_of(self) -> dict[int, Standing]:
        return {total.id: total for total in self.totals}

    @cached_property
    def team_totals(self) -> list[Standing]:
        return running_totals(s for scoreboard in self._ranked for s in scoreboard.team_standings)

    @property
    def _last_start(self) -> float:
        if self.current:
            return self.current.round.clock.started_at
        # A room with no name is opened for its lesson, but a class may be made weeks before one.
        return self.room.lesson or (-inf if self.room.name else self.room.active_at)

    @property
    def _ranked(self) -> list[Scoreboard]:
        return [scoreboard for scoreboard in self.rounds if scoreboard.round.rules.is_ranked]

    @cached_property
    def _by_browser(self) -> dict[str | None, Player]:
        return {player.browser: player for player in self.players}
