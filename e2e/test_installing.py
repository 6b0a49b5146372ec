"""Installing on a computer that has little: no Python, no compiler, no network or no room."""

import os
import re
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest
from packaging.utils import canonicalize_name

from e2e.server import BIN, ROOT, Server, copy_of_the_source, free_port, wait_until
from e2e.test_serving import play_a_round
from scripts import install
from scripts.check_python import VERSIONS

pytestmark = pytest.mark.slow

PLATFORMS = {
    "linux": ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28"],
    "darwin": ["x86_64-apple-darwin", "aarch64-apple-darwin"],
    "win32": ["x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"],
}


def script(file, text):
    file.write_text(f"#!/bin/sh\n{text}\n")
    file.chmod(0o755)
    return str(file)


def check_kernel(python, **variables):
    """The instructions that it checked, or else why it failed."""
    command = [python, ROOT / "tests/solver/check_kernel.py"]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert bool(done.returncode) != bool(done.stdout)
    return (done.stdout or done.stderr).strip()


def set_up(folder, **variables):
    environment = os.environ | {"PIP_COMPILE": "0"} | variables
    done = subprocess.run(folder / "scripts/setup", env=environment, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done


def pins(text):
    return {(canonicalize_name(name), v) for name, v in re.findall(r"(?m)^(\S+)==(\S+)", text)}


@pytest.mark.parametrize(
    ("platform", "minor"),
    [
        (p, minor)
        for system, minors in VERSIONS.items()
        for p in PLATFORMS[system]
        for minor in minors
    ],
)
def test_every_dependency_has_a_pinned_wheel(platform, minor):
    """Unlike pip, uv reads each requirement's conditions as the other computer would."""
    constraints = ROOT / "scripts/constraints.txt"
    command = [BIN / "uv", "pip", "compile", "pyproject.toml", f"--constraint={constraints}"]
    command += [
        "--only-binary=:all:",
        f"--python-platform={platform}",
        f"--python-version=3.{minor}",
    ]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "12.0", "UV_PYTHON_DOWNLOADS": "never"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "gevent==" in done.stdout
    assert pins(done.stdout) - pins(constraints.read_text()) == set()


def test_a_double_click_with_no_python_compiler_or_cache_plays_on_the_vector_kernel(
    tmp_path, monkeypatch, new_player
):
    """The real uv runs, but a stand-in for curl supplies it, and it is shown where Python is."""
    folder, programs = copy_of_the_source(tmp_path / "Frau Müller's Wordtrail"), tmp_path / "bin"
    programs.mkdir()
    for name in ("bash", "sh", "dirname", "uname", "mkdir", "cp"):
        (programs / name).symlink_to(shutil.which(name))
    installer = f'mkdir "$UV_UNMANAGED_INSTALL"; cp "{BIN}/uv" "$UV_UNMANAGED_INSTALL"'
    script(programs / "curl", f"echo '{installer}'")
    opened = tmp_path / "opened"
    variables = {
        "PATH": programs,
        "BROWSER": script(programs / "browser", f'echo "$1" >>{opened}'),
        "UV_PYTHON": (BIN / "python").resolve(),
        "PIP_NO_CACHE_DIR": 1,
        "PIP_COMPILE": 0,
        # The next port must stay free while it installs, so both are below those handed out.
        "WORDTRAIL_PORT": (port := 20_000 + 2 * (os.getpid() % 5000)),
    }
    starter = str(folder / "scripts/Start Wordtrail.command")

    with socket.create_server(("127.0.0.1", port)), monkeypatch.context() as patch:
        for name, value in variables.items():
            patch.setenv(name, str(value))
        server = Server([starter], port + 1, tmp_path, ROOT, patience=400)
        try:
            wait_until(opened.exists, "the browser is opened")
            environment = os.environ | {
                "WORDTRAIL_PORT": str(server.port),
                "WORDTRAIL_DATA_DIR": str(server.data_dir),
            }
            again = subprocess.run([starter], env=environment, capture_output=True, text=True)
            play_a_round(new_player(server))
        finally:
            server.stop()
    assert "uv will fetch one" in server.log
    assert "note:" not in server.log
    assert (again.stderr, "already running" in again.stdout) == ("", True)
    assert [url.rpartition("/")[0] for url in opened.read_text().split()] == [
        f"{server.url}/recover/start"
    ] * 2
    python = folder / ".venv/bin/python"
    assert check_kernel(python) == check_kernel(sys.executable)
    assert list(folder.glob(".venv/**/ziglang*")) == []

    # A build that fails takes away the kernel of the older sources, and leaves a working game.
    (folder / "solver/kernel/binding.h").write_text("#error This compiler is broken")
    broken = set_up(folder, PYTHON=str(variables["UV_PYTHON"]))
    assert (broken.returncode, "could not be built" in broken.stderr) == (0, True)
    assert "This compiler is broken" in (folder / ".venv/install.log").read_text()
    assert check_kernel(python) == "The kernel was not built."
    search = [python.with_name("wordsearch"), "data/grid4x4.txt", "data/words.txt", "PackedTrie"]
    assert "LEAP" in subprocess.check_output(search, cwd=folder, text=True).upper()


def test_an_install_with_no_network_says_so(tmp_path):
    nowhere = {"PIP_INDEX_URL": f"http://127.0.0.1:{free_port()}/simple", "PIP_RETRIES": "1"}
    alone = {"PIP_CONFIG_FILE": os.devnull, "PIP_FIND_LINKS": "", "PIP_EXTRA_INDEX_URL": ""}
    done = set_up(copy_of_the_source(tmp_path), **nowhere, **alone)
    assert done.returncode == 1
    assert "needs the internet" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("OSError: [Errno 28] No space left on device\nFailed to build wordtrail", "enough room"),
        ("OSError: [WinError 112] There is not enough space on the disk", "enough room"),
        ("Error: [Errno 13] Permission denied: '/opt/game/.venv'", "write to /opt/game/.venv."),
        ("Error: [Errno 30] Read-only file system: '/media/cd/.venv'", "write to /media/cd/.venv."),
        (
            "[WinError 5] Zugriff verweigert: 'C:\\\\game\\\\.venv'",
            "cannot write to C:\\game\\.venv.",
        ),
        ('''[Errno 13] Permission denied: "/Jo's game/.venv"''', "write to /Jo's game/.venv."),
        ("Retrying (Retry(total=4, ...\n  ERROR: Failed building wheel for gevent", "gevent would"),
        ("ERROR: Failed to build 'lxml' when getting requirements to build wheel", "lxml would"),
        ("Retry(total=0, ... [SSL: CERTIFICATE_VERIFY_FAILED] self-signed certificate", "A filter"),
        ("ERROR: No matching distribution found for gevent>=25", "gevent>=25 was not found"),
        ("Segmentation fault", "The lines above say why"),
    ],
)
def test_a_failed_install_names_its_cause(output, cause):
    *shown, said = install.explanation(output).splitlines()
    assert bool(shown) == ("lines above" in cause)
    assert cause in said


def test_an_installed_wheel_is_whole_and_plays_a_round(own_server, new_player, tmp_path):
    source = copy_of_the_source(tmp_path / "source")
    files = [path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()]
    subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, source], check=True)
    shutil.rmtree(source)
    (wheel,) = tmp_path.glob("*.whl")

    homes = {"solver": "", "webapp": "", "data": "solver/", "static": "webapp/"}
    homes |= {"templates": "webapp/", "translations": "webapp/"}
    shipped = {homes[top] + name for name in files if (top := name.split("/")[0]) in homes}
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
        licences = {name.rpartition("/")[2] for name in archive.namelist() if "/licenses/" in name}
    assert licences >= {"LICENSE", "wordnet.txt", "scowl.txt", "lexend-LICENSE.txt"}
    assert {name for name in packed if not name.endswith(".so")} == shipped

    environment = tmp_path / "environment"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin/python"]
    pinned = ["-c", ROOT / "scripts/constraints.txt"]
    subprocess.run([*pip, "install", "-q", "--no-compile", *pinned, wheel], check=True)
    assert check_kernel(environment / "bin/python") == check_kernel(sys.executable)
    play_a_round(new_player(own_server(Server.by_command, environment / "bin/wordtrail")))


def test_a_git_url_installs_with_no_compiler_and_no_download_of_one(tmp_path):
    source, target = copy_of_the_source(tmp_path / "source"), tmp_path / "target"
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@localhost"]
    for step in ("init", "add .", "commit --message=All"):
        subprocess.run([*git, *step.split()], check=True, capture_output=True)
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target", target]
    environment = os.environ | {"CC": "false", "WORDTRAIL_ENGINE": "python"}
    subprocess.run([*pip, f"git+{source.as_uri()}"], env=environment, check=True)
    shutil.rmtree(source)
    assert check_kernel(sys.executable, PYTHONPATH=str(target)) == "The kernel was not built."
    make = [sys.executable, target / "bin/wordsearch-make", "--size=4x4"]
    made = subprocess.run(make, cwd=tmp_path, env={"PYTHONPATH": target}, capture_output=True)
    assert (made.returncode, len(made.stdout.splitlines()) >= 4) == (0, True)
