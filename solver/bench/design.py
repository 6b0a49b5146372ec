"""Which trials the benchmark runs."""

from dataclasses import dataclass
from typing import NamedTuple

ALL_WORDS = None


class Setting(NamedTuple):
    """One search, which every strategy is put through."""

    side: int
    ways: int
    words: int | None = ALL_WORDS
    exhaustive: bool = False

    @property
    def board_name(self) -> str:
        return f"{self.side}x{self.side}"


class Command(NamedTuple):
    grid: str
    strategy: str

    def __str__(self) -> str:
        return f"wordsearch data/{self.grid} data/words.txt {self.strategy}"


COMMANDS = (
    Command("grid3x3.txt", "ArrayList"),
    Command("grid4x4.txt", "LinkedList"),
    Command("grid6x6.txt", "HashSet"),
    Command("grid6x6.txt", "TreeSet"),
)


@dataclass(frozen=True)
class Design:
    name: str
    budget: float
    """The seconds after which one search is cut off."""
    repeats: int
    slow_repeats: int
    """For whatever takes over a second."""
    sides: tuple[int, ...]
    exhaustive_sides: tuple[int, ...]
    dictionary_sizes: tuple[int | None, ...]
    commands: tuple[Command, ...] = COMMANDS

    # Each series runs from easy to hard, so that a strategy can stop at its first cut-off.

    def dictionary_series(self, exhaustive: bool) -> list[Setting]:
        side = 3 if exhaustive else 4
        return [Setting(side, 4, size, exhaustive) for size in self.dictionary_sizes]

    def board_series(self, ways: int, exhaustive: bool = False) -> list[Setting]:
        sides = self.exhaustive_sides if exhaustive else self.sides
        return [Setting(side, ways, ALL_WORDS, exhaustive) for side in sides]

    def all_series(self) -> list[list[Setting]]:
        return [
            *(self.dictionary_series(exhaustive) for exhaustive in (True, False)),
            *(self.board_series(w, exhaustive) for exhaustive in (False, True) for w in (4, 8)),
        ]


FULL = Design(
    name="full",
    budget=15,
    repeats=7,
    slow_repeats=3,
    sides=(3, 4, 5, 6, 10, 25, 50, 100),
    exhaustive_sides=(3, 4, 5),
    dictionary_sizes=(1_000, 3_000, 10_000, 30_000, ALL_WORDS),
)

QUICK = Design(
    name="quick",
    budget=0.4,
    repeats=3,
    slow_repeats=1,
    sides=(3, 4, 6, 10, 25),
    exhaustive_sides=(3, 4),
    dictionary_sizes=(1_000, 3_000, 10_000, ALL_WORDS),
)
