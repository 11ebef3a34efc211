"""What lesson 8b says without computing it on the page."""

from itertools import product

import numpy as np

from teachkit.lights import Game, eliminate, nullity


def test_the_quiet_patterns_of_four_by_four_repeat_in_wider_boards():
    four = Game.grid(4, 4)
    small = {tuple(x.ravel()) for x in four.solve(0)}
    for wide in Game.grid(4, 9), Game.grid(4, 14):
        for q in map(wide.press_board, wide.null_space):
            assert q[:, :4].any() and tuple(q[:, :4].ravel()) in small and not q[:, 4].any()


def test_the_patterns_in_the_atlas():
    atlas = np.array([[nullity(m, n) for n in range(1, 41)] for m in range(1, 41)])
    assert np.array_equal(atlas, atlas.T) and (atlas <= np.arange(1, 41)).all()
    assert set(np.diff(np.flatnonzero(atlas[0]))) == {3}
    assert set(np.diff(np.flatnonzero(atlas[3]))) == {5}
    assert not atlas[9, :20].any() and atlas[9].any()


def test_the_degree_of_the_gcd_is_the_number_of_free_columns(page):
    f, g, gcd = page["f"], page["g"], page["gcd"]
    for m, n in product(range(1, 10), repeat=2):
        assert max(gcd(f(m), g(n))) == len(eliminate(Game.grid(m, n).matrix).free)
    assert (f(5), g(5), gcd(f(5), g(5))) == ({5, 1}, {5, 4}, {2, 1})
    assert [page["squares"][n] for n in (38, 39, 40)] == [0, 32, 0]


def test_each_g_moves_the_one_a_place_further(page):
    for k in range(6):
        row = sum(np.linalg.matrix_power(page["T"], power)[:, 0] for power in page["g"](k)) % 2
        assert row.tolist() == [int(place == k) for place in range(5)]


def test_the_three_polynomials_give_the_three_quiet_patterns(page):
    quiet = {tuple(x.ravel()) for x in Game.grid(5, 5).solve(0) if x.any()}
    assert set(map(tuple, page["quiet"].values())) == quiet
