"""What lesson 8 says without computing it on the page."""

from itertools import product

import numpy as np
import pytest

from teachkit.errors import TooLarge
from teachkit.lights import Game, nullity
from teachkit.lights.chasing import chase, chase_matrix, digits, first_row_table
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


def test_the_histogram(page):
    five, counts = page["five"], list(page["boards"].values())
    assert counts[15] == 7350 and five.solve(1).minimum == 15 and page.states(7350)
    assert round(100 * sum(counts[9:]) / sum(counts)) == page["exercises"].over_eight.answer


def test_what_the_top_buttons_leave():
    assert chase_matrix(3, 3).T.tolist() == [[0, 1, 1], [1, 1, 1], [1, 1, 0]]
    assert chase_matrix(5, 5).T[:2].tolist() == [[0, 1, 1, 0, 1], [1, 1, 1, 0, 0]]
    assert not chase_matrix(4, 4).any()
    assert len(first_row_table(6, 6)) == 63 + 1


def test_the_twenty_buttons_below_the_first_row_are_independent(page):
    assert eliminate(page["five"].matrix[:, 5:]).rank == 20


def test_where_comparing_every_solution_gives_out():
    assert [nullity(n, n) for n in (30, 79)] == [20, 64]
    answer = Game.grid(79, 79).solve(1)
    assert answer.solution.any()
    with pytest.raises(TooLarge):
        _ = answer.best


def test_all_on_is_symmetric_at_200_and_not_at_every_size(page):
    (side,) = page.call("AllOn").args
    presses, other = (Game.grid(n, n).solve(1).solution for n in (side, 191))
    assert np.array_equal(presses, presses[:, ::-1]) and nullity(side, side) == 0
    assert not np.array_equal(other, other[:, ::-1])


def test_the_presses_clear_a_million_lights(page):
    x = np.pad(page["huge"].solution, 1)
    changes = x[1:-1, 1:-1] + x[:-2, 1:-1] + x[2:, 1:-1] + x[1:-1, :-2] + x[1:-1, 2:]
    assert changes.size == 10**6 and (changes % 2).all()


def test_the_leftovers_that_are_predicted_for_the_opening_board(page):
    left = {"00000": "01101", "01000": "10001", "10000": "00000", "11000": "11100"}
    assert {row: digits(chase(page["opening"], row).leftover) for row in left} == left


def test_the_pass_in_letters():
    for a, b, c, d, t0, t1 in product((0, 1), repeat=6):
        left = chase([[a, b], [c, d]], [t0, t1]).leftover
        assert left.tolist() == [a ^ b ^ c ^ t0, a ^ b ^ d ^ t1]


def test_the_two_eights_and_the_small_system(page):
    rows = [row for row in product((0, 1), repeat=5) if chase(page["five"].board(0), row).solved]
    assert list(map(digits, rows)) == ["00000", "01110", "10101", "11011"]
    assert set(page["leftovers"]) == set(page["lookup"]) and page["lookup"]["10001"] == "11000"
    assert chase("000/000/001", "011").solved


def test_a_board_is_solvable_exactly_when_its_leftover_is_in_the_table():
    game, table = Game.grid(3, 2), first_row_table(3, 2)
    boards = np.array(list(product((0, 1), repeat=6)))
    solvable = {tuple(b) for b in boards @ game.matrix.T % 2}
    for b in boards:
        assert (digits(chase(b.reshape(3, 2)).leftover) in table) == (tuple(b) in solvable)


def test_a_galois_sum_is_no_count():
    import galois

    x = galois.GF(2, compile="python-calculate")([[0, 0, 1], [1, 0, 1]])
    assert (x.sum(), np.count_nonzero(x)) == (1, 3)
