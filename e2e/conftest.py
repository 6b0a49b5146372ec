import os
import shutil
from pathlib import Path
from tempfile import mkdtemp

import pytest
from playwright.sync_api import expect

from e2e.player import Player
from e2e.server import Server
from e2e.teacher import Teacher

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}

expect.set_options(timeout=15_000)


def chromium_path():
    """None leaves it to Playwright's own copy."""
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return os.environ.get("WORDTRAIL_CHROMIUM") or installed


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {
        "executable_path": chromium_path(),
        # A name that is not localhost, and so not a secure context, as on a school's network.
        "args": ["--host-resolver-rules=MAP school.test 127.0.0.1", "--no-proxy-server"],
    }


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    # Every round starts a race, in which both lists use up the whole budget.
    server = Server.with_clock(tmp_path_factory.mktemp("server"), race_budget=0.05)
    yield server
    server.stop()
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def own_server(tmp_path):
    """Starts servers that a test may stop or break."""
    started = []

    def start(how=Server.by_command, *arguments, **settings):
        folder = Path(mkdtemp(dir=tmp_path))
        started.append(how(folder, *arguments, **settings))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def new_player(new_context, request):
    """Every player also watches for script errors, CSP violations and outside requests."""
    players = []

    def arrive(at=None, role=Player, is_new=False, **device):
        port = (at or request.getfixturevalue("server")).port
        page = new_context(**(LAPTOP | device)).new_page()
        players.append(role(page, f"http://school.test:{port}", is_new))
        return players[-1]

    yield arrive
    assert [fault for player in players for fault in player.faults] == []


@pytest.fixture
def player(new_player):
    return new_player()


@pytest.fixture
def phone(new_player):
    return new_player(**PHONE)


@pytest.fixture
def teacher(new_player):
    teacher = new_player(role=Teacher)
    teacher.host(seconds=600)
    return teacher


@pytest.fixture
def admit(new_player):
    def admit(teacher, name, **device):
        pupil = new_player(**device)
        pupil.join(teacher.code, name)
        expect(pupil.page).to_have_url(f"{pupil.url}/room/{teacher.code}")
        return pupil

    return admit
