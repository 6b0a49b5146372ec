"""Homework: boards that each pupil plays alone, in their own time, as rounds of their class."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import groupby
from typing import Self

from webapp.game.rooms import Player
from webapp.game.seats import Seat

MAX_TRIES = 5


class Effort(StrEnum):
    NOT_STARTED = "not started"
    STARTED = "started"
    DONE = "done"


@dataclass(frozen=True)
class Homework:
    id: str
    room_id: int
    title: str
    tries: int
    due_at: float
    answers_at: float
    group_name: str | None
    """Empty for the whole roster, and None for one pupil."""
    pupil_ids: Sequence[int] = ()
    """Those who were set it. A later change of group takes it from nobody."""
    options: Mapping[str, str] = field(default_factory=dict)
    """As the form of options holds them."""
    puzzle_ids: Sequence[Sequence[str]] = ()
    """A long list takes several boards, and a try is a round on each. Each may have many copies,
    with the same words in other places."""

    @property
    def has_own_boards(self) -> bool:
        return len(self.puzzle_ids[0]) > 1

    @property
    def rounds(self) -> int:
        """The most that one pupil may play."""
        return self.tries * len(self.puzzle_ids)

    def try_of(self, round_number: int) -> int:
        return (round_number - 1) // len(self.puzzle_ids) + 1

    def board_of(self, round_number: int) -> int:
        return (round_number - 1) % len(self.puzzle_ids) + 1

    def next_puzzle(self, own: Sequence[str], everyones: Sequence[str]) -> str:
        """From those played so far. It is a copy that is new to the pupil, and the least used."""
        copies = self.puzzle_ids[self.board_of(len(own) + 1) - 1]
        return min(copies, key=lambda copy: (own.count(copy), everyones.count(copy)))

    def is_for(self, pupil: Player) -> bool:
        return pupil.id in self.pupil_ids

    def set_for(self, everyone: Iterable[Player]) -> Self:
        """Also for those on the roster who are in its group now."""
        chosen = (p.id for p in everyone if p.card and self.group_name in ("", p.group_name))
        return replace(self, pupil_ids=sorted({*self.pupil_ids, *chosen}))

    def effort(self, begun: int, finished: int) -> Effort:
        """From so many rounds of one pupil's."""
        if finished >= len(self.puzzle_ids):
            return Effort.DONE
        return Effort.STARTED if begun else Effort.NOT_STARTED

    def best_try(self, seats: Sequence[Seat]) -> list[Seat]:
        """Of one pupil's, in order. Boards differ, so the teacher's words come before points."""

        def merit(one_try: list[Seat]) -> tuple[int, int]:
            return sum(s.hidden_found for s in one_try), sum(s.points for s in one_try)

        tries = groupby(seats, lambda seat: self.try_of(seat.round.number))
        return max((list(one_try) for _, one_try in tries), key=merit, default=[])
