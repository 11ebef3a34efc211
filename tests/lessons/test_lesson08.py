"""What lesson 8 says without computing it on the page."""

from itertools import product
from math import comb

import numpy as np
import pytest

from teachkit.errors import TooLarge
from teachkit.lights import Game, nullity
from teachkit.lights.chasing import chase, chase_matrix, first_row_table
from teachkit.lights.elimination import eliminate


def test_the_opening_board(page):
    five, opening = page["five"], page["opening"]
    answer = five.solve(opening)
    assert (answer.solution.sum(), answer.minimum) == (14, 4)
    assert eliminate(five.matrix).free == [23, 24]
    working = [row for row in product([0, 1], repeat=5) if chase(opening, row).solved]
    assert len(working) == 4 and (1, 0, 0, 0, 0) in working


def test_nine_by_nine_has_dead_ends(page):
    nine = page.call("SolutionSets").keywords["game"]
    solutions = [nine.press_vector(x) for x in nine.solve(1)]
    stuck = [x.sum() for x in solutions if (x ^ nine.null_space).sum(axis=1).min() >= x.sum()]
    assert (len(solutions), min(stuck)) == (256, 25)
    assert sum(weight > 25 for weight in stuck) == 21 and page.states(256, 21)


def test_where_comparing_every_solution_gives_out():
    assert [nullity(n, n) for n in (30, 38, 39, 40, 65, 79)] == [20, 0, 32, 0, 42, 64]
    assert Game.grid(65, 65).solve(1).best_is_known
    answer = Game.grid(79, 79).solve(1)
    assert answer.solution.any()
    with pytest.raises(TooLarge):
        _ = answer.best


def test_the_histogram(page):
    five, counts = page["five"], list(page["boards"].values())
    assert counts == list(five.fewest_presses_histogram())
    assert counts[:6] == [comb(25, k) for k in range(6)] and counts[6] < comb(25, 6)
    assert min(x.sum() for x in five.solve(0) if x.any()) == 12
    assert counts[15] == 7350 and five.solve(1).minimum == 15 and page.states(7350)
    assert round(100 * sum(counts[9:]) / sum(counts)) == page["exercises"].over_eight.answer


def test_what_the_top_buttons_leave():
    assert chase_matrix(3, 3).T.tolist() == [[0, 1, 1], [1, 1, 1], [1, 1, 0]]
    assert chase_matrix(5, 5).T[:2].tolist() == [[0, 1, 1, 0, 1], [1, 1, 1, 0, 0]]
    assert not chase_matrix(4, 4).any()
    assert len(first_row_table(6, 6)) == 63 + 1


def test_the_twenty_buttons_below_the_first_row_are_independent(page):
    assert eliminate(page["five"].matrix[:, 5:]).rank == 20


def test_the_quiet_patterns_of_four_by_four_repeat_in_wider_boards():
    four = Game.grid(4, 4)
    small = {tuple(x.ravel()) for x in four.solve(0)}
    for wide in Game.grid(4, 9), Game.grid(4, 14):
        for q in map(wide.press_board, wide.null_space):
            assert q[:, :4].any() and tuple(q[:, :4].ravel()) in small and not q[:, 4].any()


def test_all_on_is_symmetric_at_200_and_solvable_at_191(page):
    (side,) = page.call("AllOn").args
    presses = Game.grid(side, side).solve(1).solution
    assert np.array_equal(presses, presses.T) and np.array_equal(presses, presses[::-1])
    assert nullity(191, 191) == 126 and Game.grid(191, 191).solve(1).solvable
    assert page.states(191, 126)


def test_the_patterns_in_the_atlas():
    atlas = np.array([[nullity(m, n) for n in range(1, 41)] for m in range(1, 41)])
    assert np.array_equal(atlas, atlas.T) and (atlas <= np.arange(1, 41)).all()
    assert set(np.diff(np.flatnonzero(atlas[0]))) == {3}
    assert set(np.diff(np.flatnonzero(atlas[3]))) == {5}
    assert not atlas[9, :20].any() and atlas[9].any()
