"""All there is to know about a class's room at one version."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

from webapp.game.clock import Phase
from webapp.game.rooms import COMPUTER, Claim, Player, Room, pupils
from webapp.game.scoreboard import Scoreboard, Standing, running_totals


class Find(NamedTuple):
    id: int
    player_id: int
    word: str


@dataclass(frozen=True)
class Lesson:
    room: Room
    hosts: frozenset[str]
    players: Sequence[Player]
    """In the order that they joined, with those who were removed."""
    claims: Sequence[Claim]
    rounds: Sequence[Scoreboard]
    last_find: int
    """The id of the newest find that the rounds include."""

    @property
    def current(self) -> Scoreboard | None:
        return self.rounds[-1] if self.rounds else None

    @cached_property
    def pupils(self) -> list[Player]:
        return pupils(self.players)

    @cached_property
    def roll_call(self) -> list[Player]:
        """Everyone who has joined, by name, with those who were removed."""
        return sorted((p for p in self.players if p.browser), key=lambda p: p.name.casefold())

    def phase(self, now: float) -> Phase | None:
        """None in the lobby, before the first round."""
        return self.current.round.clock.phase(now) if self.current else None

    def next_change(self, now: float, extra: float) -> float:
        return self.current.round.clock.next_change(now, extra) if self.current else inf

    @property
    def next_computer_find(self) -> float:
        """The moment at which this reading goes out of date, though the version stays the same."""
        if not (self.current and (opponent := self.current.round.opponent)):
            return inf
        return opponent.next_find(self.current.round.clock, len(self.current.guesses[COMPUTER.id]))

    def finished_rounds(self, now: float) -> Sequence[Scoreboard]:
        return self.rounds if self.phase(now) is Phase.OVER else self.rounds[:-1]

    def player_at(self, browser: str) -> Player | None:
        return self._by_browser.get(browser)

    def includes(self, browser: str) -> bool:
        return browser in self._by_browser or browser in self.hosts

    def player(self, player_id: int) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    def claim_from(self, browser: str) -> Claim | None:
        return next((claim for claim in self.claims if claim.browser == browser), None)

    @cached_property
    def totals(self) -> list[Standing]:
        return running_totals(scoreboard.standings for scoreboard in self.rounds)

    @cached_property
    def total_of(self) -> dict[int, Standing]:
        return {total.id: total for total in self.totals}

    @cached_property
    def team_totals(self) -> list[Standing]:
        return running_totals(scoreboard.team_standings for scoreboard in self.rounds)

    @cached_property
    def _by_browser(self) -> dict[str | None, Player]:
        return {player.browser: player for player in self.players}
