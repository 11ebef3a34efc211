"""A check leaves the learner's variables as it found them, whatever its trial repairs do."""

import pytest

from teachkit.checker.apart import apart
from teachkit.exercises import Function, judge
from tests.exercises.cells import run_cell

SUM = Function("total", "Total", worked=lambda n: n + 6, cases=range(4))
# With `.copy()` taken out, as one trial repair does, this empties the learner's list.
TOTAL = """
def total(n):
    left = {}.copy()
    while left:
        n += left.pop()
    return n + {}
"""
HOMES = {
    "global": ("STEPS = [1, 2, 3]", "STEPS"),
    "nested": ("import numpy\nTABLE = {'a': ([1, 2, 3], numpy.ones(2))}", "TABLE['a'][0]"),
    "helper": ("STEPS = [1, 2, 3]\ndef steps(): return STEPS", "steps()"),
    "lambda in a table": ("STEPS = [1, 2, 3]\nWAYS = {0: lambda: STEPS}", "WAYS[0]()"),
    "closure": ("steps = (lambda kept: lambda: kept)([1, 2, 3])", "steps()"),
    "default": ("def steps(kept=[1, 2, 3]): return kept", "steps()"),
    "keyword default": ("def steps(*, kept=[1, 2, 3]): return kept", "steps()"),
    "cache": ("import functools\n@functools.cache\ndef steps(): return [1, 2, 3]", "steps()"),
    "attribute": ("def steps(): pass\nsteps.kept = [1, 2, 3]", "steps.kept"),
    "class": ("class A:\n STEPS = [1, 2, 3]\nclass B(A): pass", "B.STEPS"),
    "property": (
        "STEPS = [1, 2, 3]\nclass A:\n @property\n def steps(self): return STEPS\na = A()",
        "a.steps",
    ),
    "dataclass": (
        "import dataclasses\n@dataclasses.dataclass(slots=True)\nclass A:\n steps: list\n"
        "a = A([1, 2, 3])",
        "getattr(a, dataclasses.fields(a)[0].name)",
    ),
    "named tuple": ("from collections import namedtuple as n\na = n('A', 'b')([1, 2, 3])", "a.b"),
    "beside a maze and a game": (
        "from teachkit import lights, maze\nfrom numpy import sum, add\n"
        "ALL = maze.Maze.parse('SaAT'), lights.Game.grid(2, 2), sum, add, [1, 2, 3]\nALL[0].keys",
        "ALL[-1]",
    ),
    "bound method": ("get = {0: [1, 2, 3]}.get", "get(0)"),
    "partial": ("import functools\nget = functools.partial(lambda it: it, [1, 2, 3])", "get()"),
    "module": (
        "import types\nm = types.ModuleType('m')\nm.__file__ = 'm.py'\nm.S = [1, 2, 3]",
        "m.S",
    ),
}
UNCOPIED = {
    "by name": ("STEPS = [1, 2, 3]", "globals()['STEPS']"),
    "beside a generator": ("PAIR = [1, 2, 3], (n for n in [1])", "PAIR[0]"),
}


@pytest.mark.parametrize("home", [*HOMES, *UNCOPIED])
def test_trial_repairs_leave_the_learners_list_alone(home):
    setup, steps = (HOMES | UNCOPIED)[home]
    names = run_cell(setup)
    kept = eval(steps, names)
    assert not judge(SUM, run_cell(TOTAL.format(steps, "n * n"), names)["total"]).passed
    assert eval(steps, names) is kept and kept == [1, 2, 3]
    assert judge(SUM, run_cell(TOTAL.format(steps, 0), names)["total"]).passed
    slip = judge(SUM, run_cell(TOTAL.format(steps, "n"), names)["total"])
    assert ("return n + n" in slip.message) == (home in HOMES)


def test_a_widget_is_never_copied():
    import ipywidgets

    names = run_cell("def total(n): return n + slider.value", {"slider": ipywidgets.IntSlider(6)})
    assert apart([names["total"]]) is None and judge(SUM, names["total"]).passed


def test_the_check_itself_changes_nothing():
    names = run_cell("""
        calls, seen = 0, []
        def total(n, log=[]):
            global calls
            calls += 1
            seen.append(n), log.append(n)
            return n + 6
    """)
    assert SUM.check(names["total"]).passed and SUM.show(names["total"]).passed
    assert (names["calls"], names["seen"], names["total"].__defaults__) == (0, [], ([],))
