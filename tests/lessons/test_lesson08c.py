"""What lesson 8c says without computing it on the page."""

from math import comb


def test_the_bars_are_the_packages_and_the_first_six_count_choices(page):
    five, counts = page["five"], list(page["boards"].values())
    assert counts == list(five.fewest_presses_histogram())
    assert counts[:6] == [comb(25, k) for k in range(6)]
    assert page.states(counts[3], counts[6], comb(25, 6), sum(counts))
    assert min(x.sum() for x in five.solve(0) if x.any()) == 12


def test_one_solution_in_four_leaves_the_last_two_buttons_alone(page):
    assert sorted(x[4, 3:].tolist() for x in page["five"].solve(0)) == [
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 1],
    ]
