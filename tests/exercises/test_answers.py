"""Predictions, constructions, and reading a value in any type."""

import numpy as np
import pytest

from teachkit.errors import InputError
from teachkit.exercises import Construction, Exercises, Mistake, Prediction, as_array, same
from teachkit.maze._reader import read_maze


@pytest.fixture
def exercises():
    return Exercises(
        Prediction(
            "rank",
            "The rank of 5×5",
            answer=23,
            reasoning="Two buttons are spare.",
            mistakes=[
                Mistake("full", "Some buttons cancel.", answer=25),
                Mistake("boards", "That counts boards.", when=lambda guess: guess > 25),
            ],
        ),
        Construction(
            "walled",
            "A maze with a wall",
            read=read_maze,
            judge=lambda rows: "#" in "".join(rows) or "There is no wall.",
            example="S#T\n...",
            mistakes=[Mistake("door", "A door is no wall.", when=lambda rows: "A" in rows[0])],
        ),
    )


@pytest.mark.parametrize("guess", [23, 23.0, np.int64(23), " 23 "])
def test_a_right_prediction_earns_the_reasoning(exercises, guess):
    result = exercises.rank.check(guess)
    assert result.passed and "spare" in result.message


@pytest.mark.parametrize(
    "guess, mistake", [(25, "full"), (2**23, "boards"), (7, None), (None, None), ("", None)]
)
def test_a_wrong_prediction_gives_nothing_away(exercises, guess, mistake):
    result = exercises.rank.check(guess)
    assert (result.status, result.mistake) == ("wrong", mistake)
    assert "23" not in repr(result) and "spare" not in repr(result)


@pytest.mark.parametrize("guess, right", [("No", True), (np.False_, True), ("yes", False)])
def test_yes_and_no_stand_for_true_and_false(guess, right):
    assert Prediction("claim", "Is it so?", answer=False).check(guess).passed == right


@pytest.mark.parametrize(
    "answer, status, words",
    [
        ("S.T#", "passed", ""),
        ("S.T", "wrong", "There is no wall."),
        ("SAT", "wrong", "A door is no wall."),
        ("S?T", "wrong", "?"),
        (7, "wrong", "could not be read"),
        (..., "todo", "in place of"),
        ("\n", "todo", "in place of"),
    ],
)
def test_a_construction_is_judged_by_its_rule(exercises, answer, status, words):
    result = exercises.walled.check(answer)
    assert result.status == status and words in result.message


def test_progress_follows_the_latest_checks(exercises):
    assert repr(exercises.progress()).startswith("0 of 2")
    for exercise in exercises:
        cell = {}
        exec(exercise.source, cell)
        exercise.check(cell[exercise.name])
    assert repr(exercises.progress()).startswith("2 of 2")
    exercises.rank.check(1)
    assert "Not right yet: The rank" in repr(exercises.progress())


def test_a_misspelt_exercise_lists_the_real_ones(exercises):
    with pytest.raises(AttributeError, match="rank, walled"):
        exercises.rnak.hint()


def test_galois_arrays_are_read_as_integers():
    import galois

    vector = galois.GF2([1, 1, 0, 1])
    assert same(vector, [True, 1, 0, 1]) and same(list(vector), (1, 1, 0, 1))
    assert as_array(vector, (2, 2)).sum() == 3


@pytest.mark.parametrize("value", [None, "101", [[1], [1, 0]], [0.5] * 6, np.ones((3, 2))])
def test_as_array_refuses_what_is_not_that_board(value):
    with pytest.raises(InputError):
        as_array(value, (2, 3))
