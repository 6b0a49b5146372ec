import subprocess
import sys

import pytest

from e2e.programs import program
from e2e.server import ROOT


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the script relies on LD_PRELOAD")
def test_the_kernel_has_no_memory_error_or_undefined_behaviour():
    program("gcc", "GCC")
    subprocess.run(ROOT / "scripts/sanitize", check=True)
