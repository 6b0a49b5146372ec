from collections.abc import MutableSequence, Sequence

from solver.dictionaries.protocol import Explanation, Question, Strategy
from solver.dictionaries.scanning import explain_scan, scan_lengths


class ArrayList(Strategy):
    """Words side by side, in the order they were added. Every look-up reads from the front."""

    method = "Scans an array"
    growth = "O(kn)"
    scans = True

    def __init__(self) -> None:
        self._words: MutableSequence[str] = []

    def add(self, word: str) -> None:
        self._words.append(word)

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def has_prefix(self, prefix: str) -> bool:
        for word in self._words:  # noqa: SIM110 (any() would add a generator's cost to the timing)
            if word.startswith(prefix):
                return True
        return False

    def explain(self, word: str) -> Explanation:
        return explain_scan(self._words, word, follows_links=False)

    def comparisons(self, questions: Sequence[Question]) -> list[int]:
        return scan_lengths(self._words, questions)
