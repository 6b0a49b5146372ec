"""Adding up a player's words, against the board and against their earlier rounds."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, Self

from solver.scoring import points
from webapp.game.answers import Answer
from webapp.game.hints import Hints


class Tally(NamedTuple):
    words: int
    points: int

    @classmethod
    def of(cls, answers: Collection[Answer]) -> Self:
        return cls(len(answers), sum(answer.points for answer in answers))


@dataclass(frozen=True)
class Progress:
    """All that a player may know while the round is on."""

    found: Sequence[Answer]
    """Newest first."""
    common_total: int
    hidden_total: int
    hints: Hints | None = None

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(self.found)

    @property
    def common_found(self) -> int:
        return sum(answer.common for answer in self.found)

    @property
    def hidden_found(self) -> int:
        return sum(answer.hidden for answer in self.found)


@dataclass(frozen=True)
class Result:
    """Every word on the board, and which of them one player found."""

    answers: Sequence[Answer]
    found_words: frozenset[str]

    @cached_property
    def total(self) -> Tally:
        return Tally.of(self.answers)

    @cached_property
    def found(self) -> Tally:
        return Tally.of([a for a in self.answers if a.word in self.found_words])

    @property
    def missed(self) -> Tally:
        return Tally(self.total.words - self.found.words, self.total.points - self.found.points)

    @property
    def common_total(self) -> int:
        return sum(answer.common for answer in self.answers)

    @property
    def common_found(self) -> int:
        return sum(answer.common and answer.word in self.found_words for answer in self.answers)

    @cached_property
    def hidden(self) -> list[Answer]:
        return sorted((a for a in self.answers if a.hidden), key=Answer.reveal_order)

    @property
    def by_length(self) -> list[tuple[int, list[Answer]]]:
        """All but the hidden words."""
        ordered = sorted((a for a in self.answers if not a.hidden), key=Answer.reveal_order)
        return [(length, list(group)) for length, group in groupby(ordered, lambda a: len(a.word))]

    @property
    def showpiece(self) -> Answer | None:
        """The word to draw first: the player's longest, or else the longest common one."""
        return max(
            self.answers,
            key=lambda a: (a.word in self.found_words, a.hidden, a.common, len(a.word)),
            default=None,
        )


class Duel(NamedTuple):
    """Who found what, longest first."""

    only_people: list[Answer]
    both: list[Answer]
    only_computer: list[Answer]

    @classmethod
    def of(
        cls, answers: Iterable[Answer], people: Collection[str], computer: Collection[str]
    ) -> Self:
        ordered = sorted(answers, key=Answer.reveal_order)
        ours, theirs = set(people), set(computer)
        sides = (ours - theirs, ours & theirs, theirs - ours)
        return cls(*([answer for answer in ordered if answer.word in side] for side in sides))


class Bests(NamedTuple):
    """The records over some rounds. Each may come from a different round."""

    points: int
    words: int
    longest_word: str

    @classmethod
    def of(cls, rounds: Iterable[Collection[str]]) -> Self:
        """Each round is given as the words found in it."""
        best = cls(0, 0, "")
        for words in rounds:
            score = sum(map(points, words))
            longest = max([best.longest_word, *words], key=len)
            best = cls(max(best.points, score), max(best.words, len(words)), longest)
        return best


@dataclass(frozen=True)
class PersonalBests:
    """A player's records under one set of options, without a given round and with it."""

    others: Bests
    overall: Bests
    rounds: int

    @classmethod
    def of(cls, this_round: Collection[str], other_rounds: Sequence[Collection[str]]) -> Self:
        overall = Bests.of([*other_rounds, this_round])
        return cls(Bests.of(other_rounds), overall, len(other_rounds) + 1)

    def is_new(self, record: str) -> bool:
        """Whether this round beat an earlier one in a field of `Bests`."""
        return self.rounds > 1 and getattr(self.overall, record) != getattr(self.others, record)
