"""Chasing by hand and by first row, the nullity atlas, and all-on at every size."""

from itertools import product

import numpy as np
import pytest

from teachkit.figures.lights.atlas import AllOn, Atlas
from teachkit.figures.lights.chasing import ChaseByHand, Chasing
from teachkit.lights import Game
from teachkit.lights.elimination import eliminate
from tests.figures.using import caption, check_every_corner, click

OPENING = "11000/10010/00111/00100/01001"
CHASERS = [lambda: ChaseByHand(OPENING, table=True), lambda: Chasing(OPENING, equation=True)]


@pytest.mark.parametrize("make", CHASERS)
def test_every_corner_of_the_sliders_draws_and_fits(make):
    check_every_corner(make())


@pytest.mark.parametrize("make", CHASERS)
def test_a_board_with_holes_is_refused_and_the_old_one_stays(make):
    widget = make()
    assert not widget.act(lambda it: it.loaded("1_1/011"))
    assert "without holes" in widget.error
    assert np.array_equal(widget.board, widget.game.board(OPENING))


def test_a_pass_a_first_row_and_a_pass_clear_the_board():
    widget = ChaseByHand(OPENING, table=True)
    widget.by_id["finish_pass"].click()
    assert "01101" in caption(widget)
    click(widget, "board", (0, 0))
    widget.by_id["finish_pass"].click()
    assert "off" in caption(widget) and not widget.board.any()


def test_the_table_recognises_an_impossible_board():
    widget = ChaseByHand("00000/00000/00000/00000/10000", table=True)
    assert "10000 is not" in widget.player.shown.picture.svg


def test_solving_for_t_clears_exactly_the_solvable_boards():
    game, widget = Game.grid(2, 3), Chasing("000/000", equation=True)
    solvable = {tuple(game.matrix @ x % 2) for x in product([0, 1], repeat=6)}
    for b in product([0, 1], repeat=6):
        widget.act(lambda it, b=b: it.changed(np.reshape(b, (2, 3))))
        widget.by_id["solve_for_t"].click()
        assert caption(widget).endswith("all the lights are off.") == (b in solvable)
        assert ("no solution" in widget.error) == (b not in solvable)


def test_a_click_on_the_atlas_gives_the_nullity_that_elimination_finds():
    widget = Atlas()
    for rows, columns in (1, 1), (2, 3), (9, 4), (6, 8), (17, 13):
        click(widget, "atlas", (rows - 1, columns - 1))
        free = len(eliminate(Game.grid(rows, columns).matrix).free)
        assert caption(widget).startswith(f"{rows}×{columns} has nullity {free}:")
        assert widget.player.shown.picture.svg.count(">q") == min(free, 8)


def test_narrowing_the_atlas_keeps_the_chosen_size_on_the_map():
    widget = Atlas(191, 191, up_to=200)
    assert "nullity 126" in caption(widget)
    widget.by_id["map_up_to"].value = 10
    assert caption(widget).startswith("10×10")


def test_all_on_gives_the_published_fewest_presses():
    widget = AllOn(1)
    for fewest in 1, 4, 5, 4, 15, 28, 33, 40, 25:  # OEIS A075464
        assert caption(widget).startswith(f"{fewest} press")
        widget.by_id["one_larger"].click()
    widget.by_id["size"].value = 191
    assert "shortest" in widget.player.shown.picture.svg and not widget.error


def test_the_line_of_the_table_stays_until_it_is_pressed():
    widget = ChaseByHand(Game.grid(6, 6).apply(0, "101000" + "/000000" * 5), table=True)
    widget.by_id["finish_pass"].click()
    leftover, line = widget.line_in_hand()
    assert line.sum() > 1
    click(widget, "board", (0, int(line.argmax())))
    assert widget.line_in_hand()[0] == leftover and "row 1" not in caption(widget)
