from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import (
    Board,
    GameBoard,
    GridError,
    PackedTrie,
    SearchLimitError,
    Solver,
    Trie,
    WordListError,
)
from solver.basics.limits import Limits
from solver.basics.scoring import points
from solver.words.vocabulary import standard_vocabulary
from tests.solver import oracle

pytestmark = pytest.mark.usefixtures("each_engine")

LATIN = "abcdefghijklmnopqrstuvwxyz"


def game_board_words(words, board):
    game = GameBoard(Trie.of(words), board.ways)
    game.set_grid(board.grid)
    return game.find_words()


def check(words, board):
    engine = Solver(words)
    paths = engine.solve(board)
    assert sorted(paths) == game_board_words(words, board)
    assert all(oracle.spells(path, word, board.grid, board.ways) for word, path in paths.items())
    assert engine.score(board) == sum(map(points, paths))
    return paths


def random_case(rng, letters, rows, cols):
    """A board, and words of which about half were read off it."""
    tiles = [
        "." if rng.random() < 0.05 else "".join(rng.choices(letters, k=rng.choice([1, 1, 1, 2, 3])))
        for _ in range(rows * cols - 1)
    ]
    board = Board.of_tiles((*tiles, letters[-1]), cols, rng.choice([4, 8]))
    words = ["".join(rng.choices(letters, k=rng.randint(1, 5))) for _ in range(100)]
    for _ in range(100):
        path = [rng.choice(board.open_cells)]
        while len(path) < 9 and board.neighbours[path[-1]] and rng.random() < 0.8:
            path.append(rng.choice(board.neighbours[path[-1]]))
        words.append("".join(board.tiles[cell] for cell in path))
    return [*words, *letters], board


@given(oracle.grids(), oracle.word_lists, oracle.all_ways)
def test_agrees_with_game_board(grid, words, ways):
    check(words, Board(grid, ways))


# These lie on each side of the sizes at which the kernel changes its search.
@pytest.mark.parametrize(
    "shape",
    [(1, 1), (3, 7), (1, 32), (32, 1), (4, 8), (3, 11), (1, 64), (64, 1), (8, 8), (5, 13), (20, 9)],
    ids=str,
)
def test_any_rectangle(shape):
    rng = Random(str(shape))
    for letters in ("abcd", "aeinrst", LATIN) * 2:
        assert check(*random_case(rng, letters, *shape))


@pytest.mark.parametrize("size", [1, 31, 32, 33, 34, 63, 64, 1100])
def test_any_alphabet(size):
    rng = Random(size)
    letters = [chr(0x20000 + number) for number in range(size)]
    for side in (2, 4, 7, 9) if size > 1 else (2,):
        assert check(*random_case(rng, letters, side, side))


@pytest.mark.parametrize("size", [26, 27, 28, 29, 32, 33, 40])
def test_a_board_of_an_alphabets_rarest_letters(size):
    letters = [chr(0x20000 + number) for number in range(size)]
    words, board = random_case(Random(size), letters[:4], 4, 4)
    assert check([*words, *(letter * 30 for letter in letters[4:] * 20)], board)


@pytest.mark.parametrize("ways", [4, 8])
@pytest.mark.slow
def test_real_words_on_rich_boards(ways):
    words = sorted(standard_vocabulary().common)
    rich = ["PERS LATG SINE TERS", "RSCLS DEIAE GNTRP IAESO LMIDC"]
    for text in rich:
        assert len(check(words, Board.parse(text, ways))) > 20


def test_a_board_too_rich_for_the_quick_search_is_still_scored():
    board = Board.parse("aaaaaaaa " * 8)
    assert Solver(["a" * length for length in range(1, 6)]).score(board) == 4


def test_each_board_is_scored_afresh_however_many_came_between():
    engine, cat, dog = Solver(["cat", "dog"]), Board.parse("CAT"), Board.parse("DOG")
    for between in range(253, 258):  # The kernel counts boards in one byte.
        scores = [engine.score(board) for board in [cat, *[dog] * between, cat]]
        assert scores == [1] * (between + 2)


@pytest.mark.parametrize("ways", [4, 8])
def test_many_boards_score_as_each_does_alone(ways):
    rng = Random(ways)
    cases = [random_case(rng, "aequst", side, side) for side in (3, 4, 5, 6, 8, 9)]
    engine = Solver([*(word for words, _ in cases for word in words), "été"])
    texts = [str(board) for _, board in cases]
    texts += ["".join(rng.choices("aequst", k=cells)) for cells in (9, 16, 25, 36, 64, 81)]
    texts += ["SEA TAQu ETS", "Qu E St\nA Zz Se", "ÉTÉ/SEA/TAS", "aaa " * 3]
    scores = engine.score_many(iter(texts), ways)
    assert scores == [engine.score(Board.parse(text, ways)) for text in texts]
    assert len(set(scores)) > 5
    assert [engine.score(text) for text in texts] == engine.score_many(texts, ways=8)
    assert engine.score_many([]) == []


