"""No small change to a worked solution passes its check, unless it is right on fresh cases too."""

import heapq
import importlib
import math
import random
from itertools import pairwise, permutations

import pytest

from teachkit.checker.repair import variants
from teachkit.checker.traps import SLIPS, TRAPS
from teachkit.checker.trials import assess, attempt
from teachkit.exercises import Function, judge
from teachkit.exercises.lesson03 import exercises as third
from teachkit.exercises.lesson10 import exercises as tenth
from tests.exercises.cells import functions_in
from tests.exercises.test_every_exercise import LESSONS

FUNCTIONS = [
    pytest.param(exercise, id=f"{lesson}.{exercise.name}")
    for lesson in LESSONS
    for exercise in importlib.import_module(f"teachkit.exercises.{lesson}").exercises
    if isinstance(exercise, Function)
]


def first_failure(exercise, functions, cases):
    for number, case in enumerate(cases):
        outcome = attempt(exercise, functions, case, None if number else 30_000)
        if not assess(exercise, case, outcome).right:
            return [case]
    return []


@pytest.mark.slow
@pytest.mark.parametrize("exercise", FUNCTIONS)
def test_no_wrong_mutant_passes(exercise):
    fresh = exercise.random_cases("not the check's own", 120)
    mutants = list(variants(functions_in(exercise.source, exercise), [*TRAPS, *SLIPS]))
    renamed = [each for each in mutants if each.kind == "name"]
    mutants = [each for each in mutants if each.kind != "name"]
    mutants += random.Random(0).sample(renamed, min(len(renamed), 40))
    assert fresh and len(mutants) > 3
    survivors = [
        (mutant.kind, mutant.line, missed)
        for mutant in mutants
        if not first_failure(exercise, mutant.functions, exercise._cases)
        and (missed := first_failure(exercise, mutant.functions, fresh))
    ]
    assert survivors == []


def test_append_in_place_of_heappush_is_refused_and_named():
    def cheapest_path(graph, start, goal):
        settled, heap = set(), [(0, [start])]
        while heap:
            cost, path = heapq.heappop(heap)
            if path[-1] == goal:
                return path
            if path[-1] not in settled:
                settled.add(path[-1])
                for neighbour, length in graph[path[-1]].items():
                    heap.append((cost + length, path + [neighbour]))

    result = judge(third.cheapest_path, cheapest_path)
    assert result.mistake and "heap.append" in result.message and "heappush" in result.message


def test_straight_line_distance_is_refused():
    def best_order(start, buttons):
        def length(order):
            return sum(math.dist(*leg) for leg in pairwise([start, *order]))

        return min(permutations(buttons), key=length)

    assert not judge(tenth.best_order, best_order).passed
