"""What lesson 6 says without computing it on the page."""

from itertools import product

import numpy as np

from teachkit.lights import Game
from teachkit.lights.elimination import Step, eliminate, solve


def test_two_by_two_needs_a_swap_and_ends_on_the_identity(page):
    (board,) = page.call("EliminationSteps").args
    done = eliminate(page["square"].matrix, page["square"].light_vector(board))
    assert Step("swap", 1, 1, 2) in done.steps
    assert np.array_equal(done.reduced, np.column_stack([np.eye(4), [1, 1, 1, 0]]))


def test_another_choice_of_free_variables_gives_two_presses(page):
    game, (board,) = page["oblong"], page.call("RowOperations", 1).args
    assert solve(game.matrix, game.light_vector(board)).tolist() == [1, 1, 1, 1, 0, 0]
    assert not game.apply(board, "000/110").any()


def test_the_buttons_of_four_by_four_cancel_over_gf2_alone(page):
    game, (presses,) = Game.grid(4, 4), page.call("ButtonSum", 1).args
    chosen = game.matrix[:, game.press_vector(presses) == 1]
    assert not (chosen.sum(axis=1) % 2).any() and np.linalg.matrix_rank(chosen) == 8


def test_homework_one_row_is_singular_at_every_third_length():
    assert [n for n in range(1, 21) if Game.grid(1, n).rank < n] == list(range(2, 21, 3))


def test_homework_the_right_half_is_the_inverse():
    A = Game.grid(3, 3).matrix
    R = eliminate(np.hstack([A, np.eye(9, dtype=int)])).reduced[:, 9:]
    assert np.array_equal(A @ R % 2, np.eye(9))


def test_the_sum_of_the_first_two_rows(page):
    augmented = page["augmented"]
    assert augmented[:2].tolist() == [[1, 1, 1, 0, 1], [1, 1, 0, 1, 0]]
    assert (augmented[0] ^ augmented[1]).tolist() == [0, 0, 1, 1, 1]


def test_four_buttons_of_two_by_three_cancel(page):
    assert not page["oblong"].apply(0, "101/101").any()


def test_the_xors_of_six_by_six_and_ten_by_ten(page):
    for side in 6, 10:
        xors = page["xors"](Game.grid(side, side).matrix)
        assert page.states(xors) and side**4 < xors < side**6 / 2


def test_random_matrices_take_about_half_of_n_cubed(page):
    assert all(0.45 < work / N**3 < 0.55 for N, work, _ in page["lines"][1:])


def test_numpy_is_right_on_some_sizes_and_never_too_low(page):
    ranks = {size: (real, ours) for size, real, ours in page["ranks"]}
    assert ranks["4×4"] == (14, 12) and page.states(14, 12)
    assert min(real - ours for real, ours in ranks.values()) == 0


def test_every_claim_about_rank_on_every_three_by_three_matrix():
    vectors = np.array(list(product((0, 1), repeat=3)))
    for entries in product((0, 1), repeat=9):
        A = np.reshape(entries, (3, 3))
        done, boards = eliminate(A), {tuple(b) for b in vectors @ A.T % 2}
        assert len(boards) == 2**done.rank and done.rank <= np.linalg.matrix_rank(A)
        assert sum(step.kind == "add" for step in done.steps) * 4 < 3**3
        assert np.array_equal(A[:, done.pivots] @ done.reduced[: done.rank] % 2, A)
        b = vectors[sum(entries) % 8]
        assert (eliminate(np.column_stack([A, b])).rank == done.rank) == (tuple(b) in boards)


def test_three_columns_that_cancel_over_gf2_alone():
    A = np.array([[1, 1, 0], [0, 1, 1], [1, 0, 1]])
    assert (eliminate(A).rank, np.linalg.matrix_rank(A)) == (2, 3)
