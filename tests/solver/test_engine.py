import pytest
from hypothesis import given

from solver.board import Board
from solver.engine import Solver
from solver.errors import SearchLimitError
from solver.scoring import points
from solver.tracing import trace
from tests.solver import oracle


@given(oracle.grids(), oracle.word_lists, oracle.all_ways)
def test_solve_gives_every_word_a_true_path(grid, words, ways):
    paths = Solver(words).solve(Board(grid, ways))
    assert sorted(paths) == oracle.words_on_board(words, grid, ways)
    assert all(oracle.spells(path, word, grid, ways) for word, path in paths.items())


@given(oracle.grids(), oracle.word_lists, oracle.all_ways)
def test_trace_finds_a_path_exactly_when_there_is_one(grid, words, ways):
    for word in words:
        path = trace(Board(grid, ways), word)
        assert (path is not None) == oracle.is_on_board(word, grid, ways)
        assert path is None or oracle.spells(path, word, grid, ways)


@pytest.mark.parametrize("search", [trace, lambda board, word: Solver([word]).solve(board)])
def test_an_exponential_search_gives_up(search):
    board = Board(tuple(map(tuple, ["aaaaa.b", *["aaaaa.."] * 4])), 8)
    with pytest.raises(SearchLimitError, match="too many paths"):
        search(board, "a" * 20 + "b")


def test_points_go_by_letters():
    assert [points("x" * length) for length in range(1, 11)] == [0, 0, 1, 1, 2, 3, 5, 11, 11, 11]
