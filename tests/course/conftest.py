import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def first_release(release):
    """Runs a command of the first release."""

    def run(*words):
        subprocess.run([sys.executable, "-m", "teachkit", *words], cwd=release / "src", check=True)

    return run
