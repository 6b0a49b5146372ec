"""Read a list of words."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from solver.errors import WordListError
from solver.reading.text import (
    FilePath,
    Note,
    content_lines,
    fold_case,
    is_letters,
    log_note,
    quoted,
    read_text,
)

MAX_MEGABYTES = 100
MAX_WORD_LETTERS = 64
_LINES_SAMPLED = 200

# A quoted cell, or the text up to a separator. A spaced dash or a colon starts a definition.
_CELL = re.compile(r'\s*"((?:[^"]|"")*+)"|((?:(?!\s[-–—=]\s|:\s)[^,;|\t])+)|\s[-–—=]\s|:\s')
_NUMBER = re.compile(r"[-+(]?\d[\d.,%eE+)-]*")
_QUOTES = "\"'“”‘’"


def read_words(path: FilePath, note: Note = log_note) -> list[str]:
    return parse_words(read_text(path, WordListError, MAX_MEGABYTES), str(path), note)


def parse_words(text: str, source: str | None = None, note: Note = log_note) -> list[str]:
    """Read words in lower case, each once, in the order given."""
    name = source or "word list"
    words: dict[str, None] = {}
    unplayable, too_long = [], []
    for entry in _entries(content_lines(text), name, note):
        word = fold_case(entry)
        if not is_letters(word):
            unplayable.append(entry)
        elif len(word) > MAX_WORD_LETTERS:
            too_long.append(entry)
        else:
            words[word] = None

    reasons = ((unplayable, "not just letters"), (too_long, f"over {MAX_WORD_LETTERS} letters"))
    skips = [
        f"skipped {len(entries):,} {'entry that is' if len(entries) == 1 else 'entries that are'} "
        f"{reason}, such as {quoted(entries[0])}"
        for entries, reason in reasons
        if entries
    ]
    if not words:
        advice = "; ".join(skips) or "write one word on each line"
        raise WordListError(f"there are no words: {advice}", source)
    for skip in skips:
        note(f"{name}: {skip}")
    return list(words)


def _entries(lines: Iterator[tuple[int, str]], name: str, note: Note) -> Iterable[str]:
    sample = list(islice(lines, _LINES_SAMPLED))
    rows = [_cells(line) for _, line in sample]
    is_table = _is_table(rows)
    headings = _count_headings(rows, is_table)
    for number, line in sample[:headings]:
        note(f"{name}, line {number}: skipped {quoted(line)}")
    if is_table:
        note(f"{name}: took the words from the first column")

    for _, line in chain(sample[headings:], lines):
        if line.isalpha():
            yield line
        elif is_table:
            yield from _cells(line)[:1]
        else:
            yield from filter(None, (_unquote(entry) for entry in re.split(r"[\s,;|]+", line)))


def _cells(line: str) -> list[str]:
    found = (_unquote((inside or bare).strip()) for inside, bare in _CELL.findall(line))
    cells = [cell for cell in found if cell]
    # Spaces mark columns only where numbers follow a word, as in "apple 120".
    pieces = cells[0].split() if len(cells) == 1 else []
    return pieces if len(pieces) > 1 and _NUMBER.fullmatch(pieces[1]) else cells


def _unquote(entry: str) -> str:
    is_quoted = len(entry) > 1 and entry[0] in _QUOTES and entry[-1] in _QUOTES
    return entry[1:-1].strip() if is_quoted else entry.strip('"')


def _is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def _is_table(rows: list[list[str]]) -> bool:
    """True if words come first, and some further column mostly holds numbers or phrases."""
    wide = [row for row in rows if len(row) > 1]
    if len(wide) <= len(rows) / 2 or sum(_is_number(row[0]) for row in wide) >= len(wide) / 2:
        return False
    if len(wide) == 1 and len(wide[0]) > 2:  # "apple, ice cream, pear" is a list, not a row.
        return all(map(_is_number, wide[0][1:]))
    for col in range(1, min(max(map(len, wide)), 20)):
        cells = [row[col] for row in wide if col < len(row)]
        if sum(_is_number(cell) or " " in cell for cell in cells) >= len(wide) / 2:
            return True
    return False


def _count_headings(rows: list[list[str]], is_table: bool) -> int:
    """How many lines at the top are a title or name the columns."""
    if len(rows) < 2:
        return 0
    first, second = rows[0], rows[1]
    if is_table:
        lacks_the_numbers = any(map(_is_number, second)) and not any(map(_is_number, first))
        names_the_words = "".join(first[:1]).lower() in {"word", "words", "term", "vocabulary"}
        return int(lacks_the_numbers or (names_the_words and " " not in "".join(first)))
    pieces = " ".join(first).split()
    is_title = len(pieces) > 1 and any(map(_is_number, pieces[1:])) and len(second) == 1
    return int(is_title)
