"""Read a grid and a word list together, and notice when they were given the wrong way round."""

from contextlib import suppress

from solver.board import Grid
from solver.errors import GridError, InputError, ShapeError
from solver.reading.grids import read_grid
from solver.reading.text import FilePath, Note
from solver.reading.word_lists import read_words

_SWAPPED = "the two files may be swapped: give the grid first, then the word list"
_MIN_LIST_ROWS = 12


def read_pair(grid_file: FilePath, words_file: FilePath, note: Note) -> tuple[Grid, list[str]]:
    try:
        grid = read_grid(grid_file, note)
    except ShapeError as error:
        if _holds_a_grid(words_file):
            raise GridError(f"{error.cause}. Or {_SWAPPED}", error.source, error.line) from None
        raise
    # A list whose words all have one length reads as a tall, thin grid.
    is_tall = len(grid) >= max(_MIN_LIST_ROWS, 3 * len(grid[0]))
    if is_tall and _holds_a_grid(words_file) and _rows_are_words(grid, grid_file):
        raise GridError(
            f"this looks like a word list, so {_SWAPPED}. "
            "If it is a grid, put spaces between its letters",
            str(grid_file),
        )
    return grid, read_words(words_file, note)


def _holds_a_grid(file: FilePath) -> bool:
    with suppress(InputError):
        grid = read_grid(file, note=lambda skipped: None)
        return 1 < len(grid) <= 2 * len(grid[0])
    return False


def _rows_are_words(grid: Grid, file: FilePath) -> bool:
    with suppress(InputError):
        words = read_words(file, note=lambda skipped: None)
        return len(grid[0]) > 2 and words == ["".join(row) for row in grid]
    return False
