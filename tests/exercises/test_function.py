"""A function is judged by what it does, and each known mistake gets its own message."""

import itertools
from collections import deque

import numpy as np
import pytest

from teachkit.errors import InputError
from teachkit.exercises import Construction, Function, Mistake, same_items

STEPS = (-1, 1)


def inside(length, cell):
    return 0 <= cell < length


def neighbours(corridor, cell):
    found = deque(cell + step for step in STEPS)
    return [other for other in found if inside(len(corridor), other)]


def wraps(corridor, cell):
    return [other for other in (cell - 1, cell + 1) if other < len(corridor)]


@pytest.fixture
def exercise():
    return Function(
        "neighbours",
        "Neighbours",
        worked=neighbours,
        cases=[(["."] * length, cell) for length in range(1, 6) for cell in range(length)],
        compare=same_items,
        hints=["Look left.", "Look right."],
        reasoning="Two ways, two ends.",
        lines=20_000,
        mistakes=[
            Mistake("wraps", "Index -1 is the last.", like=wraps),
            Mistake("itself", "Not itself.", when=lambda case, result: case[1] in result),
            Mistake("overruns", "Mind the end.", raises=IndexError),
            Mistake("endless", "What ends the loop?", endless=True),
        ],
    )


@pytest.mark.parametrize("form", [list, tuple, set, iter, deque, reversed, np.array, dict.fromkeys])
def test_a_right_answer_passes_in_any_form(exercise, form):
    def theirs(corridor, cell):
        found = form([i for i in range(len(corridor)) if abs(i - cell) == 1])
        return found.keys() if isinstance(found, dict) else found

    assert exercise.check(theirs).passed


def forgets_the_left_end(corridor, cell):
    yield cell - 1
    if cell + 1 < len(corridor):
        yield cell + 1


def counts_itself(corridor, cell):
    return [i for i in range(len(corridor)) if abs(i - cell) <= 1]


def overruns(corridor, cell):
    return [i for i in (cell - 1, cell + 1) if i >= 0 and corridor[i]]


def yields_for_ever(corridor, cell):
    while True:
        yield cell


def only_looks_right(corridor, cell):
    return [cell + 1] if cell + 1 < len(corridor) else []


@pytest.mark.parametrize(
    "theirs, status, mistake",
    [
        (forgets_the_left_end, "wrong", "wraps"),
        (counts_itself, "wrong", "itself"),
        (overruns, "raised", "overruns"),
        (yields_for_ever, "stopped", "endless"),
        (lambda corridor, cell: itertools.count(), "stopped", "endless"),
        (only_looks_right, "wrong", None),
        (lambda corridor, cell: object(), "wrong", None),
        (lambda corridor: [], "raised", None),
    ],
)
def test_each_mistake_gets_its_own_message_and_no_other(exercise, theirs, status, mistake):
    result = exercise.check(theirs)
    assert (result.status, result.mistake) == (status, mistake)
    told = [known.name for known in exercise.mistakes if known.message in result.message]
    assert told == ([mistake] if mistake else [])


def test_the_smallest_failing_case_is_kept(exercise):
    result = exercise.check(only_looks_right)
    assert exercise.case == ([".", "."], 1)
    assert "neighbours(*neighbours.case)" in result.message
    exercise.case[0].clear()
    assert exercise.check(neighbours).passed


def test_an_error_shows_the_learners_line_alone(exercise):
    message = exercise.check(overruns).message
    assert "in overruns:  return [i for i in" in message
    assert "job" not in message and "teachkit" not in message


def test_an_untouched_stub_differs_from_a_missing_return(exercise):
    def stub(corridor, cell):
        """The cells next to this one."""
        ...

    def attempt(corridor, cell):
        neighbours(corridor, cell)

    assert exercise.check(stub).status == "todo"
    assert exercise.show(stub).status == "todo"
    assert exercise.check(attempt).mistake == "no return"


def test_a_result_in_place_of_the_function_is_explained(exercise):
    assert "no brackets" in exercise.check([1, 2]).message


