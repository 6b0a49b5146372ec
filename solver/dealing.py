"""Roll boards that are worth playing."""

import re
import tomllib
from functools import cache
from random import Random

from solver.board import Board
from solver.errors import DealError
from solver.folders import DATA
from solver.vocabulary import Vocabulary

SIZES = (3, 4, 5, 6)
MIN_LENGTHS = (3, 4, 5)

# The fewest common words that a board may have, by (size, ways), for each of MIN_LENGTHS.
# Each is above the median of plain rolls, and far above it where those are too thin to enjoy.
_ENOUGH = {
    (3, 4): (12, 8, 5),
    (3, 8): (25, 15, 8),
    (4, 4): (20, 12, 8),
    (4, 8): (60, 40, 20),
    (5, 4): (30, 18, 8),
    (5, 8): (120, 90, 45),
    (6, 4): (40, 24, 10),
    (6, 8): (160, 120, 60),
}
_SHAKES = 100
_NUDGES_PER_SHAKE = 120

Die = tuple[str, ...]
Roll = tuple[Die, str]
"""A die, and the face that it shows."""


def enough_common_words(size: int, ways: int, min_length: int) -> int:
    return _ENOUGH[size, ways][MIN_LENGTHS.index(min_length)]


@cache
def dice_for(size: int) -> tuple[Die, ...]:
    sets = tomllib.loads((DATA / "dice.toml").read_text(encoding="utf-8"))
    side = max(size, 4)
    return tuple(
        tuple(face.lower() for face in re.findall(r"[A-Z][a-z]?|\.", die))
        for die in sets[f"{side}x{side}"].split()
    )


def deal(size: int, ways: int, min_length: int, vocabulary: Vocabulary, rng: Random) -> Board:
    """Shake the dice, then re-roll two at a time until the board has enough common words.

    Shaking alone will not do: hardly any small 4-way board has enough long words by chance.
    """
    enough = enough_common_words(size, ways, min_length)
    dice = dice_for(size)

    def lay_out(rolled: list[Roll]) -> Board:
        faces = tuple(face for _, face in rolled)
        return Board(tuple(faces[row * size : (row + 1) * size] for row in range(size)), ways)

    def worth(rolled: list[Roll]) -> int:
        board = lay_out(rolled)
        if vocabulary.shows_blocked_word(board):
            return 0
        return sum(len(word) >= min_length for word in vocabulary.common_solver.solve(board))

    for _ in range(_SHAKES):
        best = [(die, rng.choice(die)) for die in rng.sample(dice, len(dice))]
        best_worth = worth(best)
        for _ in range(_NUDGES_PER_SHAKE):
            if best_worth >= enough:
                return lay_out(best)
            nudged = _nudged(best, size * size, rng)
            if (nudged_worth := worth(nudged)) >= best_worth:
                best, best_worth = nudged, nudged_worth
    raise DealError(f"the dice gave no {size}x{size} board with {enough} common words")


def _nudged(rolled: list[Roll], in_play: int, rng: Random) -> list[Roll]:
    """Swap a die on the board with any other, which may be a spare, and roll both again."""
    here, there = rng.randrange(in_play), rng.randrange(len(rolled))
    nudged = rolled.copy()
    for place, (die, _) in ((here, rolled[there]), (there, rolled[here])):
        nudged[place] = (die, rng.choice(die))
    return nudged
