"""What a word is worth."""

# By number of letters. A Qu tile gives two.
_POINTS = (0, 0, 0, 1, 1, 2, 3, 5, 11)


def points(word: str) -> int:
    return _POINTS[min(len(word), len(_POINTS) - 1)]
