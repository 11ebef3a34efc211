"""Lesson 7's exercises, answered as learners answer them."""

from itertools import product

import numpy as np
import pytest

from teachkit.exercises.lesson07 import exercises
from teachkit.lights.elimination import eliminate, null_space, solve


def every_solution(A, b):
    return [x for x in product([0, 1], repeat=A.shape[1]) if np.array_equal(A @ x % 2, b)]


def basis_as_lists(A, own=1, pivot_of=lambda done, row: done.pivots[row]):
    done, basis = eliminate(A), []
    for free in done.free:
        q = [0] * len(A[0])
        for row in range(done.rank):
            if done.reduced[row][free]:
                q[pivot_of(done, row)] = 1
        q[free] = own
        basis.append(q)
    return basis


def another_basis(A):
    return np.cumsum(null_space(A), axis=0) % 2


def sums(A):
    basis = null_space(A)
    for choice in product([0, 1], repeat=len(basis)):
        yield np.array(choice, dtype=int) @ basis


def by_choices(A, b):
    x = solve(A, b)
    return set() if x is None else {tuple((x + q) % 2) for q in sums(A)}


def adds_each_pattern(A, b):
    x = solve(A, b)
    if x is None:
        return []
    return [x] + [x ^ q for q in null_space(A)]


def forgets_the_first(A, b):
    return adds_each_pattern(A, b)[1:]


def forgets_the_remainder(A, b):
    x = solve(A, b)
    return [] if x is None else [x + q for q in sums(A)]


def forgets_to_add(A, b):
    return [] if solve(A, b) is None else [q % 2 for q in sums(A)]


def forgets_none(A, b):
    x = solve(A, b)
    return [(x + q) % 2 for q in sums(A)]


def forgets_none_and_doubles(A, b):
    found = [solve(A, b)]
    for q in null_space(A):
        found += [x ^ q for x in found]
    return found


def returns_inside_the_loop(A, b):
    for y in null_space(A.T):
        return y @ b % 2 == 0
    return True


@pytest.mark.parametrize(
    "name, answer, mistake",
    [
        ("span_size", 16, "dependent"),
        ("span_size", 4, "vectors"),
        ("span_size", 7, "no zero"),
        ("quiet_basis", lambda A: basis_as_lists(A, own=0), "no free button"),
        ("quiet_basis", lambda A: np.eye(len(A[0]))[eliminate(A).free], "free button alone"),
        ("quiet_basis", lambda A: basis_as_lists(A, pivot_of=lambda _, row: row), "row for pivot"),
        ("quiet_basis", lambda A: [q % 2 for q in sums(A)], "whole span"),
        ("quiet_basis", lambda A: basis_as_lists(A)[:1], None),
        ("all_solutions", adds_each_pattern, "basis alone"),
        ("all_solutions", forgets_the_first, "basis alone"),
        ("all_solutions", forgets_the_remainder, "whole numbers"),
        ("all_solutions", forgets_to_add, "quiet patterns"),
        ("all_solutions", forgets_none, "no solution"),
        ("all_solutions", forgets_none_and_doubles, "no solution"),
        ("all_solutions", lambda A, b: [], None),
        ("all_solutions", lambda A, b: list(by_choices(A, b)) * 2, None),
        ("all_solutions", lambda A, b: list(len(A)), None),
        ("impossible", (4, 0), "claims"),
        ("impossible", (384, 0), "claims"),
        ("impossible", (9, 23), "ranks"),
        ("impossible", (512, 8_388_608), "solvable"),
        ("impossible", (0, 4), "nullity"),
        ("unsolvable", "1001/1111/1111/1001", None),
        ("unsolvable", "1000/0000/0000/0000", None),
        ("is_solvable", lambda A, b: eliminate(A).rank == len(b), "full rank"),
        ("is_solvable", lambda A, b: len(null_space(A.T)) == 0, "full rank"),
        ("is_solvable", lambda A, b: len(null_space(A)) == 0, "full rank"),
        ("is_solvable", lambda A, b: not (null_space(A) @ b % 2).any(), "no transpose"),
        ("is_solvable", lambda A, b: all(y @ b % 2 == 0 for y in null_space(A)), "no transpose"),
        ("is_solvable", returns_inside_the_loop, "one pattern"),
        ("is_solvable", lambda A, b: not (null_space(A.T) @ b).any(), "count for parity"),
        ("is_solvable", lambda A, b: sum(b) % 2 == 0, None),
    ],
)
def test_a_wrong_answer_gets_its_own_name_or_none(name, answer, mistake):
    result = getattr(exercises, name).check(answer)
    assert not result.passed and result.mistake == mistake
    assert name in ("span_size", "impossible") or result.scene is not None


@pytest.mark.parametrize(
    "name, answer",
    [
        ("span_size", 8),
        ("quiet_basis", basis_as_lists),
        ("quiet_basis", another_basis),
        ("all_solutions", by_choices),
        ("impossible", [0, 25_165_824]),
        ("unsolvable", [[0, 1, 0, 0], [0, 1, 0, 0], [0] * 4, [0] * 4]),
        ("is_solvable", lambda A, b: not (null_space(A.T) @ b % 2).any()),
        ("is_solvable", lambda A, b: eliminate(np.c_[A, b]).rank == eliminate(A).rank),
    ],
)
def test_another_right_answer_passes(name, answer):
    assert getattr(exercises, name).check(answer).passed


def test_the_worked_solutions_agree_with_trying_every_x():
    chance = np.random.default_rng(0)
    for _ in range(30):
        A = chance.integers(0, 2, chance.integers(1, 6, 2))
        b = chance.integers(0, 2, len(A))
        found = exercises.all_solutions.worked(A, b)
        assert sorted(map(tuple, found)) == every_solution(A, b)
        assert exercises.is_solvable.worked(A, b) == bool(found)
