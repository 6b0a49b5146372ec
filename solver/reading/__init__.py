"""The one reader of grids and word lists, from files or typed text, as people really save them."""

from solver.reading.grids import parse_grid, read_grid
from solver.reading.text import fold_case
from solver.reading.word_lists import parse_words, read_words

__all__ = ["fold_case", "parse_grid", "parse_words", "read_grid", "read_words"]
