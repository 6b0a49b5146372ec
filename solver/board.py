"""The vocabulary of the game.

A *board* is a rectangle of *cells*, numbered row by row from 0. Each holds a *tile*: a letter,
a few letters such as "qu", or BLOCKED. A *path* is a run of neighbouring cells with none used
twice, and it spells the letters of its tiles.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

BLOCKED = "."

Grid = tuple[tuple[str, ...], ...]
CellPath = tuple[int, ...]

# The steps to a neighbour as (rows down, columns right), clockwise from north.
STEPS = {
    4: ((-1, 0), (0, 1), (1, 0), (0, -1)),
    8: ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)),
}


def check_ways(ways: int) -> int:
    if ways not in STEPS:
        raise ValueError(f"ways must be 4 or 8, not {ways!r}")
    return ways


@dataclass(frozen=True)
class Board:
    """A grid of lower-case tiles, and whether a path may step 4 or 8 ways."""

    grid: Grid
    ways: int

    def __post_init__(self) -> None:
        check_ways(self.ways)

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    @cached_property
    def tiles(self) -> tuple[str, ...]:
        return tuple(tile for row in self.grid for tile in row)

    @cached_property
    def open_cells(self) -> tuple[int, ...]:
        return tuple(cell for cell, tile in enumerate(self.tiles) if tile != BLOCKED)

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the open cells one step away."""
        return tuple(tuple(self._around(cell)) for cell in range(len(self.tiles)))

    def straight_lines(self) -> Iterator[str]:
        """What the eye reads from each cell to the edge, in all eight directions."""
        for cell in range(len(self.tiles)):
            for down, right in STEPS[8]:
                row, col = divmod(cell, self.cols)
                line = ""
                while self._holds(row, col):
                    line += self.grid[row][col]
                    row, col = row + down, col + right
                yield line

    def _around(self, cell: int) -> Iterator[int]:
        from_row, from_col = divmod(cell, self.cols)
        for down, right in STEPS[self.ways]:
            row, col = from_row + down, from_col + right
            if self._holds(row, col) and self.grid[row][col] != BLOCKED:
                yield row * self.cols + col

    def _holds(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols
