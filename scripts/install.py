"""Make .venv and install Wordtrail into it.

`setup` and `setup.cmd` find a Python, and run this with the extra to install, if any.
With --check, its exit status only says whether that has been done.
"""

import os
import re
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir
from zlib import crc32

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
LOG = VENV / "install.log"
KERNEL = ROOT / "solver/kernel"
CONSTRAINTS = Path("scripts/constraints.txt")
INCLUDED = {"game": ["game"], "load": ["game", "load"], "dev": ["game", "load", "dev"]}

# What a failure looks like in pip's output, and what to say. One fault can cause those below it.
CAUSES = {
    r"Errno (?:28|69|122)\b|WinError 112\b": (
        "There is not enough room on the disk. Free 1 GB, for {root} and {temporary} together."
    ),
    r"(?:Errno (?:1|13|30)|WinError (?:5|19|32))\][^'\"\n]*['\"](.+)['\"]": (
        "Wordtrail cannot write to {0}. Close the game if it is running, or copy Wordtrail to a "
        "folder of your own and start it there."
    ),
    r"Failed building wheel for (\S+)|Failed to build '?([\w.-]+)'?(?: when|\s*$)": (
        "The package {0} would not build on this computer. Use 64-bit Python 3.12, from "
        "python.org, for which nothing needs building."
    ),
    r"CERTIFICATE_VERIFY_FAILED|ProxyError|HTTP error 40[37]|40[37] Client Error": (
        "A filter on this network blocks the download. Try once at home, or on a phone's hotspot."
    ),
    r"Retry\(total=0|Max retries exceeded|ReadTimeout|IncompleteRead|incomplete-download": (
        "The first start needs the internet, and it could not be reached. Connect to it. "
        "If a school's filter is in the way, try once at home or on a phone's hotspot."
    ),
    r"No matching distribution found for (\S+)|The user requested \(constraint\) (\S+)": (
        "The package {0} was not found for this computer. A school's filter may hide it, so try "
        "once at home. Otherwise, use 64-bit Python 3.12, from python.org."
    ),
}
_LINES_SHOWN = 12


class InstallError(Exception):
    """Its text is all that the failed step printed."""


def main(*arguments: str) -> None:
    extra = next((name for name in arguments if name in INCLUDED), "game")
    if not holds(f"installed-{extra}", stamp()) or not runs("-c", ""):
        if "--check" in arguments:
            sys.exit(1)
        tell("Installing into .venv. This is needed only once, and takes a minute or two.")
        try:
            install(extra)
        except (InstallError, OSError) as error:
            with suppress(OSError):
                LOG.write_text(str(error), encoding="utf-8")
                tell(f"The details are in {LOG}.")
            sys.exit(explanation(str(error)))
    if not kernels():
        tell(without_the_kernel())


def install(extra: str) -> None:
    # A virtual environment breaks when it is moved, or when its Python is removed.
    home = os.fsencode(f"{ROOT}\n{sys.base_prefix}")
    if not holds("made-for", home) or not runs("-m", "pip", "--version"):
        run(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV)
        run(PYTHON, "-m", "ensurepip")  # By itself, since venv would hide why it failed.
        (VENV / "made-for").write_bytes(home)
    remove_kernels()  # Or a failed build would leave one from older sources.
    output = install_packages("." if extra == "game" else f".[{extra}]")
    LOG.write_text(output, encoding="utf-8")
    if not runs("-c", "import solver.kernel._kernel"):
        remove_kernels()
    # pip compiles what it copies, but not an editable install. This starts the commands sooner.
    runs("-m", "compileall", "-q", "solver", "webapp")
    for name in INCLUDED[extra]:
        (VENV / f"installed-{name}").write_bytes(stamp())


def install_packages(project: str) -> str:
    options = ("--verbose", "--disable-pip-version-check", f"--constraint={CONSTRAINTS}")
    command = (PYTHON, "-m", "pip", "install", *options, "--editable", project)
    try:
        return run(*command, WORDTRAIL_ENGINE="")
    except InstallError as error:
        if "ziglang" not in str(error) or "Successfully installed ziglang" in str(error):
            raise
        # The compiler could not be fetched, and the game is worth having without it.
        return f"{error}\n{run(*command, WORDTRAIL_ENGINE='python')}"


def explanation(output: str) -> str:
    """Where the cause is known, pip's own last words would only mislead."""
    for pattern, message in CAUSES.items():
        if found := re.search(pattern, output, re.MULTILINE):
            names = (name.replace("\\\\", "\\") for name in found.groups() if name)
            cause = message.format(*names, root=ROOT, temporary=gettempdir())
            return f"Wordtrail could not be installed. {cause}"
    last_lines = "\n".join(output.strip().splitlines()[-_LINES_SHOWN:])
    return f"{last_lines}\n\nWordtrail could not be installed. The lines above say why."


def without_the_kernel() -> str:
    remedy = f"{LOG} says why. To try again, delete {VENV}."
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        remedy = f"It needs Python's headers: install python3-dev, and then delete {VENV}."
    return (
        "note: the fast solver could not be built. The game works without it, but hides words "
        f"more slowly. {remedy}"
    )


def run(*command: str | Path, **variables: str) -> str:
    done = subprocess.run(
        command,
        cwd=ROOT,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise InstallError(done.stdout)
    return done.stdout


def runs(*arguments: str) -> bool:
    """Whether the Python of .venv succeeds with these."""
    try:
        run(PYTHON, *arguments)
    except (InstallError, OSError):
        return False
    return True


def kernels() -> list[Path]:
    return [*KERNEL.glob("_kernel*.so"), *KERNEL.glob("_kernel*.pyd")]


def remove_kernels() -> None:
    for kernel in kernels():
        kernel.unlink()


def holds(name: str, content: bytes) -> bool:
    return (VENV / name).exists() and (VENV / name).read_bytes() == content


def stamp() -> bytes:
    recipe = [ROOT / "pyproject.toml", ROOT / "setup.py", ROOT / CONSTRAINTS]
    sources = (file.read_bytes() for file in (*recipe, *sorted(KERNEL.glob("*.[ch]"))))
    return b"%x" % crc32(b"".join([bytes(ROOT), *sources]))


def tell(text: str) -> None:
    print(text, file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
