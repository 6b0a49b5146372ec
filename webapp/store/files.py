"""SQLite databases as files: checking one, and copying one that may be in use."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from webapp.store.database import StoreError

_TELLING_TABLES = {"alembic_version", "rounds", "finds"}
# What someone would miss. A file from an earlier release lacks some of these tables.
_BELONGINGS = {
    "classes": "SELECT code FROM rooms WHERE name != ''",
    "pupils": "SELECT room_id, id FROM players WHERE card != ''",
    "word sets": "SELECT id FROM word_sets",
    "homework": "SELECT id FROM homework",
    "rounds": "SELECT id FROM rounds",
}
_WORDS = {"found words": "SELECT id FROM finds"}
_WAL_MODE = b"\2\2"


def log_of(database: Path) -> Path:
    """SQLite's write-ahead log, which holds the latest changes."""
    return Path(f"{database}-wal")


def with_companions(database: Path) -> list[Path]:
    return [database, log_of(database), Path(f"{database}-shm")]


def fault_in(file: Path, *, with_log: bool = False, thoroughly: bool = True) -> str | None:
    """Why it is not a sound database of Wordtrail's. Nothing is written to it."""
    if not file.exists():
        return "is missing"
    if not file.stat().st_size:
        return "is empty"
    try:
        with _looking_at(file, with_log) as db:
            names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
            if _TELLING_TABLES - names:
                return "holds another program's tables" if names else "is empty"
            if thoroughly and db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return "is damaged"
    except sqlite3.DatabaseError as problem:
        if problem.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return "is damaged"
        raise StoreError(str(problem)) from None
    except UnicodeDecodeError:
        return "is damaged"
    return None


def is_a_copy(file: Path) -> bool:
    """One that no server has opened yet, and so one that no log can belong to.

    Never ask this in a process that has it open: closing the file would drop SQLite's locks.
    """
    with file.open("rb") as stream:
        header = stream.read(20)
    return header.startswith(b"SQLite format 3") and header[18:] != _WAL_MODE


def is_in_use(database: Path) -> bool:
    """Whether any other program has it open."""
    if not database.exists() or is_a_copy(database):  # Opening it would make or spoil it.
        return False
    try:
        with closing(sqlite3.connect(database, timeout=0)) as db:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; SELECT 1 FROM sqlite_master")
    except sqlite3.Error as problem:
        return problem.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def step_of(file: Path) -> str:
    """The last migration that it has had."""
    with _looking_at(file, with_log=True) as db:
        return str(db.execute("SELECT version_num FROM alembic_version").fetchone()[0])


def holds_anything(database: Path) -> bool:
    with _looking_at(database, with_log=True) as db:
        return any(_rows(db, f"{query} LIMIT 1") for query in _BELONGINGS.values())


def only_in(earlier: Path, later: Path, *, counting_words: bool = True) -> dict[str, int]:
    """How many of each kind of thing would be lost, if one copy took the other's place."""
    kinds = _BELONGINGS | _WORDS if counting_words else _BELONGINGS  # There may be millions.
    with _looking_at(earlier) as old, _looking_at(later) as new:
        lost = {kind: len(_rows(old, sql) - _rows(new, sql)) for kind, sql in kinds.items()}
    return {kind: count for kind, count in lost.items() if count}


@contextmanager
def draft_for(file: Path) -> Iterator[Path]:
    """It takes the file's place all at once, and only if the block ends well."""
    with TemporaryDirectory(dir=file.parent, prefix=".wordtrail-") as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)  # It will hold pupils' names and the secret key.
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def copy_and_check(database: Path, draft: Path) -> None:
    try:
        with _looking_at(database, with_log=True) as source:
            source.execute("VACUUM INTO ?", [str(draft)])
    except sqlite3.Error as problem:
        raise StoreError(str(problem)) from None
    if fault := fault_in(draft):
        raise StoreError(f"the copy of {database} {fault}")


def _looking_at(file: Path, with_log: bool = False) -> closing[sqlite3.Connection]:
    """Read-only, since closing any other connection would write the log into the file."""
    how = "mode=ro" if with_log and log_of(file).exists() else "immutable=1"
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?{how}", uri=True))


def _rows(db: sqlite3.Connection, query: str) -> set[object]:
    with suppress(sqlite3.OperationalError):
        return set(db.execute(query))
    return set()
