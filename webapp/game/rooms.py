"""A class's room, and the people in it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import ge
from random import Random
from typing import NamedTuple, Self

from webapp.game.computer import Level
from webapp.game.options import RoundOptions
from webapp.game.puzzles import Plan

MAX_PLAYERS = 400
MAX_ROUNDS = 200
COUNTDOWN_SECONDS = 3
CODE_LIFETIME = 24 * 60 * 60
EXTRA_SECONDS = (0, 15, 30, 45, 60, 90, 120, 180, 300)
TEAM_NAMES = ("Owls", "Foxes", "Otters", "Tigers", "Pandas", "Hawks")
CLASS_NAME = "The class"


class Scoring(StrEnum):
    EVERY_WORD = "every-word"
    CLASSIC = "classic"
    """A word that two or more found scores for nobody."""


@dataclass(frozen=True)
class Outline:
    """What the teacher is told of the boards that are waiting to be played."""

    hidden: Sequence[Sequence[str]]
    """For each board."""
    common_words: int
    """On the first."""
    left_out: Sequence[str]
    notes: Sequence[str]

    @property
    def warnings(self) -> int:
        return len(self.left_out) + len(self.notes)

    @classmethod
    def of(cls, plan: Plan) -> Self:
        common = sum(answer.common for answer in plan.puzzles[0].answers)
        hidden = [puzzle.hidden_words for puzzle in plan.puzzles]
        return cls(hidden, common, plan.left_out, plan.notes)


class Versions(NamedTuple):
    """Counters that tell whether a room has changed, and for whom."""

    room: int
    """Goes up with every change but a found word."""
    pupils: int
    """Goes up with the changes that pupils' screens show."""
    finds: int

    def reach(self, others: Self) -> bool:
        return all(map(ge, self, others))


@dataclass(frozen=True)
class Room:
    id: int
    code: str
    recovery_token: str
    next_options: RoundOptions
    active_at: float
    outline: Outline | None = None
    """Boards are made ahead, so that they can be printed. This is None while there are none."""
    locked: bool = False
    generated_names: bool = False
    show_leaderboard: bool = True
    scoring: Scoring = Scoring.EVERY_WORD
    teams: int = 0
    computer: Level | None = None
    show_hints: bool = False
    reveal_step: int = 0
    version: int = 0
    pupils_version: int = 0
    finds_version: int = 0

    @property
    def versions(self) -> Versions:
        return Versions(self.version, self.pupils_version, self.finds_version)

    @property
    def settings(self) -> tuple[object, ...]:
        """All that the teacher sets for the class, as opposed to a round."""
        switches = (self.locked, self.generated_names, self.show_leaderboard, self.show_hints)
        return *switches, self.scoring, self.teams, self.computer

    def follows(self, older: Self) -> bool:
        """False if its code has been given out again, or the database has gone back to a backup."""
        return self.recovery_token == older.recovery_token and self.versions.reach(older.versions)

    def is_expired(self, now: float) -> bool:
        return now - self.active_at > CODE_LIFETIME


@dataclass(frozen=True)
class Player:
    id: int
    browser: str | None
    """None for the class as a whole, whose called-out words the teacher types in."""
    name: str
    team: int | None = None
    extra_seconds: int = 0
    removed: bool = False
    first_round: int = 1
    """The number of the first round that they were there for."""

    @property
    def team_name(self) -> str | None:
        return None if self.team is None else TEAM_NAMES[self.team]


COMPUTER = Player(-1, "computer", "Computer")
"""It has no row among a room's players, but takes a seat in each round that has an opponent."""


@dataclass(frozen=True)
class Claim:
    """A request to move a player's seat to another browser."""

    id: int
    player_id: int
    browser: str
    number: int
    """Shown on that device and to the teacher, who can then tell who is asking."""


@dataclass(frozen=True)
class Lineup:
    """How many teams there are, and who is in which."""

    teams: int
    team_of: Mapping[int, int | None]

    @classmethod
    def of(cls, room: Room, players: Iterable[Player]) -> Self:
        return cls(room.teams, {player.id: player.team for player in players})


def pupils(players: Iterable[Player]) -> list[Player]:
    return [player for player in players if player.browser and not player.removed]


def overtime(players: Iterable[Player]) -> int:
    return max((pupil.extra_seconds for pupil in pupils(players)), default=0)


def draw_teams(players: Collection[Player], teams: int, rng: Random) -> dict[int, int | None]:
    """Each player's new team, at random, with sizes that differ by one at most."""
    drawn: dict[int, int | None] = {player.id: None for player in players}
    if teams:
        shuffled = rng.sample(pupils(players), len(pupils(players)))
        drawn |= {pupil.id: place % teams for place, pupil in enumerate(shuffled)}
    return drawn


def smallest_team(players: Iterable[Player], teams: int) -> int | None:
    sizes = Counter(pupil.team for pupil in pupils(players))
    return min(range(teams), key=lambda team: sizes[team], default=None)
