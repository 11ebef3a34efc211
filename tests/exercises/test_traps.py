"""Python's own traps are recognised in an exercise that lists no mistakes at all."""

import heapq

import pytest

from teachkit.exercises import Construction, Function, Prediction, judge
from teachkit.lights import Game


def identity(n):
    return [[int(row == column) for column in range(n)] for row in range(n)]


def shared_rows(n):
    rows = [[0] * n] * n
    for at in range(n):
        rows[at][at] = 1
    return rows


def early(n):
    rows = []
    for at in range(n):
        rows.append([int(at == column) for column in range(n)])
        return rows


def uncopied(n):
    rows, zeros = [], [0] * n
    for at in range(n):
        row = zeros
        row[at] = 1
        rows.append(row)
    return rows


def reversed_in_place(n):
    rows = identity(n)[::-1]
    return rows.reverse()


def short(n):
    return [[int(row == column) for column in range(n - 1)] for row in range(n)]


def xor(n):
    return 2 ^ n


def joined(a, b):
    return a + b


def flipped(board):
    return list(zip(*board, strict=True))


IDENTITY = Function("it", "It", worked=identity, cases=range(1, 6), nouns=("row", "column"))
POWER = Function("it", "It", worked=lambda n: 2**n, cases=range(6))
SUM = Function(
    "it",
    "It",
    worked=lambda a, b: [x ^ y for x, y in zip(a, b, strict=True)],
    cases=[([1, 1], [0, 1])],
)
SAME = Function("it", "It", worked=lambda board: board, cases=[[[n, 0], [1, 1]] for n in range(4)])


@pytest.mark.parametrize(
    "exercise, answer, mistake",
    [
        (IDENTITY, shared_rows, "shared rows"),
        (IDENTITY, early, "return in loop"),
        (IDENTITY, uncopied, "missing copy"),
        (IDENTITY, reversed_in_place, "in place"),
        (IDENTITY, short, "extra"),
        (POWER, xor, "power"),
        (POWER, lambda n: 2**n + 1, "one too many"),
        (SUM, joined, "list sum"),
        (SAME, flipped, "swapped"),
        (POWER, lambda n: n * n * n, None),
    ],
)
def test_a_cause_is_named_only_when_it_is_proved(exercise, answer, mistake):
    result = judge(exercise, answer)
    assert not result.passed and result.mistake == mistake


def two_slips(n):
    rows = [[0] * n for _ in range(n)]
    for at in range(n):
        rows[at][0] = 2
    return rows


def test_with_no_repair_the_run_is_followed_to_its_first_wrong_entry():
    result = judge(IDENTITY, two_slips)
    line = two_slips.__code__.co_firstlineno + 3
    assert result.mistake is None and f"line {line}, in two_slips" in result.message
    assert "at = 0" in result.message and "2 at row 0, column 0" in result.message


def test_a_repair_shows_its_line_and_the_change():
    message = judge(IDENTITY, short).message
    assert f"line {short.__code__.co_firstlineno + 1}, in short" in message
    assert "for column in range(n)]" in message


def test_a_repair_never_brings_in_what_is_forbidden():
    def smallest(numbers):
        heap = []
        for number in numbers:
            heap.append(number)
        return heapq.heappop(heap)

    for forbids, mistake in ((), "not a heap"), ("heappush", None):
        task = Function(
            "it", "It", worked=lambda it: min(it), cases=[[2, 1], [3, 1, 2]], forbids=forbids
        )
        assert judge(task, smallest).mistake == mistake


def test_none_is_not_blamed_on_a_missing_return_where_it_is_an_answer():
    def half(n):
        return None if n % 2 or n > 3 and n != 8 else n // 2

    task = Function("it", "It", worked=lambda n: None if n % 2 else n // 2, cases=range(9))
    assert "`return`" not in judge(task, half).message


def test_a_refusal_says_where_the_result_first_differs():
    assert "row 0, column 1" in judge(IDENTITY, lambda n: [[1] * n] * n).message


@pytest.mark.parametrize(
    "guess", ["65,536", "65 536", (65, 536), "2^16", "2**16", 65536.0, "65536%"]
)
def test_a_number_is_right_in_any_form(guess):
    assert judge(Prediction("it", "It", answer=2**16), guess).passed


@pytest.mark.parametrize("board", [[1, 1, 0, 1, 0, 0], "110100", "110/100", [[1, 1, 0], [1, 0, 0]]])
def test_a_board_is_right_in_any_form(board):
    game = Game.grid(2, 3)
    one_press = Construction(
        "it", "It", read=game.board, judge=lambda it: game.solve(it).minimum == 1, example="110/100"
    )
    assert judge(one_press, board).passed
