"""What a load balancer or a monitor is told."""

import sys

import psutil
import pytest
from sqlalchemy import text

from tests.webapp.conftest import on_sqlite
from webapp.store.tables import metadata

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It limits the size of files")


def statuses(app):
    return [app.test_client().get(path).status_code for path in ("/healthz", "/readyz")]


def send(visitor, word):
    return visitor.post(f"{visitor.round}/guesses", word=word).status_code


def test_a_server_with_a_sound_database_is_ready_and_asking_leaves_nothing(app, services):
    def rows():
        with services.database.reading() as db:
            return [db.execute(table.select()).all() for table in metadata.sorted_tables]

    before = rows()
    assert [statuses(app) for _ in range(10)] == [[200, 200]] * 10
    assert rows() == before


@on_linux
@on_sqlite
@pytest.mark.parametrize("bytes_free", [0, 10_000])
def test_sqlite_is_not_ready_without_room_for_a_word(app, visitor, settings, bytes_free):
    visitor.start()
    (log,) = settings.data_dir.glob("*-wal")
    usual = psutil.Process().rlimit(psutil.RLIMIT_FSIZE)
    psutil.Process().rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size + bytes_free, usual[1]))
    try:
        when_full = send(visitor, "leap"), statuses(app)
    finally:
        psutil.Process().rlimit(psutil.RLIMIT_FSIZE, usual)
    assert when_full == (503, [200, 503])
    assert (statuses(app), send(visitor, "leap")) == ([200, 200], 200)


@on_linux
@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_postgres_is_not_ready_while_no_file_can_grow(app, visitor, services, postgres):
    def fill_the_disk():
        """For the next writer alone, since a connection that fails is replaced."""
        with services.database.writing() as db:
            backend = db.scalar(text("SELECT pg_backend_pid()"))
        postgres.stop_files_growing(backend)

    visitor.start()
    assert statuses(app) == [200, 200]
    fill_the_disk()
    assert send(visitor, "leap") == 503
    fill_the_disk()
    assert statuses(app) == [200, 503]
    assert (statuses(app), send(visitor, "leap")) == ([200, 200], 200)


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
@pytest.mark.parametrize(
    ("fault", "repair"),
    [
        ("ALLOW_CONNECTIONS false", "ALLOW_CONNECTIONS true"),
        ("SET default_transaction_read_only = on", "RESET ALL"),
    ],
)
def test_a_server_that_cannot_save_is_up_but_not_ready(app, postgres, database_url, fault, repair):
    name = database_url.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} {fault}")
    postgres.execute(
        f"SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    assert statuses(app) == [200, 503]
    postgres.execute(f"ALTER DATABASE {name} {repair}")
    assert statuses(app) == [200, 200]
