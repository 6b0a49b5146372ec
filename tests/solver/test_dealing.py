from itertools import product
from random import Random

import pytest

from solver.board import Board
from solver.dealing import MIN_LENGTHS, SIZES, deal, dice_for, enough_common_words
from solver.errors import DealError
from solver.vocabulary import Vocabulary, standard_vocabulary


def can_be_rolled(tiles, dice):
    """Whether each tile can be given a die of its own (a bipartite matching)."""
    tile_of_die = {}

    def seat(tile, tried):
        for number, die in enumerate(dice):
            if tile in die and number not in tried:
                tried.add(number)
                if number not in tile_of_die or seat(tile_of_die[number], tried):
                    tile_of_die[number] = tile
                    return True
        return False

    return all(seat(tile, set()) for tile in tiles)


@pytest.mark.parametrize(("size", "ways", "min_length"), list(product(SIZES, (4, 8), MIN_LENGTHS)))
def test_every_kind_of_board_is_real_dice_with_enough_common_words(size, ways, min_length):
    vocabulary, rng = standard_vocabulary(), Random(size)
    for _ in range(3):
        board = deal(size, ways, min_length, vocabulary, rng)
        words = [word for word in vocabulary.solver.solve(board) if len(word) >= min_length]
        assert (board.rows, board.cols, board.ways) == (size, size, ways)
        assert can_be_rolled(board.tiles, dice_for(size))
        assert len(vocabulary.common & {*words}) >= enough_common_words(size, ways, min_length)


def test_the_dice_have_six_faces_each():
    assert [len(dice_for(size)) for size in SIZES] == [16, 16, 25, 36]
    assert {len(die) for size in SIZES for die in dice_for(size)} == {6}


@pytest.mark.parametrize(
    ("rows", "shows"),
    [
        ("xbad xxxx xxxx", True),
        ("xxxx dabx xxxx", True),
        ("dxxx axxx bxxx", True),
        ("xbxx xxax xxxd", True),
        ("xxxd xxax xbxx", True),
        ("baxx xdxx xxxx", False),
        ("xxba dxxx xxxx", False),
        ("b.ad xxxx xxxx", False),
    ],
)
def test_a_blocked_word_shows_only_in_a_straight_line(rows, shows):
    board = Board(tuple(map(tuple, rows.split())), 4)
    assert Vocabulary([], [], ["bad"]).shows_blocked_word(board) is shows


def test_no_dealt_board_shows_a_blocked_word():
    standard, rng = standard_vocabulary(), Random(1)
    # Words so likely that most boards would show one.
    strict = Vocabulary(standard.words, sorted(standard.common), ["te", "es"])
    for _ in range(10):
        rows = ["".join(row) for row in deal(4, 8, 3, strict, rng).grid]
        assert not any(pair in row for row in rows for pair in ("te", "et", "es", "se"))


def test_an_impossible_deal_gives_up():
    with pytest.raises(DealError, match="no 3x3 board"):
        deal(3, 4, 3, Vocabulary(["cat"], ["cat"], []), Random(1))
