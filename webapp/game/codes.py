"""Join codes."""

import re
from collections.abc import Iterable
from functools import cache
from random import Random

# No vowels, so no words. No digits, nor letters that pass for digits or for each other.
ALPHABET = "CDFGHJKMNPRTWX"
LENGTH = 5


def new_code(rude: frozenset[str], rng: Random) -> str:
    while True:
        code = "".join(rng.choices(ALPHABET, k=LENGTH))
        if not any(skeleton in code for skeleton in _skeletons(rude)):
            return code


def tidy_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()[: 2 * LENGTH]


@cache
def _skeletons(rude: frozenset[str]) -> Iterable[str]:
    """A rude word can still be read with its vowels left out."""
    skeletons = {re.sub("[AEIOU]", "", word.upper()) for word in rude}
    return {skeleton for skeleton in skeletons if len(skeleton) >= 3} | {"FK", "FG", "DK", "NG"}
