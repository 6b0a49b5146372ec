"""Find every word on a letter board, with the dictionary structure of your choice.

The names below are the library's public interface. Its other modules may change.
"""

from solver.cli import WordSearchCLI
from solver.dictionaries import ArrayList, Dictionary, HashSet, LinkedList, TreeSet, Trie
from solver.errors import GridError, SolverError, WordListError
from solver.game_board import GameBoard

__all__ = [
    "ArrayList",
    "Dictionary",
    "GameBoard",
    "GridError",
    "HashSet",
    "LinkedList",
    "SolverError",
    "TreeSet",
    "Trie",
    "WordListError",
    "WordSearchCLI",
]
