from solver.dictionaries.protocol import Strategy


class HashSet(Strategy):
    """A hash table of words. Hashing scatters similar words, so prefixes need a second table."""

    method = "Hashes straight to a slot"
    growth = "O(1)"

    def __init__(self) -> None:
        self._words: set[str] = set()
        self._prefixes: set[str] = set()

    def add(self, word: str) -> None:
        self._words.add(word)
        self._prefixes.update(word[:end] for end in range(len(word) + 1))

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def has_prefix(self, prefix: str) -> bool:
        return prefix in self._prefixes
