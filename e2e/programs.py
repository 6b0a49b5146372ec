"""Other people's programs, which `scripts/test --all` installs where it can."""

import os
import shutil
from pathlib import Path

import pytest

TOOLS = Path(__file__).resolve().parent.parent / ".tools"


def program(name, package):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [*os.get_exec_path(), *map(str, debian), "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join(folders)) or _missing(package)


def tool(path, package):
    return TOOLS / path if (TOOLS / path).exists() else _missing(package)


def _missing(package):
    """Its tests are skipped, but in CI they fail."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{package} is not installed")
