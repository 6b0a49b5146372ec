"""One sitting of a live room: who came, and the rounds that they played."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Self

from propcache import cached_property

from webapp.game.clock import Phase
from webapp.game.homework import Homework
from webapp.game.names import wall_names
from webapp.game.players import Player
from webapp.game.register import Claim, Register
from webapp.game.rooms import Room
from webapp.game.rounds import Round
from webapp.game.scoreboard import Scoreboard, Standing, running_totals
from webapp.game.spelling_tests import SpellingTest
from webapp.game.teachers import Staff
from webapp.game.wall import fit_for_the_wall

LONGEST_BREAK = 3 * 60 * 60
_RESULTS_STAY_UP = 30 * 60


@dataclass(frozen=True)
class Lesson:
    room: Room
    number: int
    began_at: float | None
    """A class may be made weeks before its first lesson begins."""
    register: Register
    rounds: Sequence[Scoreboard] = ()
    staff: Staff = field(default_factory=Staff)
    claims: Sequence[Claim] = ()
    last_find: int = 0
    """The id of the newest find that the rounds include."""
    test: SpellingTest | None = None
    own_games: Sequence[Homework] = ()
    """The week's words, which each pupil plays alone. These or a test follow the last round."""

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

    def open_test(self, now: float) -> SpellingTest | None:
        return self.test if self.test and self.test.is_open(now) else None

    def is_testing(self, player: Player, now: float) -> bool:
        """Whether the class is sitting a test of their own list, which they have yet to finish."""
        if self.test:
            return self.test.awaits(player.id, now)
        listed = self.room.week.at(now).list_of(player.group_name)
        if not (listed and self.current and player.id in (round_ := self.current.round).seats):
            return False
        hidden = {entry.written for entry in round_.puzzle.hidden_entries}
        is_theirs = any(word.entry.written in hidden for word in listed.words)
        is_due = is_theirs and round_.is_over(now) and self.is_under_way(now)
        return is_due and not round_.is_done_by(player, now)

    def open_games(self, now: float) -> list[Homework]:
        return [games for games in self.own_games if now < games.due_at]

    def is_resting(self, now: float) -> bool:
        """Whether the class last sat a test or played its own words, and has finished."""
        return bool(self.test or self.own_games) and not (
            self.open_test(now) or self.open_games(now)
        )

    def is_under_way(self, now: float) -> bool:
        return now < self._last_start + LONGEST_BREAK

    def is_between_lessons(self, now: float) -> bool:
        """A class with no roster starts no new lessons, so its teacher's return counts as one."""
        is_back = not self.register.roster and now < self.room.active_at + LONGEST_BREAK
        return self.room.kind.is_refereed and not (is_back or self.is_under_way(now))

    @property
    def open_until(self) -> float:
        """Until when someone with only the code may watch the wall."""
        return -inf if self.room.preferences.locked or self.room.is_archived else self.ends_at

    @property
    def ends_at(self) -> float:
        """Unless another round is started."""
        is_round_last = not (self.test or self.own_games)
        ended_at = is_round_last and self.current and self.current.round.clock.ended_at
        return ended_at + _RESULTS_STAY_UP if ended_at else self._last_start + LONGEST_BREAK

    @cached_property
    def on_the_wall(self) -> Self:
        """With only first names and fit words, so that no screen drawn from it can show more."""
        people = self.register.people
        short = wall_names(tuple((player.id, player.name) for player in people))
        renamed = {p.id: p._replace(name=short[p.id]) for p in people if short[p.id] != p.name}
        register, rounds = self.register, self.rounds
        if renamed:
            register = replace(register, players={**register.players, **renamed})
            rounds = [replace(s, players=[renamed.get(p.id, p) for p in s.players]) for s in rounds]
        rounds = [fit_for_the_wall(s, self.room.options.allowed) for s in rounds]
        return replace(self, register=register, rounds=rounds)

    def next_change(self, now: float, player: Player | None) -> float:
        if not self.current:
            return inf
        round_ = self.current.round
        return round_.clock.next_change(now, round_.extra_for(player) if player else 0)

    def includes(self, browser: str) -> bool:
        return bool(self.register.at(browser)) or any(browser in some for some in self.staff)

    def claim_from(self, browser: str) -> Claim | None:
        return next((claim for claim in self.claims if claim.browser == browser), None)

    @cached_property
    def totals(self) -> list[Standing]:
        """The class as a whole has none once any of its pupils has played."""
        has_people = any(scoreboard.people for scoreboard in self.rounds)
        unranked = {p.id for p in self.register.players.values() if has_people and not p.is_person}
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
        if self.test:
            return self.test.opened_at
        if self.own_games:
            return self.own_games[0].set_at
        if self.current:
            return self.current.round.clock.started_at
        # A room with no name waits for its first round for as long as its host is about.
        return (self.began_at or -inf) if self.room.name else self.room.active_at

    @property
    def _ranked(self) -> list[Scoreboard]:
        return [scoreboard for scoreboard in self.rounds if scoreboard.round.rules.is_ranked]
