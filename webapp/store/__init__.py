"""Tables, transactions, and the model's queries, each a function of a connection."""

from pathlib import Path

from sqlalchemy import Connection

from webapp.store.database import Database, OvertakenError, StoreError
from webapp.store.sqlite import Sqlite

__all__ = ["Connection", "Database", "OvertakenError", "StoreError", "open_database"]


def open_database(where: Path | str, *, waits_for_disk: bool = True) -> Database:
    """An SQLite file, or the URL of a PostgreSQL database.

    A commit to SQLite that does not wait is on the disk after the next one that does.
    """
    if isinstance(where, Path):
        return Sqlite(where, waits_for_disk)
    try:
        from webapp.store.postgres import Postgres
    except ImportError:
        raise StoreError(
            'its driver is not installed. In the source folder, run pip install ".[postgres]"'
        ) from None
    return Postgres(where)
