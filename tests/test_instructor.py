"""The worked solutions in instructor/: their code runs, and they match the lessons' homework."""

import ast
import json
import re
from pathlib import Path

import pytest

from teachkit.maze import Maze
from tests.running import OPTIONAL

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "instructor"
LESSONS = {
    path.name.split("_")[0]: path
    for path in sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
    if not path.name.startswith("00") and path.name not in OPTIONAL
}


def solutions(lesson):
    return (FOLDER / f"lesson{lesson}.md").read_text(encoding="utf-8")


def program(lesson):
    """The Python blocks of a file, with every other line blank, so that line numbers match."""
    lines, inside = [], False
    for line in solutions(lesson).splitlines():
        if line.startswith("```"):
            inside = line == "```python"
        lines.append(line if inside and line != "```python" else "")
    return "\n".join(lines)


def cells(lesson, kind):
    notebook = json.loads(LESSONS[lesson].read_text(encoding="utf-8"))
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == kind]


def problems(lesson):
    """The heading that each homework problem should have, such as "1. A hammer"."""
    [cell] = [cell for cell in cells(lesson, "markdown") if "## Homework" in cell]
    found = re.findall(r"(?m)^(\d+\.) \*\*(.+?)\.?\*\*", cell.split("## Homework")[1])
    return [f"{number} {title}" for number, title in found]


def first_value(code, name):
    """The maze or board that the code first gives this name, at its top level."""
    for statement in ast.parse(code).body:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == name:
            return eval(ast.unparse(statement.value), {"Maze": Maze})
    return None


def test_one_file_for_each_lesson():
    expected = {f"lesson{lesson}.md" for lesson in LESSONS}
    assert {path.name for path in FOLDER.glob("*.md")} == expected | {"README.md"}


@pytest.mark.parametrize("lesson", LESSONS)
def test_code_runs(lesson):
    code = compile(program(lesson), str(FOLDER / f"lesson{lesson}.md"), "exec")
    exec(code, {"__name__": "__main__"})


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_problem_has_a_solution_and_a_scheme_out_of_ten(lesson):
    _, *parts = re.split(r"(?m)^## (.+)$", solutions(lesson))
    headings, sections = parts[::2], parts[1::2]
    assert headings and headings == problems(lesson)
    for heading, section in zip(headings, sections, strict=True):
        assert "```python" in section and "assert " in section, heading
        _, scheme = section.split("| marks | for |")
        assert sum(map(int, re.findall(r"(?m)^\| (\d+) \|", scheme))) == 10, heading
        assert "**Likeliest wrong answer:**" in scheme, heading


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_copied_opening_is_the_lessons_own(lesson):
    """A solution calls it `opening`. The lessons call it `maze`, or `opening` if it is a board."""
    copied = first_value(program(lesson), "opening")
    if copied is None:
        assert not re.search(r"opening (maze|board)", solutions(lesson))
    else:
        name = "maze" if isinstance(copied, Maze) else "opening"
        assert copied == first_value("\n".join(cells(lesson, "code")), name)
