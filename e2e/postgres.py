"""A real PostgreSQL of the tests' own, on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from e2e.programs import program
from e2e.server import free_port


class Postgres:
    def __init__(self):
        self._pg_ctl = program("pg_ctl", "PostgreSQL")
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        self._folder = Path(tempfile.mkdtemp(prefix="wordtrail-postgres-"))
        self.port, self.password = free_port(), secrets.token_hex(8)
        (self._folder / "password").write_text(self.password)
        if self._user:
            shutil.chown(self._folder, self._user)
        options = "--username=admin --auth=md5 --pwfile=password --encoding=UTF8 --no-locale -N"
        self._control("initdb", "-o", options)
        with (self._folder / "data/postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\nfsync = off\n"
            )
        self.start()

    def start(self):
        self._control("start", "--log=log")

    def stop(self, mode="immediate"):
        self._control("stop", f"--mode={mode}")

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def url(self, name):
        return f"postgresql://admin:{self.password}@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def stop_files_growing(self, backend_pid):
        command = [program("prlimit", "util-linux"), f"--pid={backend_pid}", "--fsize=1"]
        subprocess.run(command, user=self._user, check=True)

    @contextmanager
    def database(self, options=""):
        name = f"test_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        yield self.url(name)
        self.execute(f"DROP DATABASE {name} WITH (FORCE)")

    def _control(self, *arguments):
        command = [self._pg_ctl, "--pgdata=data", *arguments]
        done = subprocess.run(command, cwd=self._folder, user=self._user, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
