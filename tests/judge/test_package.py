"""The packages, as the format's own tool checks them."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

from teachkit.cli import main
from teachkit.course.judge.problems import PROBLEMS
from teachkit.course.judge.running import compiler
from tests.conftest import unavailable


def secret_tests(folder, *words):
    assert main(["judge", "lights", "--package", str(folder), *words]) == 0
    return {it.name: it.read_text() for it in (folder / "data/secret").iterdir()}


def test_the_secret_tests_come_from_the_seed_and_nothing_is_written_over(tmp_path, capsys):
    first = secret_tests(tmp_path / "a")
    seed = capsys.readouterr().out.split("--seed ")[1].split()[0]
    assert secret_tests(tmp_path / "b", "--seed", seed) == first != secret_tests(tmp_path / "c")
    assert main(["judge", "escape", "--package", str(tmp_path / "a")]) == 2


@pytest.mark.slow
@pytest.mark.parametrize("problem", PROBLEMS)
def test_verifyproblem_passes(problem, tmp_path):
    if not (find_spec("problemtools") and compiler()):
        unavailable("this needs problemtools and a C++ compiler")
    options = ["--seed", "1", "--lang", "ru" if problem == "lights" else "en"]
    assert main(["judge", problem, "--package", str(tmp_path / problem), *options]) == 0
    python = f"{sys.executable} -S"  # in place of pypy3
    languages = {
        "python3": {"compile": "true {files}", "run": f'{python} "{{mainfile}}"'},
        "cpp": {"compile": f"{compiler()} -O2 -std=c++17 -Wall -Werror -o {{binary}} {{files}}"},
    }
    (tmp_path / "problemtools").mkdir()
    (tmp_path / "problemtools/languages.yaml").write_text(json.dumps(languages))
    parts = "config data graders submissions validators".split()  # the statement needs TeX
    done = subprocess.run(
        [sys.executable, "-m", "problemtools.verifyproblem", tmp_path / problem, "-p", *parts],
        env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    print(done.stdout, done.stderr)
    assert done.returncode == 0 and "0 errors" in done.stdout
