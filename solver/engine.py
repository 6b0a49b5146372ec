"""The search that deals and solves rounds. `GameBoard` is the one to read; this one is quick."""

from bisect import bisect_left
from collections.abc import Iterable

from solver.board import Board, CellPath
from solver.errors import SearchLimitError

# Bounds the time that one board can hold up a server. A very rich 6x6 needs a quarter of it.
MAX_STEPS = 100_000


class Solver:
    """Searches boards against a sorted list, which needs no building and no extra memory."""

    def __init__(self, words: Iterable[str]) -> None:
        # The last entry sorts after every word, so a binary search never runs off the end.
        self._words = [*sorted(words), chr(0x10FFFF)]

    def solve(self, board: Board) -> dict[str, CellPath]:
        """Map each word on the board to a path that spells it."""
        words, tiles, neighbours = self._words, board.tiles, board.neighbours
        found: dict[str, CellPath] = {}
        steps = 0

        def extend(prefix: str, path: CellPath, choices: tuple[int, ...], first: int) -> None:
            nonlocal steps
            steps += 1
            if steps > MAX_STEPS:
                raise SearchLimitError(
                    "this board has too many paths to search: use a smaller one, "
                    "or one with fewer repeated letters"
                )
            for cell in choices:
                if cell in path:
                    continue
                letters = prefix + tiles[cell]
                place = bisect_left(words, letters, first)
                if words[place].startswith(letters):
                    longer = (*path, cell)
                    if words[place] == letters:
                        found.setdefault(letters, longer)
                    extend(letters, longer, neighbours[cell], place)

        extend("", (), board.open_cells, 0)
        return found
