from collections.abc import Iterator, Sequence

from solver.dictionaries.protocol import Explanation, Question, Strategy
from solver.dictionaries.scanning import explain_scan, scan_lengths


class _Node:
    __slots__ = ("next", "word")

    def __init__(self, word: str) -> None:
        self.word = word
        self.next: _Node | None = None


class LinkedList(Strategy):
    """A chain of nodes, each pointing to the next. Every look-up walks from the head.

    Python's `deque` is built from blocks of arrays, so it would not show what links cost.
    """

    method = "Walks a chain of nodes"
    growth = "O(kn)"
    scans = True

    def __init__(self) -> None:
        self._head: _Node | None = None
        self._tail: _Node | None = None

    def add(self, word: str) -> None:
        node = _Node(word)
        if self._tail is None:
            self._head = node
        else:
            self._tail.next = node
        self._tail = node

    def __contains__(self, word: str) -> bool:
        node = self._head
        while node is not None:
            if node.word == word:
                return True
            node = node.next
        return False

    def has_prefix(self, prefix: str) -> bool:
        node = self._head
        while node is not None:
            if node.word.startswith(prefix):
                return True
            node = node.next
        return False

    def explain(self, word: str) -> Explanation:
        return explain_scan(self._words(), word, follows_links=True)

    def comparisons(self, questions: Sequence[Question]) -> list[int]:
        return scan_lengths(self._words(), questions)

    def _words(self) -> Iterator[str]:
        node = self._head
        while node is not None:
            yield node.word
            node = node.next
