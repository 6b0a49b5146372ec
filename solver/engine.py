"""The search that deals and solves rounds. `GameBoard` is the one to read; this one is quick."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from math import inf

from solver.board import Board, CellPath
from solver.errors import SearchLimitError

# Real words take a few thousand steps from a cell at most. "aaaaaaaaaaaaaaab" takes billions.
MAX_STEPS_FROM_A_CELL = 100_000


class Solver:
    """Searches boards against a sorted list, which needs no building and no extra memory."""

    def __init__(self, words: Iterable[str]) -> None:
        # The last entry sorts after every word, so a binary search never runs off the end.
        self._words = [*sorted(words), chr(0x10FFFF)]

    def solve(
        self,
        board: Board,
        max_steps: float = inf,
        progress: Callable[[float], None] | None = None,
    ) -> dict[str, CellPath]:
        """Map each word on the board to a path that spells it, or raise SearchLimitError."""
        words, tiles, neighbours = self._words, board.tiles, board.neighbours
        found: dict[str, CellPath] = {}
        steps, limit = 0, max_steps

        def extend(prefix: str, path: CellPath, choices: tuple[int, ...], first: int) -> None:
            nonlocal steps
            steps += 1
            if steps > limit:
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

        for done, start in enumerate(board.open_cells, start=1):
            limit = min(max_steps, steps + MAX_STEPS_FROM_A_CELL)
            extend("", (), (start,), 0)
            if progress:
                progress(done / len(board.open_cells))
        return found
