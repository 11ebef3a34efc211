"""No small change to a worked solution passes its check, unless it is right on fresh cases too."""

import importlib
import random

import pytest

from teachkit.checker import trials
from teachkit.checker.repair import variants
from teachkit.checker.trials import assess, attempt, edited
from teachkit.exercises import Function
from tests.exercises.cells import functions_in
from tests.exercises.test_every_exercise import LESSONS

FUNCTIONS = [
    pytest.param(exercise, id=f"{lesson}.{exercise.name}")
    for lesson in LESSONS
    for exercise in importlib.import_module(f"teachkit.exercises.{lesson}").exercises
    if isinstance(exercise, Function)
]


def first_failure(exercise, functions, cases):
    for case in cases:
        outcome = attempt(exercise, functions, case, 30_000)
        if not assess(exercise, case, outcome).right:
            return [case]
    return []


@pytest.fixture
def right_results_kept(monkeypatch):
    """The worked solution runs once on each case, and not again for every mutant."""
    right_result, kept = trials.right_result, {}

    def once(exercise, case):
        if id(case) not in kept:
            kept[id(case)] = case, right_result(exercise, case)
        return kept[id(case)][1]

    monkeypatch.setattr(trials, "right_result", once)


@pytest.mark.slow
@pytest.mark.parametrize("exercise", FUNCTIONS)
def test_no_wrong_mutant_passes(exercise, right_results_kept):
    fresh = exercise.random_cases("not the check's own", 120)
    mutants = list(variants(functions_in(exercise.source, exercise)))
    renamed = [each for each in mutants if each.kind in ("name", "missing")]
    mutants = [each for each in mutants if each.kind not in ("name", "missing")]
    mutants += random.Random(0).sample(renamed, min(len(renamed), 40))
    assert fresh and len(mutants) > 3
    assert not first_failure(exercise, edited(exercise, {}), exercise._cases), "needs more lines"
    survivors = [
        (mutant.kind, mutant.line, missed)
        for mutant in mutants
        if not first_failure(exercise, mutant.functions, exercise._cases)
        and (missed := first_failure(exercise, mutant.functions, fresh))
    ]
    assert survivors == []
