"""Fixtures that tests/ and e2e/ share."""

import pytest

from e2e.postgres import Postgres


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """Runs a test on each kind of database. SQLite has no URL."""
    if request.param == "sqlite":
        yield None
    else:
        with request.getfixturevalue("postgres").database() as url:
            yield url
