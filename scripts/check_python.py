"""Exit with status 0 if this Python can install Wordtrail, kernel and all, with no compiler."""

import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

# The versions of Python 3 for which every dependency has a wheel. gevent has none for a Mac's 3.11.
VERSIONS = {"linux": range(11, 16), "darwin": range(12, 16), "win32": range(11, 16)}


def has_wheels() -> bool:
    return (
        sys.implementation.name == "cpython"
        and sys.version_info.minor in VERSIONS.get(sys.platform, ())
        and sys.maxsize > 2**32
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
    )


def is_complete() -> bool:
    """Linux desktops come with a Python that lacks both."""
    return bool(find_spec("ensurepip")) and Path(sysconfig.get_path("include"), "Python.h").exists()


if __name__ == "__main__":
    sys.exit(not (has_wheels() and is_complete()))
