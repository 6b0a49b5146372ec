"""A consistent copy of an SQLite database that may be in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from webapp.store.database import StoreError

_HEADER = b"SQLite format 3\0"


def back_up(database: Path, copy: Path) -> None:
    """An earlier backup is replaced only once the new one is whole."""
    try:
        _check_may_replace(database, copy)
        with TemporaryDirectory(dir=copy.parent, prefix=".wordtrail-") as folder:
            draft = Path(folder) / "draft"
            draft.touch(mode=0o600)  # It will hold pupils' names and the secret key.
            with closing(sqlite3.connect(database)) as source:
                source.execute("VACUUM INTO ?", [str(draft)])
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(copy)
    except OSError as problem:
        raise StoreError(problem.strerror) from None
    except sqlite3.Error as problem:
        raise StoreError(str(problem)) from None


def _check_may_replace(database: Path, copy: Path) -> None:
    if copy.resolve().parent == database.resolve().parent and copy.name.startswith(database.name):
        raise StoreError("that name is kept for the database itself")
    if copy.exists():
        with copy.open("rb") as existing:
            if not copy.is_file() or existing.read(len(_HEADER)) not in (_HEADER, b""):
                raise StoreError("that file exists, and is not an earlier backup")
