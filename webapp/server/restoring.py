"""Noticing that an SQLite database is missing or damaged, and putting a backup in its place."""

import os
import sys
import time
from pathlib import Path

from filelock import FileLock

from solver.reading.text import Note
from webapp.server import backups
from webapp.server.backups import Backup
from webapp.settings import Settings, SetupError, default_data_dir
from webapp.store import StoreError, files
from webapp.store.migrations import STEPS


class LostDataError(SetupError):
    def __init__(self, settings: Settings, fault: str) -> None:
        self.backup = next(backups.sound(settings), None)
        self.fault = f"The database {settings.database_file} {fault}."
        folder = (
            "" if settings.data_dir == default_data_dir() else f' --data-dir "{settings.data_dir}"'
        )
        if self.backup:
            remedy = (
                f"The newest good backup is from {self.backup.made_at:%d %B %Y, %H:%M}. "
                f"To go on from there, run: wordtrail restore{folder}"
            )
        else:
            remedy = f"If you have a backup, run: wordtrail restore FILE{folder}"
        afresh = f"To start again with nothing, move the folder {settings.data_dir} away."
        super().__init__(f"{self.fault} Nothing has been changed.\n{remedy}\n{afresh}")


def is_new(settings: Settings) -> bool:
    had_one = any(file.exists() for file in files.with_companions(settings.database_file))
    return not (had_one or backups.kept(settings))


def require_sound(settings: Settings, note: Note, *, thoroughly: bool) -> None:
    database, log = settings.database_file, files.log_of(settings.database_file)
    _set_aside_a_left_over_log(database, note)
    if fault := files.fault_in(database, with_log=True, thoroughly=thoroughly):
        if not files.fault_in(database):
            fault = f"does not go with the left-over {log.name}. If you copied it in, delete that"
        raise LostDataError(settings, fault)


def _set_aside_a_left_over_log(database: Path, note: Note) -> None:
    """SQLite would write it into a backup that has been copied over the database."""
    log = files.log_of(database)
    if log.exists() and database.exists() and files.is_a_copy(database):
        log.replace(aside := Path(f"{log}.left-over"))
        note(
            f"{database.name} has been replaced, so {log.name} was left over from the one before. "
            f"It is now {aside.name}, which you may delete"
        )


def newest_if_lost(settings: Settings) -> Path:
    """A database that is sound goes back only to a backup that is named."""
    try:
        good = [str(backup.file) for backup in backups.sound(settings)]
        is_lost = files.fault_in(settings.database_file, with_log=True)
    except (OSError, StoreError) as problem:
        raise SetupError(f"Cannot read {settings.data_dir}: {problem}.") from None
    if not good:
        raise SetupError(f"There is no good backup in {settings.backups}. Name a file to restore.")
    if not is_lost:
        raise SetupError(
            "\n".join(["The database is sound. To go back, name one of these:", *good])
        )
    return Path(good[0])


def restore(settings: Settings, file: Path) -> Backup | None:
    """Return where the database that it replaced has been kept, if there was one."""
    database = settings.database_file
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(settings.data_dir / "setup.lock"), files.draft_for(database) as draft:
            _require_restorable(file)
            files.copy_and_check(file, draft)  # First, since keeping another may push it out.
            replaced = _put_aside(settings)
        _give_to_the_folders_owner(settings)
    except (OSError, StoreError) as problem:
        raise SetupError(
            f"Nothing was restored: {problem}. Put that right, and try again."
        ) from None
    return replaced


def _require_restorable(file: Path) -> None:
    if fault := files.fault_in(file, with_log=True):
        raise StoreError(f"{file} {fault}")
    if files.step_of(file) not in STEPS:
        raise StoreError(f"{file} was made by a newer version of Wordtrail")


def _put_aside(settings: Settings) -> Backup | None:
    database, replaced = settings.database_file, None
    if files.is_in_use(database):
        raise StoreError("the server is running, so stop it first")
    _set_aside_a_left_over_log(database, lambda _note: None)
    if not files.fault_in(database, with_log=True):
        replaced = backups.keep_one(settings, "before-restore", time.time())
    elif database.exists() and database.stat().st_size:
        replaced = backups.keep_as_it_is(settings, time.time())
    for companion in files.with_companions(database)[1:]:
        companion.unlink(missing_ok=True)
    return replaced


def _give_to_the_folders_owner(settings: Settings) -> None:
    """Or a server that has its own user could not open what root has restored."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = settings.data_dir.stat()
        for file in settings.data_dir.rglob("*"):
            os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)
