"""Bring a database up to the current schema, with Alembic."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from webapp.store.database import Database, StoreError


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


STEPS = [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]
"""The latest first."""


def step_of(db: Connection) -> str | None:
    return MigrationContext.configure(db).get_current_revision()


def migrate(database: Database, up_to: str = "head") -> None:
    """Apply the missing steps in one transaction. Servers that start together take turns."""
    config = _config()
    with database.writing() as connection:
        revision = step_of(connection)
        if revision is None and inspect(connection).get_table_names():
            raise StoreError("the database holds another program's tables")
        if revision not in {None, *STEPS}:
            raise StoreError("the database was made by a newer version of Wordtrail")
        config.attributes["connection"] = connection
        command.upgrade(config, up_to)
