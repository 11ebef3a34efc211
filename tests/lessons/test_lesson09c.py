"""What lesson 9c says without computing it on the page."""

from itertools import product
from math import gcd

import numpy as np


def test_four_states(page):
    assert np.gcd(page["D"].diagonal(), 4).tolist().count(1) == 4
    assert np.gcd(page["D"].diagonal(), 4).prod() == page["dials"].solve(1).count == 8


def test_one_equation_has_gcd_solutions_or_none():
    for n in range(2, 13):
        for d, c in product(range(n), repeat=2):
            g = gcd(d, n)
            assert sum(d * w % n == c for w in range(n)) == (0 if c % g else g)


def test_every_step_by_hand_keeps_the_solutions():
    steps = [(2, 2, 4), (3, 5, 2)], [(2, 2, 4), (1, 3, 4)], [(0, 2, 2), (1, 3, 4)]
    for rows in steps:
        pairs = product(range(6), repeat=2)
        fit = [x for x in pairs if all((np.dot(row[:2], x) - row[2]) % 6 == 0 for row in rows)]
        assert fit == [(1, 1), (4, 4)]


def test_the_eight_solutions_are_all_that_there_are(page):
    presses = np.array(list(product(range(4), repeat=6)))
    clearing = presses[(presses @ page["dials"].matrix.T % 4 == 3).all(axis=1)]
    assert set(map(tuple, clearing)) == set(map(tuple, page["solutions"].values()))


def test_the_weights_of_the_proof_are_twice_a_row_of_u(page):
    dials, (board,) = page["dials"], page.call("SolutionSets").args
    assert (page["D"][4, 4], page["U"][4] @ -dials.light_vector(board).astype(int) % 4) == (2, 1)
    weights = 2 * page["U"][4] % 4
    assert weights.tolist() == dials.solve(board).witness.ravel().tolist() == [2, 2, 2, 0, 2, 0]
    assert set(weights @ dials.matrix) == {4, 8}
