"""From a file's bytes to clean, numbered lines."""

import codecs
import logging
import re
import unicodedata
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path

from solver.errors import InputError

FilePath = str | PathLike[str]
Note = Callable[[str], None]
"""Told of anything that a reader skipped."""

log_note: Note = logging.getLogger("solver").warning

_MEGABYTE = 1_000_000
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
# Stray byte order marks, zero-width spaces, direction marks, soft hyphens and DOS's end mark.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]")
_SEPARATOR_HINT = re.compile(r'"?sep=.?"?', re.IGNORECASE)
_COMMENT = re.compile(r'^"?#.*|\s#\s.*\w\w.*')


def read_text(path: FilePath, error: type[InputError], max_megabytes: int) -> str:
    """Read a text file in any usual encoding, raising `error` if that cannot be done."""
    return decode_text(read_bytes(path, error, max_megabytes), error, str(path))


def read_bytes(path: FilePath, error: type[InputError], max_megabytes: int) -> bytes:
    file, limit = Path(path), max_megabytes * _MEGABYTE
    too_big = error(f"the file is over the limit of {max_megabytes} MB", str(path))
    try:
        if file.is_dir():
            raise error("this is a folder: name a file inside it", str(path))
        if file.stat().st_size > limit:
            raise too_big
        with file.open("rb") as stream:
            data = stream.read(limit + 1)  # A pipe has no size to check beforehand.
    except FileNotFoundError:
        raise error("there is no such file: check the name and the folder", str(path)) from None
    except OSError as problem:
        raise error(f"the file cannot be read ({problem.strerror})", str(path)) from None
    if len(data) > limit:
        raise too_big
    return data


def decode_text(data: bytes, error: type[InputError], source: str) -> str:
    text = _decode(data)
    if text is None:
        raise error("this is not a text file: save it as plain text or CSV", source)
    return text


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that says something, with its number. Tabs are kept: they may mark columns."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    for number, line in enumerate(text.splitlines(), start=1):
        if not line.isalpha():
            if "#" in line:
                line = _COMMENT.sub("", line.strip())
            if not line.strip().strip(",;|\"' \t") or _SEPARATOR_HINT.fullmatch(line.strip()):
                continue
        yield number, line


def fold_case(text: str) -> str:
    """The one spelling in which tiles, words and guesses are compared."""
    if text.isascii():
        return text.lower()
    # lower() leaves a second dot on Turkish İ, and spells Greek Σ by its place in the word.
    return unicodedata.normalize("NFC", text.lower().replace("i\u0307", "i")).replace("ς", "σ")


def usual_spelling(word: str) -> str:
    """Undo the part of `fold_case` that a reader would notice: Greek ends a word in ς."""
    return word[:-1] + "ς" if len(word) > 1 and word.endswith("σ") else word


def is_letters(text: str) -> bool:
    """True for letters of any alphabet, with the marks that some alphabets write on them."""
    return text.isalpha() or (text[:1].isalpha() and all(c.isalpha() or is_mark(c) for c in text))


def is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def quoted(text: str) -> str:
    """A piece of the input, short enough for a one-line message, with nothing invisible in it."""
    text = " ".join(text.split())
    short = text if len(text) <= 30 else f"{text[:27]}..."
    return '"' + "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in short) + '"'


def _decode(data: bytes) -> str | None:
    if data.startswith(_DOCUMENT_SIGNATURES):
        return None
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        return None if _CONTROL_CHARACTER.search(text) else text
    return None


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return [encoding]
    # Unmarked UTF-16 shows in every other byte, which is below 7 for most alphabets.
    start = data[:2000]
    if b"\0" in start:
        for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
            if sum(byte < 7 for byte in high_bytes) > 0.8 * len(high_bytes):
                return [encoding]
    return ["utf-8", "cp1252"]
