"""Make the data folder ready: a secret key, and a database of the current version."""

import secrets
from pathlib import Path

from filelock import FileLock

from webapp.settings import Settings, SetupError
from webapp.store import StoreError
from webapp.store.migrations import migrate


def prepare(settings: Settings) -> str:
    """Return the secret key. Any number of processes may call this at once."""
    folder = settings.data_dir
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "setup.lock"):
            migrate(settings.database_file)
            return _secret_key(folder / "secret-key")
    except (OSError, StoreError) as problem:
        cause = problem.strerror if isinstance(problem, OSError) else problem
        raise SetupError(
            f"Cannot use the data folder {folder}: {cause}. Put that right, or choose another "
            "folder with --data-dir or WORDTRAIL_DATA_DIR."
        ) from None


def _secret_key(file: Path) -> str:
    file.touch(mode=0o600)
    key = file.read_text(encoding="ascii", errors="ignore").strip()
    if not key:
        key = secrets.token_hex(32)
        file.write_text(key, encoding="ascii")
    return key
