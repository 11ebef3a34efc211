"""What lesson 9 says without computing it on the page."""

from itertools import combinations, product

import numpy as np
import pytest

from teachkit.lights import Game
from teachkit.lights.elimination import solve


def symmetric(game):
    return np.array_equal(game.matrix, game.matrix.T)


def plus_with_holes(*holes):
    return Game.outline([["_" if (r, c) in holes else 0 for c in range(5)] for r in range(5)])


@pytest.mark.parametrize(
    ("rule", "one_board_in", "solutions"),
    [("ring", 2, 2), ("block", 512, 512), ("square", 512, 1), ("row-column", 256, 256)],
)
def test_the_two_counts_on_five_by_five(rule, one_board_in, solutions):
    game = Game.grid(5, 5, rule)
    assert 2 ** (25 - game.rank) == one_board_in
    assert len(list(game.solve(game.scramble(1)))) == solutions


def test_the_domino_game_by_brute_force(page):
    cells = list(np.ndindex(3, 4))
    pairs = [(a, b) for a, b in combinations(cells, 2) if np.abs(np.subtract(a, b)).sum() == 1]
    boards = [0]
    for a, b in pairs:
        change = 1 << cells.index(a) | 1 << cells.index(b)
        boards += [board ^ change for board in boards]
    assert (len(pairs), len(set(boards)), boards.count(0)) == (17, 2**11, 64)
    assert page.states(17, 11)


def test_ranks_of_the_shapes(page):
    assert page["shapes"]["no centre"].rank == 8
    assert page["shapes"]["a notch"].rank == 7
    assert page["shapes"]["torus"].rank == 5


def test_a_stencil_is_symmetric_when_a_half_turn_keeps_it():
    for cells in product((0, 1), repeat=9):
        assert symmetric(Game.grid(3, 3, np.reshape(cells, (3, 3)))) == (cells == cells[::-1])


def test_the_checkerboard_keeps_to_its_colour(page):
    game = page["games"]["checkerboard"]
    assert all((light + button) % 2 == 0 for light, button in np.argwhere(game.matrix))


def test_a_quiet_pattern_condemns_a_board_that_one_press_clears(page):
    game = page["three_arm"]
    assert game.null_space[0].tolist() == [1, 1, 0, 0, 0, 0]
    assert game.null_space[0] @ game.light_vector("10/11/00") == 1
    assert game.solve("10/11/00").minimum == 1
    assert not game.press("10/11/00", (1, 0)).any()


def test_merlin_transposed_always_answers_and_is_usually_wrong():
    A = Game.merlin().matrix
    assert (A[4, 0], A[0, 4]) == (1, 0)
    boards = [np.array(b) for b in product((0, 1), repeat=9)]
    assert sum(np.array_equal(A @ solve(A.T, b) % 2, b) for b in boards) < 256


def test_the_sandbox_questions_have_answers():
    assert all(plus_with_holes(cell).nullity for cell in np.ndindex(5, 5))
    assert any(plus_with_holes((0, 0), cell).nullity == 0 for cell in np.ndindex(5, 5))
    assert Game.grid(5, 5, "110/111/010").rank == 25
    assert [n for n in range(3, 9) if not Game.grid(n, n, torus=True).nullity] == [4, 7, 8]


def test_three_states(page):
    game, (board,) = page["five"], page.call("Play", 1).args
    assert not game.apply(board, "00000/02000/00000/00010/00000").any()
    assert Game.grid(2, 2).matrix.sum(axis=0).tolist() == [3] * 4


def test_homework_the_block_rule_is_a_product():
    for m, n in product(range(1, 7), repeat=2):
        assert Game.grid(m, n, "block").rank == Game.grid(1, m).rank * Game.grid(1, n).rank


def test_some_presses_towards_the_heart_leave_more_lights_wrong(page):
    ring = page["ring"]
    heart = ring.light_vector(page["heart"])
    x = ring.press_vector(ring.solve(0, target=ring.light_board(heart)).best)
    wrong = (np.cumsum(ring.matrix * x, axis=1).T % 2 != heart).sum(axis=1)
    assert wrong[-1] == 0 and (np.diff(wrong) > 0).sum() > 1


def test_a_hole_lowers_the_rank_by_two_at_most():
    assert {23 - plus_with_holes(cell).rank for cell in np.ndindex(5, 5)} <= {0, 1, 2}


def test_the_tiny_games():
    line, pair = Game.from_buttons([[0, 1], [1, 2]]), Game.from_buttons([[0], [1], [0, 1]])
    assert [(game.rank, game.solve(0).count) for game in (line, pair)] == [(2, 1), (2, 2)]
    assert Game.from_matrix([[1, 0], [1, 1]], states=3).solve("12").solution.tolist() == [2, 2]
    merlin = [np.flatnonzero(column).tolist() for column in Game.merlin().matrix.T]
    assert [merlin[j] for j in (0, 1, 4)] == [[0, 1, 3, 4], [0, 1, 2], [1, 3, 4, 5, 7]]


def test_the_sandbox_makes_a_puzzle_for_a_friend(page):
    sandbox = page.call("Sandbox", 1)()
    (puzzle,) = page.suggested(sandbox=sandbox)
    assert np.array_equal(puzzle.board, sandbox.board)
