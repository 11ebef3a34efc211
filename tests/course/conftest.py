import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    """Runs a command of the first release, which is taken from the repository's history."""
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.check_output(
        ["git", "archive", "394a23a", "src", "notebooks"], cwd=Path(__file__).parents[2]
    )
    subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)

    def run(*words):
        subprocess.run([sys.executable, "-m", "teachkit", *words], cwd=folder / "src", check=True)

    return run
