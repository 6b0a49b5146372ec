"""A program written against the released `solver` keeps working."""

from collections import deque
from inspect import Parameter, signature
from operator import attrgetter

import pytest

import solver

STRUCTURES = ["ArrayList", "LinkedList", "HashSet", "TreeSet", "Trie", "PackedTrie"]
ERRORS = ["SolverError", "GridError", "WordListError", "SearchLimitError"]
OTHER_NAMES = ["Board", "Dictionary", "GameBoard", "Solver", "WordSearchCLI"]
SIGNATURES = {
    "Board": lambda grid, ways: None,
    "Board.parse": lambda text, ways=8: None,
    "GameBoard": lambda empty_dictionary, ways=4: None,
    "GameBoard.Cell": lambda row, col, letter: None,
    "GameBoard.load_dictionary": lambda self, path: None,
    "GameBoard.load_grid": lambda self, path: None,
    "GameBoard.set_grid": lambda self, rows: None,
    "GameBoard.find_words": lambda self, progress=None, *, bounded=True: None,
    "GridError": lambda cause, source=None, line=None: None,
    "WordListError": lambda cause, source=None, line=None: None,
    "Solver": lambda words: None,
    "Solver.solve": lambda self, board: None,
    "Solver.score": lambda self, board: None,
    "WordSearchCLI.run": lambda self, arguments=None: None,
    **{f"{name}.add": lambda self, word: None for name in STRUCTURES},
    **{f"{name}.has_prefix": lambda self, prefix: None for name in STRUCTURES},
}


class OwnStructure:
    """It has the three methods that the release asked for, and no more."""

    def __init__(self):
        self.words = set()

    def add(self, word):
        self.words.add(word)

    def __contains__(self, word):
        return word in self.words

    def has_prefix(self, prefix):
        return any(word.startswith(prefix) for word in self.words)


def parameters(function):
    return [(p.name, p.kind, p.default) for p in signature(function).parameters.values()]


def test_every_released_name_is_exported():
    released = {*STRUCTURES, *ERRORS, *OTHER_NAMES}
    assert released <= set(solver.__all__) & set(dir(solver))


@pytest.mark.parametrize("name", SIGNATURES)
def test_parameters_are_only_added_last_and_with_a_default(name):
    released, today = parameters(SIGNATURES[name]), parameters(attrgetter(name)(solver))
    assert today[: len(released)] == released
    assert [
        added for added, _, default in today[len(released) :] if default is Parameter.empty
    ] == []


def test_errors_are_caught_as_they_were():
    assert all(issubclass(getattr(solver, name), solver.SolverError) for name in ERRORS)
    assert issubclass(solver.GridError, ValueError)
    assert issubclass(solver.WordListError, ValueError)


def test_the_solver_and_its_board():
    board, words = solver.Board.parse("CA\nRT", ways=4), solver.Solver(["Cat", "cart"])
    assert (board.grid, board.rows, board.cols, board.ways) == ((("c", "a"), ("r", "t")), 2, 2, 4)
    assert str(board) == "CA\nRT"
    assert words.solve(board) == {"cat": ((0, 0), (0, 1), (1, 1))}
    assert words.score(solver.Board(["CA", "RT"], 8)) == 2


@pytest.mark.parametrize("kind", [*attrgetter(*STRUCTURES)(solver), OwnStructure, list, set, deque])
def test_the_game_board_takes_each_structure(kind, saved):
    board = solver.GameBoard(kind(), ways=8)
    board.load_dictionary(saved("cat\ncart\ndog\n", "words.txt"))
    board.load_grid(saved("CA\nRT\n", "grid.txt"))
    assert board.find_words() == ["cart", "cat"]
    board.set_grid(["DO", "G."])
    assert board.find_words() == ["dog"]
