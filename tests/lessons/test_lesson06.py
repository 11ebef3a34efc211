"""What lesson 6 says without computing it on the page."""

import numpy as np

from teachkit.lights import Game
from teachkit.lights.elimination import Step, eliminate, solve


def test_two_by_two_needs_a_swap_and_ends_on_the_identity():
    done = eliminate(Game.grid(2, 2).matrix, [1, 0, 0, 0])
    assert Step("swap", 1, 1, 2) in done.steps
    assert np.array_equal(done.reduced, np.column_stack([np.eye(4), [1, 1, 1, 0]]))


def test_another_choice_of_free_variables_gives_two_presses():
    game = Game.grid(2, 3)
    assert solve(game.matrix, game.light_vector("110/001")).tolist() == [1, 1, 1, 1, 0, 0]
    assert not game.apply("110/001", "000/110").any()


def test_the_buttons_of_four_by_four_change_every_light_twice():
    game = Game.grid(4, 4)
    assert (game.matrix @ game.press_vector("0110/1001/1001/0110")).tolist() == [2] * 16


def test_homework_one_row_is_singular_at_every_third_length():
    assert [n for n in range(1, 21) if Game.grid(1, n).rank < n] == list(range(2, 21, 3))


def test_homework_the_right_half_is_the_inverse():
    A = Game.grid(3, 3).matrix
    R = eliminate(np.hstack([A, np.eye(9, dtype=int)])).reduced[:, 9:]
    assert np.array_equal(A @ R % 2, np.eye(9))


def test_the_sum_of_the_first_two_rows():
    augmented = np.column_stack([Game.grid(2, 2).matrix, [1, 0, 0, 0]])
    assert augmented[:2].tolist() == [[1, 1, 1, 0, 1], [1, 1, 0, 1, 0]]
    assert (augmented[0] ^ augmented[1]).tolist() == [0, 0, 1, 1, 1]


def test_four_buttons_of_two_by_three_cancel():
    assert not Game.grid(2, 3).apply(0, "101/101").any()


def test_the_xors_of_six_by_six_and_ten_by_ten():
    for side, xors in (6, 15_133), (10, 254_823):
        steps = eliminate(Game.grid(side, side).matrix).steps
        assert sum(step.kind == "add" for step in steps) * (side**2 + 1) == xors < side**6 / 2
