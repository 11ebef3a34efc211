"""The fixture `page`: the lesson that a test file is named after, once it has been run."""

import ast
import pickle
import re
from collections import ChainMap
from functools import partial

import pytest

from tests.running import NOTEBOOKS


class Page(dict):
    """`page["maze"]` is that variable as the lesson leaves it."""

    def __init__(self, run):
        self._pickled = run.names
        cells = run.fresh.cells
        self.prose = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        self._code = [ast.parse(cell.source) for cell in cells if cell.cell_type == "code"]

    def __missing__(self, name):
        return self.setdefault(name, pickle.loads(self._pickled[name]))

    def call(self, name, number=0):
        """The lesson's call of a function or a widget: read its `args`, or call it to make one.

        `number` counts the calls of that name from the top of the lesson.
        """
        calls = [
            node
            for cell in self._code
            for node in ast.walk(cell)
            if isinstance(node, ast.Call) and f".{ast.unparse(node.func)}".endswith(f".{name}")
        ]
        call = calls[number]
        held = ast.Call(ast.Name("_partial"), [call.func, *call.args], call.keywords)
        return eval(ast.unparse(held), {"_partial": partial}, self)

    def suggested(self, **live):
        """Make each widget that the prose spells out. `live` stands in for the lesson's own."""
        calls = re.findall(r"`(widgets\.\w+\(.*?\))`", self.prose)
        return [eval(call, {}, ChainMap(live, self)) for call in calls]

    def states(self, *figures):
        """Whether the prose has each of these numbers, written as 15,133 is."""
        written = set(re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", self.prose))
        return all(f"{figure:,}" in written for figure in figures)


@pytest.fixture(scope="module")
def page(run_of, request):
    """test_lesson06.py gets 06_….ipynb, and test_lecture.py gets lecture.ipynb."""
    name = request.path.stem.removeprefix("test_").removeprefix("lesson")
    (path,) = [path for path in NOTEBOOKS if f"{path.stem}_".startswith(f"{name}_")]
    return Page(run_of(path))
