"""The databases that the releases wrote, opened by today's code. record.py made them."""

import json
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from jinja2 import FileSystemBytecodeCache

from tests.compatibility.browsing import PASSWORD, Browser, Clock, serving
from webapp.settings import Settings
from webapp.store import open_database
from webapp.store.migrations import migrate


def read_frozen(release, file):
    return json.loads((Path(__file__).parent / release / file).read_text(encoding="utf-8"))


FIRST_RELEASE = "44c090c"
RECORD = read_frozen(FIRST_RELEASE, "record.json")
NAMES = SimpleNamespace(**RECORD["names"])
ROOM = RECORD["names"]["class"]
CONSOLE = f"{ROOM}/host"

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def load_rows(release, settings):
    frozen = read_frozen(release, "rows.json")
    with closing(open_database(settings.database)) as database:
        migrate(database, up_to=frozen["step"])
        with database.writing() as db:
            schema = sa.MetaData()
            schema.reflect(db)
            for table in schema.sorted_tables:
                if table.name != "alembic_version":
                    _fill(db, table, *frozen["tables"].pop(table.name))
    assert not frozen["tables"], "a released migration step has lost a table"


def _fill(db, table, columns, *rows):
    # JSON goes in as the text that was stored, which keeps its null apart from SQL's.
    insert = sa.table(table.name, *map(sa.column, columns)).insert()
    for row in rows:
        values = zip(columns, row, strict=True)
        db.execute(insert, {name: _value_for(table.c[name], value) for name, value in values})
    if db.dialect.name == "postgresql" and table.autoincrement_column is not None:
        sequence = sa.func.pg_get_serial_sequence(table.name, table.autoincrement_column.name)
        db.execute(sa.select(sa.func.setval(sequence, sa.func.max(table.autoincrement_column))))


def _value_for(column, value):
    if value is not None and isinstance(column.type, sa.Boolean):
        return bool(value)
    if value is not None and isinstance(column.type, sa.LargeBinary):
        return bytes.fromhex(value)
    return value


@pytest.fixture
def release():
    """The tests of a later release override this."""
    return FIRST_RELEASE


@pytest.fixture
def record(release):
    return read_frozen(release, "record.json")


@pytest.fixture
def clock(record):
    return Clock(record["now"])


@pytest.fixture
def settings(release, tmp_path, database_url):
    settings = Settings(
        data_dir=tmp_path, database_url=database_url, host_password=PASSWORD, race_budget=0.05
    )
    load_rows(release, settings)
    return settings


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def open_server(record, clock, compiled_templates):
    """Gives each recorded user with their old cookie and form token, and a `stranger`."""

    @contextmanager
    def open_(settings):
        with serving(settings, clock) as app:
            app.jinja_env.bytecode_cache = compiled_templates
            known = {name: Browser(app, *kept) for name, kept in record["browsers"].items()}
            yield SimpleNamespace(**known, stranger=Browser(app))

    return open_


@pytest.fixture
def users(open_server, settings):
    with open_server(settings) as users:
        yield users
