"""Boards as people type them into a box, and as they appear in a link."""

import re
from math import isqrt

from solver.board import Grid
from solver.errors import GridError
from solver.reading import parse_grid

MAX_SIDE = 10
MAX_CHARACTERS = 1000


def parse_board(text: str) -> Grid:
    """Read a grid as from a file, but also let one line hold all the rows."""
    if len(text) > MAX_CHARACTERS:
        raise _too_big()
    text = text.strip()
    if "\n" not in text:
        text = "\n".join(_rows_in_line(text))
    grid = parse_grid(text, note=lambda skipped_title: None)
    if len(grid) > MAX_SIDE or len(grid[0]) > MAX_SIDE:
        raise _too_big()
    return grid


def board_text(grid: Grid) -> str:
    """The short form that `parse_board` reads back: ULEA-AOAP-FROP-HVKT."""
    needs_commas = len(grid) == 1 or any(len(tile) > 1 for row in grid for tile in row)
    separator = "," if needs_commas else ""
    return "-".join(separator.join(map(tile_label, row)) for row in grid)


def tile_label(tile: str) -> str:
    """A tile as it is printed: A, or Qu. ß has no one-letter capital, and stays as it is."""
    label = tile.capitalize()
    return label if len(label) == len(tile) else tile


def _rows_in_line(line: str) -> list[str]:
    if re.search("[-/]", line):
        return re.split("[-/]", line)
    pieces = re.split(r"[\s,;|]+", line)
    if len(pieces) > 1:
        return pieces if all(len(piece) >= 3 for piece in pieces) else [line]
    side = isqrt(len(line))
    if side >= 3 and side * side == len(line):
        return [line[start : start + side] for start in range(0, len(line), side)]
    return [line]


def _too_big() -> GridError:
    return GridError(
        f"a board can have up to {MAX_SIDE} rows of {MAX_SIDE} tiles, "
        "with a new line or a dash between rows"
    )
