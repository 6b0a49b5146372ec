"""Move a server from SQLite to PostgreSQL."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from webapp.server.backups import back_up
from webapp.server.preparing import secret_key_of
from webapp.settings import Settings, SetupError
from webapp.store import StoreError, open_database
from webapp.store.copying import copy_rows
from webapp.store.files import is_in_use
from webapp.store.migrations import migrate


def copy_to_postgres(settings: Settings) -> Counter[str]:
    """Return the rows in each table. A snapshot is upgraded, so the file stays as a way back."""
    if is_in_use(settings.database_file):
        raise SetupError("Stop the server first, or what it saves after the copy would be lost.")
    try:
        with TemporaryDirectory(prefix="wordtrail-copy-") as folder:
            back_up(settings.database_file, snapshot := Path(folder) / "snapshot")
            with (
                closing(open_database(snapshot)) as source,
                closing(open_database(settings.database)) as target,
            ):
                migrate(source)
                secret_key_of(source, settings)
                migrate(target)
                return copy_rows(source, target)
    except (StoreError, OSError) as problem:
        raise SetupError(
            f"Nothing was copied: {problem}. Put that right, and try again. "
            "To make an empty database, run createdb -O USER -E UTF8 -T template0 NAME."
        ) from None
