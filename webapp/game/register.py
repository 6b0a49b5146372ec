"""A room's players, the device that each is on, and who is in one of its lessons."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random
from typing import NamedTuple, Self

from propcache import cached_property

from webapp.game.names import name_key
from webapp.game.players import COMPUTER, Player, by_name

TEAM_NAMES = ("Owls", "Foxes", "Otters", "Tigers", "Pandas", "Hawks")


class Presence(StrEnum):
    HERE = "here"
    LEFT = "left"
    REMOVED = "removed"
    """They may not come back by themselves, but what they have scored stands."""
    ERASED = "erased"
    """Removed, and left out of the lesson's results."""
    KEPT_OUT = "kept out"
    """They were removed from an earlier lesson, and have not been in this one."""

    @property
    def is_removed(self) -> bool:
        return self not in (Presence.HERE, Presence.LEFT)


class Attendance(NamedTuple):
    """One player in one lesson. Whoever never joined it has none."""

    presence: Presence
    team: int | None = None
    """For the next round."""


class Claim(NamedTuple):
    """A request to move a player's seat to another browser."""

    id: int
    player_id: int | None
    """None if the name that they gave is nobody's. The teacher then says who it is."""
    browser: str
    number: int
    """Shown on that device and to the teacher, who can then tell who is asking."""


_ABSENT = Attendance(Presence.LEFT)


@dataclass(frozen=True)
class Register:
    """Each mapping is by the player's id. Nobody is here without a device."""

    players: Mapping[int, Player]
    """In the order that they joined the room."""
    browsers: Mapping[int, str] = field(default_factory=dict)
    attendance: Mapping[int, Attendance] = field(default_factory=dict)

    @classmethod
    def of(cls, *players: Player) -> Self:
        """For rounds that are in no lesson."""
        return cls({player.id: player for player in players})

    @cached_property
    def people(self) -> list[Player]:
        return [player for player in self.players.values() if player.is_person]

    @cached_property
    def roster(self) -> list[Player]:
        return by_name(player for player in self.people if player.is_pupil)

    @cached_property
    def here(self) -> list[Player]:
        return [player for player in self.people if self.is_here(player)]

    @cached_property
    def roll_call(self) -> list[Player]:
        """The roster, and this lesson's guests, unless they have signed out."""
        guests = self.attendance.keys() & self.browsers
        return by_name(p for p in self.people if p.is_pupil or p.id in guests or self.is_removed(p))

    def at(self, browser: str) -> Player | None:
        return self._by_browser.get(browser)

    def called(self, name: str) -> Player | None:
        """Whoever has a name that is too like it, counting the computer."""
        return self._by_name.get(name_key(name))

    def presence_of(self, player: Player) -> Presence:
        return self.attendance.get(player.id, _ABSENT).presence

    def team_of(self, player: Player) -> int | None:
        return self.attendance.get(player.id, _ABSENT).team

    def is_here(self, player: Player) -> bool:
        return self.presence_of(player) is Presence.HERE

    def is_removed(self, player: Player) -> bool:
        return self.presence_of(player).is_removed

    def may_sign_out(self, player: Player) -> bool:
        """A guest who was removed may not, or they could come back under another name."""
        return player.is_pupil or not self.is_removed(player)

    def with_player(self, player: Player) -> Self:
        return replace(self, players={**self.players, player.id: player})

    def signed_in(self, player: Player, browser: str) -> Self:
        """Their last device loses them, and whoever had this one leaves."""
        other = self.at(browser)
        register = self.signed_out(other) if other and other.id != player.id else self
        return replace(register, browsers={**register.browsers, player.id: browser})

    def signed_out(self, player: Player) -> Self:
        browsers = {key: browser for key, browser in self.browsers.items() if key != player.id}
        return replace(self.left(player), browsers=browsers)

    def arrived(self, player: Player, teams: int) -> Self:
        """They join the smallest team, which may be the one that they had."""
        if self.presence_of(player) is not Presence.LEFT or player.id not in self.browsers:
            return self
        team = smallest_team(map(self.team_of, self.here), teams, self.team_of(player))
        return self._with(player, Attendance(Presence.HERE, team))

    def left(self, player: Player) -> Self:
        return self.with_presence(player, Presence.LEFT) if self.is_here(player) else self

    def readmitted(self, player: Player, teams: int) -> Self:
        """To their own team. One who was only kept out may be absent, so must still arrive."""
        if not self.is_removed(player):
            return self
        register, team = self.with_presence(player, Presence.LEFT), self.team_of(player)
        if self.presence_of(player) is not Presence.KEPT_OUT:
            register = register.arrived(player, teams)
        return register if team is None else register.with_team(player, team)

    def with_presence(self, player: Player, presence: Presence) -> Self:
        return self._with(player, Attendance(presence, self.team_of(player)))

    def with_team(self, player: Player, team: int) -> Self:
        return self._with(player, Attendance(self.presence_of(player), team))

    def with_teams_drawn(self, teams: int, rng: Random) -> Self:
        """At random, with sizes that differ by one at most."""
        shuffled = rng.sample(self.here, len(self.here))
        drawn = {player.id: place % teams for place, player in enumerate(shuffled) if teams}
        attendance = {key: a._replace(team=drawn.get(key)) for key, a in self.attendance.items()}
        return replace(self, attendance=attendance)

    def for_next_lesson(self) -> Self:
        """Everyone joins afresh, so that whoever is absent gets no seat, and no mark.

        A pupil who was only removed starts with a clean slate.
        """
        kept_out = {
            player.id: Attendance(Presence.KEPT_OUT)
            for player in filter(self.is_removed, self.people)
            if not (player.is_pupil and self.presence_of(player) is Presence.REMOVED)
        }
        return replace(self, attendance=kept_out)

    def _with(self, player: Player, attendance: Attendance) -> Self:
        return replace(self, attendance={**self.attendance, player.id: attendance})

    @cached_property
    def _by_name(self) -> dict[str, Player]:
        return {name_key(player.name): player for player in (COMPUTER, *self.players.values())}

    @cached_property
    def _by_browser(self) -> dict[str, Player]:
        return {browser: self.players[key] for key, browser in self.browsers.items()}


def smallest_team(others: Iterable[int | None], teams: int, preferred: int | None) -> int | None:
    """`others` has each other player's team."""
    sizes = Counter(others)
    return min(range(teams), key=lambda team: (sizes[team], team != preferred), default=None)


def team_name(team: int | None) -> str | None:
    return None if team is None else TEAM_NAMES[team]
