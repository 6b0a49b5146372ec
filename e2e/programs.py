"""Other people's servers, which `scripts/test --all` installs where it can."""

import os
import shutil
from pathlib import Path

import pytest


def program(name, package):
    """Where it is missing, its tests are skipped, but in CI they fail."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(
        name, path=os.pathsep.join([*os.get_exec_path(), *map(str, debian), "/usr/sbin"])
    )
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{package} is not installed")
    return found
