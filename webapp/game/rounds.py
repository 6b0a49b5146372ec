"""A round, and the words that its board holds."""

from dataclasses import dataclass
from random import Random

from solver.board import Board, CellPath
from solver.dealing import SIZES, deal
from solver.errors import DealError, SearchLimitError
from solver.scoring import points
from solver.vocabulary import Vocabulary
from webapp.game.clock import RoundClock
from webapp.game.options import OptionError, RoundOptions

# Bounds the time that one board can hold up a worker. A very rich 6x6 needs a quarter of it.
MAX_STEPS = 100_000


@dataclass(frozen=True)
class Answer:
    word: str
    path: CellPath
    common: bool

    @property
    def points(self) -> int:
        return points(self.word)


@dataclass(frozen=True)
class Round:
    id: str
    room_id: int
    board: Board
    dealt: bool
    """False for a typed-in board, whose words the player may have seen."""
    min_length: int
    seconds: int | None
    clock: RoundClock

    def options_for_same_board(self) -> RoundOptions:
        return RoundOptions(
            ways=self.board.ways,
            seconds=self.seconds,
            min_length=self.min_length,
            board=self.board.grid,
        )

    def options_for_new_board(self) -> RoundOptions:
        side = max(self.board.rows, self.board.cols)
        size = min(SIZES, key=lambda size: abs(size - side))
        return RoundOptions(size, self.board.ways, self.seconds, self.min_length)


def set_board(
    options: RoundOptions, vocabulary: Vocabulary, rng: Random
) -> tuple[Board, list[Answer]]:
    """Deal a board or take the typed one, and solve it once and for all."""
    shortest = options.shortest_word
    try:
        if options.board:
            board = Board(options.board, options.ways)
        else:
            board = deal(options.size, options.ways, shortest, vocabulary, rng)
        paths = vocabulary.solver.solve(board, MAX_STEPS)
    except DealError as error:
        raise OptionError("min_length", f"Try again, or allow shorter words: {error}.") from None
    except SearchLimitError as error:
        raise OptionError("board", f"Sorry, {error}.") from None
    return board, [
        Answer(word, path, common=word in vocabulary.common)
        for word, path in paths.items()
        if len(word) >= shortest
    ]
