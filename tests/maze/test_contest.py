"""The contest programs agree with the package, and run with no package at all."""

import random
import subprocess
import sys

import pytest

from teachkit.exercises._random_cases import maze
from teachkit.maze import collect, escape
from teachkit.maze.contest import collect_program, escape_program


@pytest.mark.parametrize(
    "program, solver, marks, text, steps",
    [
        (escape_program, escape, "STabAB", "1 4\naSAT\n", "4"),
        (collect_program, collect, "@abcABC", "2 3\r\n@Aa\r\n...\r\n", "4"),
        (collect_program, collect, "@@aabAB", "@Ba#@Ab\n", "-1"),
    ],
)
def test_a_program(program, solver, marks, text, steps):
    dice = random.Random(marks)
    for trial in (maze(dice, marks) for _ in range(150)):
        route = solver(trial)
        assert program.fewest_steps(list(trial.rows)) == (route.steps if route else -1)
    bare = [sys.executable, "-I", "-S", program.__file__]
    assert subprocess.check_output(bare, input=text.encode()).decode().strip() == steps
