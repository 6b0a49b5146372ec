"""Roughly how many seconds slow work takes on two cores. Only the order of tasks depends on it."""

from solver.words.vocabulary import ENGLISH_LISTS
from webapp.game.options import RoundOptions

QUESTION = 0.3
"""To the lab, which may have a list to load."""
TEACHERS_DATA = 3.0


def dealing(options: RoundOptions) -> float:
    loading = 0.05 if options.words in ENGLISH_LISTS else 0.3
    return loading + 0.012 * len(options.hide)


def dealing_copies(options: RoundOptions) -> float:
    """Most of the work is the same for any number."""
    return dealing(options) + 0.05 * len(options.hide)


def printing(options: RoundOptions) -> float:
    return 0.1 + dealing(options)


def printing_copies(options: RoundOptions, copies: int) -> float:
    return 0.12 * copies + dealing_copies(options)


def reading(file: bytes) -> float:
    return 0.1 + 2e-6 * len(file)