@pytest.mark.parametrize(
    "changes, passes, told", [("note", True, True), ("allow", True, False), ("refuse", False, True)]
)
def test_changed_arguments(exercise, changes, passes, told):
    def scribbles(corridor, cell):
        corridor[cell] = "x"
        return neighbours(corridor, cell)

    exercise.changes = changes
    result = exercise.check(scribbles)
    assert (result.passed, "Work on a copy" in result.message) == (passes, told)
    assert exercise.attempt(lambda corridor, cell: corridor, case=exercise._cases[0]).value == ["."]


def test_show_runs_one_case_with_its_prints_and_earns_nothing(exercise):
    def chatty(corridor, cell):
        print("looking at", cell)
        return neighbours(corridor, cell)

    result = exercise.show(chatty, case=("." * 9, 7))
    assert result.passed and "looking at 7" in result.message
    assert exercise.status == "todo"


def test_hints_come_one_at_a_time(exercise):
    first, second, third = (repr(exercise.hint()) for _ in range(3))
    assert "Look left." in first and "Look right." not in first
    assert "Look right." in second and "solution()" in second
    assert third == second and "def " not in third


def test_the_worked_solution_brings_all_it_needs_and_no_more(exercise):
    cell = {}
    exec(exercise.source, cell)
    assert set(cell) == {"__builtins__", "deque", "STEPS", "inside", "neighbours"}
    assert exercise.check(cell["neighbours"]).passed
    assert "Two ways, two ends." in repr(exercise.solution())


def test_several_functions_are_judged_together():
    def pack(row, column):
        return row * 8 + column

    def unpack(number):
        return divmod(number, 8)

    def stub(number): ...

    exercise = Function(
        "packing",
        "Pack and unpack",
        worked=[pack, unpack],
        cases=itertools.product(range(8), repeat=2),
        run=lambda cell, pack, unpack: unpack(pack(*cell)),
        judge=lambda cell, result: tuple(result) == cell or "It came back changed.",
    )
    assert exercise.check(lambda r, c: r << 4 | c, lambda n: [n >> 4, n & 15]).passed
    assert "came back changed" in exercise.check(lambda r, c: r + c, unpack).message
    assert "body of `unpack`," in exercise.check(pack, stub).message


def test_a_learners_text_stays_text(exercise):
    page = exercise.check(lambda corridor, cell: "<img src=x>")._card()._repr_html_()
    assert "<img" not in page and "&lt;img" in page


@pytest.mark.parametrize("judge", [lambda *_: 1 / 0, lambda *_: "No."])
def test_a_faulty_judge_is_not_blamed_on_the_learner(exercise, judge):
    exercise.judge = judge
    with pytest.raises(InputError, match="ZeroDivisionError|No."):
        exercise.check(neighbours)
    with pytest.raises(InputError, match="ZeroDivisionError|No."):
        Construction("even", "Even", judge=judge, example=2).check(4)


def test_a_mistake_needs_one_sign():
    with pytest.raises(InputError, match="exactly one"):
        Mistake("vague", "Hmm.")


@pytest.mark.parametrize(("right", "status", "count"), [(False, "wrong", 2), (True, "passed", 50)])
def test_slow_judging_cuts_short_only_a_failed_check(monkeypatch, right, status, count):
    judged = set()  # on this clock, each case takes a minute to judge
    monkeypatch.setattr("teachkit.checker.function.process_time", lambda: 60 * len(judged))

    def judge(case, result):
        judged.add(case)
        return right or type(result) is bool

    exercise = Function(
        "size", "Size", worked=inside, cases=[(n, 0) for n in range(50)], judge=judge
    )
    assert exercise.check(lambda length, cell: 1).status == status
    assert len(judged) == count


def test_right_but_slow_code_is_told_so(exercise, monkeypatch):
    monkeypatch.setattr("teachkit.checker.function._PATIENCE_SECONDS", 0.001)

    def slow(corridor, cell):
        sum(range(2_000_000))
        return neighbours(corridor, cell)

    result = exercise.check(slow)
    assert result.status == "stopped" and "too slow" in result.message
