from collections.abc import Callable
from typing import TypeVar, final

from solver.basics.limits import Limits

_Board = TypeVar("_Board")
_Place = tuple[int, int]
_CellPath = tuple[int, ...]

@final
class Trie:
    def __new__(cls, words: bytes, spellings: dict[str, bytes], /) -> Trie:
        """`words` are sorted lines of symbols. `spellings` gives the symbols of any tile."""

    def search(
        self,
        tiles: tuple[str, ...],
        cols: int,
        ways: int,
        places: tuple[_Place, ...],
        limits: Limits,
        /,
    ) -> tuple[dict[str, tuple[_Place, ...]], int] | None:
        """Each word's path and the number of steps, or None if the limits were reached."""

    def quick_tally(
        self, tiles: tuple[str, ...], cols: int, ways: int, points: bytes, /
    ) -> int | None:
        """The sum of `points[len(word)]`, or None if the board is too large or too rich."""

    def quick_tally_of_text(self, text: str, points: bytes, /) -> int | None:
        """The same for an 8-way board. A text that is not plainly typed gets None."""

    def quick_tallies(
        self, texts: tuple[object, ...], ways: int, points: bytes, /
    ) -> list[int | None]:
        """The same for each text, without the GIL."""

    def look_up(self, symbols: bytes, /) -> bool | None:
        """True for a word, False for only the start of one, and None for neither."""

def plain_board(kind: type[_Board], text: object, ways: int, /) -> _Board | None:
    """One with its `tiles`, `cols` and `ways` set, or None if the text needs the full reader."""

def anneal(
    words: tuple[str, ...],
    tiles: tuple[bytes, ...],
    shape: tuple[int, int, int, bool],
    most_work: int,
    seed: int,
    rude_cell: Callable[[dict[str, _CellPath]], int | None],
    /,
) -> tuple[dict[str, _CellPath], int]:
    """The paths and the work done. `shape` is the rows, columns, ways, and whether to be gentle."""

def use_instructions(name: str, /) -> bool:
    """Returns False, and changes nothing, if this processor or this build lacks them."""
