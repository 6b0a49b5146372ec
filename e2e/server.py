"""Real servers for the tests to talk to."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from http.client import BadStatusLine
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(sys.executable).parent
GUNICORN_FLAGS = ("-c", "python:webapp.gunicorn_config")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what, seconds=30):
    give_up_at = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up_at, f"gave up waiting until {what}"
        time.sleep(0.05)


def copy_of_the_source(folder):
    """As it would be downloaded, with nothing built."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def is_healthy(url):
    try:
        return _DIRECT.open(f"{url}/healthz", timeout=10).status == 200
    # A client that is given the very port that it calls hears its own request.
    except (OSError, BadStatusLine):
        return False


class Server:
    def __init__(self, command, port, folder, cwd, patience=30, **settings):
        """`settings` become WORDTRAIL_ variables."""
        self._command, self._folder, self._cwd = command, folder, cwd
        self._patience = patience
        self.data_dir = folder / "data"
        self.settings = {"data_dir": self.data_dir, "race_budget": 0.2} | settings
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.start()

    @classmethod
    def by_command(cls, folder, wordtrail=BIN / "wordtrail", **settings):
        port = free_port()
        command = [wordtrail, "serve", "--port", str(port), "--data-dir", folder / "data"]
        return cls(command, port, folder, cwd=folder, **settings)

    @classmethod
    def by_gunicorn(cls, folder, app, port=None, workers=2, **settings):
        port = port or free_port()
        flags = (*GUNICORN_FLAGS, f"--workers={workers}", f"--bind=127.0.0.1:{port}")
        command = [BIN / "gunicorn", *flags, app]
        return cls(command, port, folder, cwd=ROOT, **settings)

    @classmethod
    def with_clock(cls, folder, **settings):
        return cls.by_gunicorn(folder, "e2e.clocked_app:create_app()", **settings)

    def start(self):
        settings = {
            f"WORDTRAIL_{n.upper()}": str(value or "") for n, value in self.settings.items()
        }
        with (self._folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self._command,
                cwd=self._cwd,
                env=os.environ | settings,
                stdout=log,
                stderr=log,
                start_new_session=True,
                # A shell starts background commands with Ctrl-C ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        wait_until(self._is_healthy, "the server is up", self._patience)

    @property
    def log(self):
        return (self._folder / "log").read_text()

    def family(self):
        """The server's process and all that descend from it."""
        master = psutil.Process(self.process.pid)
        return [master, *master.children(recursive=True)]

    def workers(self):
        return psutil.Process(self.process.pid).children()

    def task_processes(self):
        return [p for p in self.family() if is_alive(p) and "webapp.tasks" in p.cmdline()]

    def skip_ahead(self, seconds):
        """Move the clock of a server from `with_clock`."""
        with (self.data_dir / "skips").open("a") as skips:
            skips.write(f"{seconds}\n")

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def _is_healthy(self):
        assert self.process.poll() is None, f"the server did not start:\n{self.log}"
        return is_healthy(self.url)
