"""Words laid on a board that is still partly empty, sharing cells where they can.

A set of cells is an int with one bit for each, so that a whole set can take a step at once.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random

from solver.board import CellPath, neighbours_in
from solver.making.recipe import Recipe

# A word of one repeated letter has very many paths that all end up stuck.
_MAX_STEPS = 300
_GENTLE_TURNS = 2


class Layout:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._around = [
            sum(1 << cell for cell in cells)
            for cells in neighbours_in(recipe.rows, recipe.cols, recipe.ways)
        ]
        self._all = (1 << recipe.cells) - 1
        first_col = sum(1 << cell for cell in range(0, recipe.cells, recipe.cols))
        self._not_first_col = self._all & ~first_col
        self._not_last_col = self._all & ~(first_col << recipe.cols - 1)
        self.work = 0
        """A count that grows about as the time taken does."""
        self.start_from({}, {})

    def start_from(self, paths: dict[str, CellPath], tiles_by_word: dict[str, list[str]]) -> None:
        self.paths: dict[str, CellPath] = {}
        self.tiles: dict[int, str] = {}
        self._holding: dict[str, int] = {}
        self._empty = self._all
        for word, path in paths.items():
            self._write(word, tiles_by_word[word], path)

    def place(self, word: str, tiles: Sequence[str], rng: Random) -> bool:
        """Add a word where it takes the fewest empty cells, if there is anywhere."""
        self.work += 1
        holding = [self._holding.get(tile, 0) for tile in tiles]
        if holding.count(0) > self._empty.bit_count():
            return False
        starts: list[list[int]] = []
        for _ in range(min(len(tiles), self._empty.bit_count()) + 1):
            starts.append(self._starts(holding, starts[-1] if starts else None))
            if starts[-1][0] and (path := self._trace(starts, rng)):
                self._write(word, tiles, path)
                return True
        return False

    def _starts(self, holding: list[int], cheaper: list[int] | None) -> list[int]:
        """For each tile, the cells from which the rest of the word can go on.

        It may take one more empty cell than `cheaper` allows. Paths that cross themselves count
        here, so these are only hopes; but they spare the backtracking nearly all its dead ends.
        """
        self.work += len(holding)
        starts = [*holding[:-1], holding[-1] | (self._empty if cheaper else 0)]
        for at in reversed(range(len(holding) - 1)):
            if starts[at]:
                starts[at] &= self._beside(starts[at + 1])
            if cheaper and cheaper[at + 1]:
                starts[at] |= self._empty & self._beside(cheaper[at + 1])
        return starts

    def _trace(self, starts: list[list[int]], rng: Random) -> CellPath | None:
        give_up_at = self.work + _MAX_STEPS

        def extend(path: CellPath, free: int, choices: int, spend: int) -> CellPath | None:
            if len(path) == len(starts[0]):
                return path
            self.work += 1
            cells = list(_cells_in(choices & free & starts[spend][len(path)]))
            while cells and self.work < give_up_at:
                cell = cells.pop(int(rng.random() * len(cells)))
                left = spend - (self._empty >> cell & 1)
                longer = (*path, cell)
                onward = self._gently_on(longer) if self._recipe.gentle else self._around[cell]
                if whole := extend(longer, free ^ 1 << cell, onward, left):
                    return whole
            return None

        return extend((), self._all, self._all, len(starts) - 1)

    def _gently_on(self, path: CellPath) -> int:
        """The cells that are straight on or, if a turn is left, up to a right angle away."""
        if len(path) == 1:
            return self._around[path[0]]
        self.work += 4
        steps = [after - before for before, after in pairwise(path)]
        may_turn = sum(one != other for one, other in pairwise(steps)) < _GENTLE_TURNS
        return _onward(self._recipe.rows, self._recipe.cols, self._recipe.ways, *path[-2:])[
            may_turn
        ]

    def _beside(self, cells: int) -> int:
        across = (cells & self._not_first_col) >> 1 | (cells & self._not_last_col) << 1
        span = cells | across if self._recipe.ways == 8 else cells
        return across | span << self._recipe.cols | span >> self._recipe.cols

    def _write(self, word: str, tiles: Sequence[str], path: CellPath) -> None:
        self.work += len(path) // 2
        self.paths[word] = path
        for cell, tile in zip(path, tiles, strict=True):
            if cell not in self.tiles:
                self.tiles[cell] = tile
                self._holding[tile] = self._holding.get(tile, 0) | 1 << cell
                self._empty ^= 1 << cell


@lru_cache(maxsize=4096)
def _onward(rows: int, cols: int, ways: int, before: int, cell: int) -> tuple[int, int]:
    """The cell that is straight on, and all those that do not double back."""

    def step(start: int, end: int) -> complex:
        return complex(end // cols - start // cols, end % cols - start % cols)

    turns = {
        to: step(cell, to) / step(before, cell) for to in neighbours_in(rows, cols, ways)[cell]
    }
    straight = sum(1 << to for to, turn in turns.items() if turn == 1)
    return straight, sum(1 << to for to, turn in turns.items() if turn.real >= 0)


def _cells_in(cells: int) -> Iterator[int]:
    while cells:
        yield (cells & -cells).bit_length() - 1
        cells &= cells - 1
