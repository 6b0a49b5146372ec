"""The kernel's trie in Python, for machines with no compiler. `_kernel.pyi` describes both.

They take their steps in the same order, so they give the same paths and give up on the same boards.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from solver.basics.limits import Limits
from solver.board import CellPath, Place, PlacePath, neighbours_in
from solver.engine.alphabet import SYMBOLS, count_letters

Children = list[Any]
"""By symbol: a Node, or None. Until a search first comes, it holds only what they are made from.

Making them all takes Python seconds, and a lesson's boards need few of them.
"""
Node = tuple[int, Children, int, bool]
"""A bit for each child's symbol, the children, the rank, and whether a word ends here.

As in `kernel.h`, nodes are shared, and the sum of the ranks on the way is a word's number.
"""

_IN_USE = SYMBOLS  # No node has this child.
_DEAD_END: Node = (0, [None] * (SYMBOLS + 1), 0, False)
_MAX_QUICK_CALLS = 20_000


class _GaveUpError(Exception):
    pass


class Trie:
    def __init__(self, words: bytes, spellings: dict[str, bytes]) -> None:
        distinct = dict.fromkeys(words.split())
        self._spellings = spellings
        self._lengths = bytes([0, *count_letters(distinct)])
        self._root = _node(b"\n" + b"\n".join(distinct), {}) if distinct else _DEAD_END

    def search(
        self, tiles: Sequence[str], cols: int, ways: int, places: Sequence[Place], limits: Limits
    ) -> tuple[dict[str, PlacePath], int] | None:
        neighbours, free, rest, near = self._lay_out(tiles, cols, ways)
        found: dict[int, CellPath] = {}
        steps, ceiling = 0, limits.at_once

        def visit(children: Children, choices: Iterable[int], number: int, path: CellPath) -> None:
            nonlocal steps
            if unmade := children[-1]:
                _make_children(children, *unmade)
            for cell in choices:
                node = children[free[cell]]
                if node is None or (
                    rest[cell] and (node := _follow(node, rest[cell])) is _DEAD_END
                ):
                    continue
                steps += 1
                if steps > ceiling:
                    raise _GaveUpError
                symbols, below, rank, ends_word = node
                if ends_word and number + rank not in found:
                    found[number + rank] = (*path, cell)
                if symbols & near[cell]:
                    symbol, free[cell] = free[cell], _IN_USE
                    visit(below, neighbours[cell], number + rank, (*path, cell))
                    free[cell] = symbol

        try:
            for start in range(len(tiles)):
                ceiling = min(ceiling + limits.per_cell, steps + limits.at_once, limits.in_all)
                visit(self._root[1], [start], 0, ())
        except _GaveUpError:
            return None
        return {
            "".join([tiles[cell] for cell in path]): tuple([places[cell] for cell in path])
            for path in found.values()
        }, steps

    def quick_tally(self, tiles: Sequence[str], cols: int, ways: int, points: bytes) -> int | None:
        """`search` with no paths and a rougher count of steps, which is much quicker."""
        neighbours, free, rest, near = self._lay_out(tiles, cols, ways)
        found: set[int] = set()
        calls_left = _MAX_QUICK_CALLS

        def visit(children: Children, choices: Iterable[int], number: int) -> None:
            nonlocal calls_left
            calls_left -= 1
            if calls_left < 0:
                raise _GaveUpError
            if unmade := children[-1]:
                _make_children(children, *unmade)
            for cell in choices:
                if children[free[cell]] is not None:
                    symbol = free[cell]
                    symbols, below, rank, ends_word = children[symbol]
                    if rest[cell]:
                        symbols, below, rank, ends_word = _follow(children[symbol], rest[cell])
                    if ends_word:
                        found.add(number + rank)
                    if symbols & near[cell]:
                        free[cell] = _IN_USE
                        visit(below, neighbours[cell], number + rank)  # noqa: F821
                        free[cell] = symbol

        try:
            visit(self._root[1], range(len(tiles)), 0)
        except _GaveUpError:
            return None
        del visit  # It refers to itself, so all of this would wait for the garbage collector.
        lengths = self._lengths
        return sum([points[lengths[number]] for number in found])

    def quick_tally_of_text(self, text: str, points: bytes) -> int | None:
        """In Python, nothing is gained by making no board."""
        return None

    def quick_tallies(self, texts: Sequence[object], ways: int, points: bytes) -> list[int | None]:
        """In Python, nothing is gained by taking them together."""
        return [None] * len(texts)

    def look_up(self, symbols: bytes) -> bool | None:
        has_children, _, _, ends_word = _follow(self._root, symbols)
        return ends_word if has_children or ends_word else None

    def _lay_out(
        self, tiles: Sequence[str], cols: int, ways: int
    ) -> tuple[Sequence[Sequence[int]], list[int], list[bytes], list[int]]:
        """By cell: its neighbours, its first symbol, its others, and its neighbours' as bits."""
        neighbours = neighbours_in(len(tiles) // cols, cols, ways)
        spelled = [self._spellings[tile] for tile in tiles]
        first = [symbols[0] % SYMBOLS if symbols else _IN_USE for symbols in spelled]
        bits, near = [1 << symbol for symbol in first], []
        for around in neighbours:
            together = 0
            for cell in around:
                together |= bits[cell]
            near.append(together)
        return neighbours, first, [symbols[1:] for symbols in spelled], near


def _node(endings: bytes, made: dict[bytes, Node]) -> Node:
    """The node whose words go on with the given sorted endings, each of which follows a newline.

    Keeping them in one string leaves the work on each word to the string's own quick methods.
    """
    if endings not in made:
        symbols = sum(1 << group[1] % SYMBOLS for group in _groups(endings))
        made[endings] = (symbols, [(endings, made)], 0, endings[1:2] in (b"", b"\n"))
    return made[endings]


def _make_children(children: Children, endings: bytes, made: dict[bytes, Node]) -> None:
    whole, earlier = list(_DEAD_END[1]), 0
    for group in _groups(endings):
        below = group.replace(group[:2], b"\n")
        symbols, its_children, _, is_word = _node(below, made)
        whole[group[1] % SYMBOLS] = (symbols, its_children, earlier + is_word, is_word)
        earlier += len(group) - len(below)
    children[:] = whole  # At one stroke, since other threads may be reading.


def _groups(endings: bytes) -> Iterator[bytes]:
    """The runs of endings that start with the same symbol."""
    start = int(endings[1:2] in (b"", b"\n"))
    while start < len(endings):
        end = endings.find(b"\n", endings.rfind(endings[start : start + 2]) + 1)
        group = endings[start:end] if end > 0 else endings[start:]
        yield group
        start += len(group)


def _follow(node: Node, symbols: bytes) -> Node:
    """Go down by each symbol. The rank that comes back is the sum of those on the way."""
    bits, children, total, ends_word = node
    for symbol in symbols:
        if unmade := children[-1]:
            _make_children(children, *unmade)
        if children[symbol % SYMBOLS] is None:
            return _DEAD_END
        bits, children, rank, ends_word = children[symbol % SYMBOLS]
        total += rank
    return bits, children, total, ends_word
