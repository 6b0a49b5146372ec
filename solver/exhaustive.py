"""The search with its pruning taken away, and a forecast of what that costs."""

from random import Random

from solver.board import Board
from solver.dictionaries import Dictionary
from solver.stopwatch import watch_search

_WALKS = 3000
_TRIAL_SECONDS = 0.2


class Unpruned:
    """Says that anything no longer than the longest word might start one, without looking.

    `GameBoard` then walks every path, and looks up every letter combination as a word.
    """

    def __init__(self, dictionary: Dictionary, longest_word: int) -> None:
        self.dictionary = dictionary
        self.longest_word = longest_word
        self.lookups = 0

    def add(self, word: str) -> None:
        self.dictionary.add(word)
        self.longest_word = max(self.longest_word, len(word))

    def __contains__(self, word: str) -> bool:
        self.lookups += 1
        return word in self.dictionary

    def has_prefix(self, prefix: str) -> bool:
        return len(prefix) <= self.longest_word


def estimate_paths(board: Board, max_letters: int) -> float:
    """Knuth's estimate: walk at random, and let each step stand for all the steps not taken."""
    rng, total = Random(0), 0.0
    for _ in range(_WALKS):
        choices, used, letters, paths = board.open_cells, set[int](), 0, 1.0
        while choices:
            cell = rng.choice(choices)
            letters += len(board.tiles[cell])
            if letters > max_letters:
                break
            paths *= len(choices)
            total += paths
            used.add(cell)
            choices = tuple(other for other in board.neighbours[cell] if other not in used)
    return total / _WALKS


def estimate_seconds_per_path(board: Board, dictionary: Dictionary, max_letters: int) -> float:
    """Time the start of the real search."""
    trial = Unpruned(dictionary, max_letters)
    return watch_search(trial, board, _TRIAL_SECONDS).seconds / max(trial.lookups, 1)
