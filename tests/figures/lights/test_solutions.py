"""The widgets of the null space: solution sets, spans, bases and parity patterns."""

import re
from itertools import combinations, product

import numpy as np
import pytest

from teachkit.figures.lights.parity import ParityHunt, parity_scene
from teachkit.figures.lights.quiet import FreeColumns, Spans
from teachkit.figures.lights.solutions import SolutionSets, ThreeAndFive
from teachkit.lights import Game
from tests.figures.using import caption, check_every_corner, click, figures


def drawn(widget):
    return widget.player.shown.picture.svg


@pytest.mark.parametrize("kind", [SolutionSets, FreeColumns, ParityHunt])
def test_every_corner_of_the_sliders_draws_and_fits(kind):
    check_every_corner(kind())


@pytest.mark.parametrize("shape", [(1, 2), (2, 2), (2, 3), (1, 5)])
def test_every_small_board_shows_what_trying_every_set_of_presses_finds(shape):
    game = Game.grid(*shape)
    vectors = np.array(list(product([0, 1], repeat=len(game.lights))))
    widget = SolutionSets(game=game)
    for b in vectors:
        widget.act(lambda it, b=b: it.changed(b.reshape(shape)))
        lengths = [x.sum() for x in vectors if np.array_equal(game.matrix @ x % 2, b)]
        assert drawn(widget).count('data-spot="solution') == len(lengths)
        assert ("parity pattern that forbids" in drawn(widget)) == (not lengths)
        assert drawn(widget).count("★") == lengths.count(min(lengths, default=0))


def test_the_sliders_give_the_rank_and_every_one_of_sixteen_solutions():
    widget = SolutionSets()
    assert "rank 23, nullity 2" in drawn(widget)
    widget.by_id["rows"].value = widget.by_id["columns"].value = 4
    assert "rank 12, nullity 4" in drawn(widget)
    assert drawn(widget).count('data-spot="solution') == 16


def test_each_of_sixteen_switches_gives_the_length_that_its_tip_promised():
    game = Game.grid(19, 19)
    widget = SolutionSets(1, game=game)
    assert figures(caption(widget)) == [65536, 141]
    assert drawn(widget).count('data-spot="pattern') == 16
    presses = game.press_vector(widget.answer.best)
    for number, pattern in enumerate(game.null_space):
        presses = presses ^ pattern
        assert f"{presses.sum()} presses" in widget.player.shown.tips[f"pattern {number}"]
        click(widget, f"pattern {number}")
        assert f"{presses.sum()} presses" in drawn(widget)
    assert "★" not in drawn(widget)
    click(widget, "shortest")
    assert "★ 141 presses" in drawn(widget)


def test_too_many_solutions_to_compare_claims_no_shortest():
    widget = SolutionSets(1, game=Game.grid(29, 29, "block"))
    click(widget, "pattern 31")
    assert "may not be the shortest" in caption(widget) and "★" not in drawn(widget)


def test_three_and_five_side_by_side():
    widget = ThreeAndFive()
    click(widget, "board 1", (0, 0))
    assert caption(widget) == "3×3: 1 solution. 5×5: 4 solutions."
    widget.by_id["centre_light"].click()
    assert "★ 5 presses" in drawn(widget) and drawn(widget).count("★ 11") == 4
    for button, counts in ("random_presses", "4"), ("random_lights", "04"):
        seen = set()
        for _ in range(12):
            widget.by_id[button].click()
            seen.add(caption(widget))
        assert seen == {f"3×3: 1 solution. 5×5: {count} solutions." for count in counts}


def test_every_basis_has_four_patterns_and_one_leaves_out_p():
    choices = ["".join(names) for size in range(7) for names in combinations("pqrsuv", size)]
    bases = [names for names in choices if caption(Spans(names)).endswith("a basis.")]
    assert {len(names) for names in bases} == {4} and "qrsv" in bases
    widget = Spans("pq")
    click(widget, "r")
    assert figures(caption(widget))[:2] == [3, 4] and "Dependent" in caption(widget)


def test_a_free_column_names_the_pivots_that_undo_it():
    scene = FreeColumns(2, 3).player.shown
    assert "pivots 0, 1, 2." in scene.note_at(2) and "pivots 0, 2, 3." in scene.note_at(4)


def test_the_hunt_accepts_only_a_real_proof():
    widget = ParityHunt("100/000", marks="100/100")
    assert caption(widget).startswith("No proof yet: 2 buttons")
    click(widget, "marks", (0, 2))
    click(widget, "marks", (1, 2))
    assert caption(widget).startswith("A proof")
    click(widget, "board", (1, 0))
    assert "forbids nothing" in caption(widget)
    assert widget.act(lambda it: it.loaded("1_1/011")), widget.error
    click(widget, "marks", (0, 1))
    assert "No lights" in caption(widget)


def test_the_counts_agree_with_the_solver():
    five, chance = Game.grid(5, 5), np.random.default_rng(0)
    for board in chance.integers(0, 2, (20, 5, 5)):
        assert ("can be solved" in parity_scene(five, board).caption) == five.solve(board).solvable


def test_counts_of_presses_can_be_read_in_a_gallery_of_sixteen():
    widget = SolutionSets(game=Game.grid(5, 5, states=4))
    sizes = re.findall(r'font-size="([0-9.]+)"[^>]*>[23]<', drawn(widget))
    assert len(sizes) > 100 and min(map(float, sizes)) >= 11
