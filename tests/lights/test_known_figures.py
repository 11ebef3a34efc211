"""Figures that are published, or were checked by an independent program."""

from itertools import product

import numpy as np
import pytest

from teachkit.errors import TooLarge
from teachkit.lights import Game, nullity
from teachkit.lights.chasing import chase, first_row_table
from tests.lights.brute import plus_pressed

# OEIS A159257: the nullity of n×n, from n = 1.
NULLITIES = [
    0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0, 0, 0, 14, 4, 0, 0, 0, 0, 10, 20,
    0, 20, 16, 4, 6, 0, 0, 0, 32, 0, 2, 0, 0, 4, 0, 0, 30, 0, 8, 8, 0, 0, 2, 4, 0, 0, 0, 0, 22, 0,
    40, 24, 0, 28,
]  # fmt: skip
# OEIS A075464: the fewest presses that clear an all-on n×n, from n = 1.
ALL_ON = [
    1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224, 245, 276,
    231, 270, 353, 356, 405, 416, 345, 376, 553, 428, 469, 520, 563, 600, 761, 772,
]  # fmt: skip
RANKS = {  # n×n, from n = 2
    "plus": [4, 9, 12, 23, 36, 49, 64],
    "block": [1, 9, 16, 16, 36, 49, 49],
    "ring": [4, 6, 12, 24],
    "diagonal": [2, 9, 12, 21, 36, 49, 62],
    "row-column": [4, 5, 16, 17, 36, 37, 64],
    "square": [1, 4, 9, 16, 25, 36, 49],
}


def test_nullity_of_squares():
    sizes = range(1, len(NULLITIES) + 1)
    assert [nullity(n, n) for n in sizes] == NULLITIES
    assert [Game.grid(n, n).nullity for n in sizes] == NULLITIES


def test_fewest_presses_for_all_on():
    for n, fewest in enumerate(ALL_ON, start=1):
        best = Game.grid(n, n).solve(1).best
        assert best.sum() == fewest
        assert plus_pressed(best).all()


def test_79_by_79_is_beyond_the_cap_but_has_a_solution():
    answer = Game.grid(79, 79).solve(1)
    assert answer.count == 2**64 and not answer.best_is_known
    assert plus_pressed(answer.solution).all()
    for ask in (lambda: answer.best, lambda: answer.minimum, answer.histogram):
        with pytest.raises(TooLarge, match=r"\.solution"):
            ask()


@pytest.mark.parametrize("rule", RANKS)
def test_ranks(rule):
    assert [Game.grid(n, n, rule).rank for n in range(2, 2 + len(RANKS[rule]))] == RANKS[rule]


def test_small_boards():
    game = Game.grid(3, 3)
    assert {game.solve(np.reshape(b, (3, 3))).count for b in product((0, 1), repeat=9)} == {1}
    assert game.text(game.solve("000/010/000").best) == "010\n111\n010"
    assert game.fewest_presses_histogram() == [1, 9, 36, 84, 126, 126, 84, 36, 9, 1]
    assert Game.grid(2, 3).rank == 4


def test_real_rank_misleads_on_4_by_4():
    assert [np.linalg.matrix_rank(Game.grid(n, n).matrix) for n in (3, 4, 5)] == [9, 14, 23]
    assert Game.grid(4, 4).fewest_presses_histogram() == [1, 16, 120, 560, 1387, 1440, 540, 32]


def test_5_by_5_histogram():
    counts = Game.grid(5, 5).fewest_presses_histogram()
    assert counts == [
        1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294, 1684446,
        1004934, 383670, 82614, 7350,
    ]  # fmt: skip
    assert sum(counts) == 8_388_608
    assert round(np.average(range(16), weights=counts), 4) == 9.9029


def test_5_by_5_quiet_patterns():
    game = Game.grid(5, 5)
    assert {game.text(x).replace("\n", "/") for x in game.solve(0) if x.any()} == {
        "01110/10101/11011/10101/01110",
        "10101/10101/00000/10101/10101",
        "11011/00000/11011/00000/11011",
    }


def test_5_by_5_lone_lights():
    game = Game.grid(5, 5)
    answers = [game.solve(game.light_board(lone)) for lone in np.eye(25, dtype=int)]
    fewest = {cell: a.minimum for cell, a in zip(game.lights, answers, strict=True) if a.solvable}
    assert fewest == dict.fromkeys([(1, 1), (1, 3), (2, 2), (3, 1), (3, 3)], 11)


def test_5_by_5_chase_table():
    assert first_row_table(5, 5) == {
        "00000": "00000", "10001": "11000", "01010": "10010", "11100": "01000",
        "00111": "00010", "10110": "00001", "01101": "10000", "11011": "00100",
    }  # fmt: skip


def test_one_pass_clears_one_solvable_5_by_5_board_in_eight():
    # Leftovers add up, so each one in the span of the buttons' leftovers is equally common.
    game = Game.grid(5, 5)
    leftovers = [chase(game.press(0, button)).leftover for button in game.buttons]
    assert 2 ** Game.from_matrix(leftovers).rank == 8


def test_square_rule_counts_buttons_not_cells():
    game = Game.grid(5, 5, "square")
    assert game.matrix.shape == (25, 16)
    assert game.solve(game.scramble(1)).count == 1


def test_lights_out_2000():
    assert Game.grid(5, 5, states=3).rank == 22


def test_merlin():
    # Merlin's Magic Square, as two public re-implementations agree.
    buttons = [
        [0, 1, 3, 4], [0, 1, 2], [1, 2, 4, 5], [0, 3, 6], [1, 3, 4, 5, 7], [2, 5, 8],
        [3, 4, 6, 7], [6, 7, 8], [4, 5, 7, 8],
    ]  # fmt: skip
    goal = [1, 1, 1, 1, 0, 1, 1, 1, 1]
    for game in (Game.merlin(), Game.from_buttons(buttons)):
        assert game.rank == 9
        assert [np.flatnonzero(column).tolist() for column in game.matrix.T] == buttons
        assert (game.matrix @ game.solve(0, target=goal).best % 2).tolist() == goal
