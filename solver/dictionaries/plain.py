"""Lets Python's own `list`, `set` and `deque` serve as dictionaries."""

from collections import deque

from solver.dictionaries.array_list import ArrayList
from solver.dictionaries.hash_set import HashSet
from solver.dictionaries.protocol import Dictionary

PlainCollection = list[str] | set[str] | deque[str]


class _SequenceDictionary(ArrayList):
    def __init__(self, words: list[str] | deque[str]) -> None:
        self._words = words


class _SetDictionary(HashSet):
    def __init__(self, words: set[str]) -> None:
        super().__init__()
        for word in words:
            self.add(word)
        self._words = words


def as_dictionary(store: Dictionary | PlainCollection) -> Dictionary:
    """Wrap a plain collection, which goes on holding the words. Pass a Dictionary through."""
    if isinstance(store, type):
        raise TypeError(f"pass a dictionary, not its class: {store.__name__}()")
    if isinstance(store, Dictionary):
        return store
    if isinstance(store, set):
        return _SetDictionary(store)
    if isinstance(store, list | deque):
        return _SequenceDictionary(store)
    raise TypeError(
        f"a {type(store).__name__} cannot be a dictionary: pass a list, a set, a deque, "
        "or an object with add(), __contains__() and has_prefix(), such as Trie()"
    )