@pytest.mark.parametrize(
    ("second", "error", "message"),
    [
        ("CAT DOG ELKS", GridError, "^board 2, line 3: this row has 4 tiles"),
        ("aaaa " * 4, SearchLimitError, "^board 2: this board has too many paths"),
        (Board.parse("CAT"), TypeError, "^board 2 is a Board: pass its text"),
    ],
)
def test_a_bad_board_among_many_is_named(second, error, message):
    with pytest.raises(error, match=message):
        Solver(["a" * 15 + "b"]).score_many(["CAT", second])


def test_paths_are_rows_and_columns():
    paths = Solver(["leap", "quit"]).solve(Board.parse("U L E A\nT I Qu P", ways=4))
    assert paths == {"leap": ((0, 1), (0, 2), (0, 3), (1, 3)), "quit": ((1, 2), (1, 1), (1, 0))}


def test_words_may_come_straight_from_a_file(saved):
    with saved("\ufeffLEAP\r\n\r\n  Pea \r\npea\r\nle ap\r\na.p\r\nÉPÉE").open(
        encoding="utf-8"
    ) as file:
        engine = Solver(file)
    assert sorted(engine.solve(Board.parse("LEA.\nÉPÉE\nA.PE"))) == ["leap", "pea", "épée"]


@pytest.mark.parametrize("words", [[], [""], ["dog"]])
def test_a_board_may_have_no_words(words):
    assert (Solver(words).solve(Board.parse("CAT")), Solver(words).score(Board.parse("CAT"))) == (
        {},
        0,
    )


def test_the_longest_word_allowed():
    word = (LATIN * 3)[:64]
    assert check([word], Board((tuple(word),), 4)).keys() == {word}
    with pytest.raises(WordListError, match="over 64 letters"):
        Solver([word + "s"])


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda: Solver("words.txt"), "the words themselves"),
        (lambda: Solver([]).solve("CAT"), "Board.parse"),
        (lambda: Solver([]).score([["c"]]), "Board.parse"),
        (lambda: Solver([]).score_many("CAT"), "a list of boards"),
    ],
)
def test_misuse_says_what_to_do(misuse, advice):
    with pytest.raises(TypeError, match=advice):
        misuse()


@pytest.mark.parametrize("side", [4, 8, 60])
@pytest.mark.parametrize("search", [Solver.solve, Solver.score])
def test_an_exponential_search_gives_up_and_leaves_no_trace(search, side):
    engine = Solver(["a" * 15 + "b", "aaa"])
    with pytest.raises(SearchLimitError, match="too many paths"):
        search(engine, Board.parse(("a" * side + "\n") * side))
    assert engine.score(Board.parse("aaa")) == 1


def test_a_limit_allows_exactly_its_steps():
    engine, board = Solver(["cat", "act"]), Board.parse("CAT")
    assert engine.search(board, Limits(in_all=5)).steps == 5  # c, ca, cat, a and ac
    with pytest.raises(SearchLimitError):
        engine.search(board, Limits(in_all=4))


def test_each_starting_cell_tops_up_the_allowance():
    engine, board = Solver(["cat"]), Board.parse("CAT.CAT.CAT.")
    assert engine.search(board, Limits(at_once=3, per_cell=1)).steps == 9
    with pytest.raises(SearchLimitError):
        engine.search(board, Limits(at_once=3, per_cell=0))


def test_threads_share_one_solver():
    rng, words = Random(1), sorted(standard_vocabulary().common)
    boards = [
        Board.of_tiles(tuple(rng.choices("eeaaiostrnldp", k=side * side)), side, 8)
        for side in [4, 4, 6, 12] * 12
    ]
    alone, shared = Solver(words), Solver(words)

    def answers(solver, board):
        return solver.solve(board), solver.score(board), solver.score_many([str(board)] * 2)

    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda board: answers(shared, board), boards))
    assert together == [answers(alone, board) for board in boards]


@given(oracle.word_lists, st.text("abequéz", max_size=3))
def test_packed_trie_answers_like_any_dictionary(words, asked):
    trie = PackedTrie.of(words[1:])
    trie.add(words[0])
    assert (asked in trie) == (asked in words)
    assert trie.has_prefix(asked) == any(word.startswith(asked) for word in words)
