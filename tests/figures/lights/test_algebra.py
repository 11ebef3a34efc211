"""The widgets that lead from a board to A·x = b, and through elimination."""

import re
from itertools import product

import numpy as np
import pytest

from teachkit.draw import Spot
from teachkit.figures.lights.board_space import BoardSearch, ReachableBoards
from teachkit.figures.lights.button_sum import ButtonSum
from teachkit.figures.lights.elimination import EliminationSteps, RowOperations
from teachkit.figures.lights.equations import Equations, MatrixColumns
from teachkit.figures.lights.play import Play
from teachkit.lights import Game
from teachkit.lights.elimination import eliminate
from tests.figures.using import caption, check_every_corner, click, figures, note

EDITORS = [Play, BoardSearch, Equations, RowOperations, EliminationSteps]


@pytest.mark.parametrize("kind", [*EDITORS, MatrixColumns, ReachableBoards, ButtonSum])
def test_every_corner_of_the_sliders_draws_and_fits(kind):
    check_every_corner(kind())


@pytest.mark.parametrize("kind", EDITORS)
def test_a_board_with_holes_can_be_pasted_and_clicked(kind):
    widget = kind()
    assert widget.act(lambda it: it.loaded("1_1/011")), widget.error
    for cell in np.ndindex(2, 3):
        click(widget, "board", cell)
    assert len(widget.game.lights) == 5


def test_the_search_says_what_it_reached():
    assert figures(caption(BoardSearch("010/111/010")))[-2:] == [512, 1]
    assert figures(caption(BoardSearch("100/000")))[-2:] == [16, 64]


def test_the_equations_hold_exactly_when_the_lights_go_out():
    widget = Equations("010/111/010")
    assert re.search("4 of 9 .* 5 lights", caption(widget))
    click(widget, "buttons", (1, 1))
    assert re.search("9 of 9 .* off", caption(widget))
    assert "x₀ + x₁ + x₃ = 0" in widget.player.shown.tips[Spot("board", (0, 0))]
    click(widget, "b", (0, 0))
    assert "8 of 9 rows" in caption(widget)
    widget.by_id["solve"].click()
    assert "9 of 9 rows" in caption(widget)


def test_solve_says_when_there_is_no_x():
    widget = Equations("100/000")
    widget.by_id["solve"].click()
    assert "no solution" in widget.error


def follow_hints(widget):
    while True:
        widget.by_id["hint"].click()
        words = note(widget).rstrip(".").split(": ")
        if len(words) == 1:
            return
        for row in filter(str.isdigit, words[1].split()):
            click(widget, f"row {row}")


@pytest.mark.parametrize(
    "board, ending",
    [
        ("10/00", "Finished. Press buttons 0, 1 and 2."),
        ("110/001", "Finished. Take x₄ = x₅ = 0. Press buttons 0, 1, 2 and 3."),
        ("100/000", "Row 4 says 0 = 1, so no presses solve this board."),
    ],
)
def test_the_hints_lead_to_the_reduced_form(board, ending):
    widget = RowOperations(board)
    follow_hints(widget)
    assert caption(widget) == ending
    b = widget.game.light_vector(board)
    assert np.array_equal(widget.matrix, eliminate(widget.game.matrix, b).reduced)


def test_row_operations_outlive_a_change_of_light_and_are_undone_in_order():
    widget = RowOperations("10/00")
    start = widget.matrix
    click(widget, "row 0")
    click(widget, "row 1")
    click(widget, "board", (0, 1))
    assert widget.matrix[1].tolist() == [0, 0, 1, 1, 0]
    widget.by_id["columns"].value = 3
    assert np.array_equal(widget.matrix[:, :-1], Game.grid(2, 3).matrix)
    for _ in range(2):
        widget.by_id["undo"].click()
    assert widget.matrix[1].tolist() == [0, 0, 1, 1, 1]
    widget.by_id["undo"].click()
    assert np.array_equal(widget.matrix, start)


def test_the_timeline_names_each_step_and_ends_on_presses_that_work():
    widget = EliminationSteps("10/00")
    scene = widget.player.shown
    assert re.search(r"row 0 .*row 1.* x₂ \+ x₃ = 1", scene.note_at(2))
    assert scene.note_at(scene.steps).endswith("Press buttons 0, 1 and 2.")
    assert not widget.game.apply("10/00", "11/10").any()


def test_buttons_that_cancel_are_recognised():
    widget = ButtonSum("100/100")
    click(widget, "buttons", (0, 2))
    assert "cancel" not in caption(widget)
    click(widget, "buttons", (1, 2))
    assert caption(widget).startswith("Buttons 0, 2, 3 and 5 cancel")


@pytest.mark.parametrize("shape", list(product((1, 2), (1, 2, 3, 4))))
def test_the_boards_made_number_two_to_the_rank(shape):
    assert figures(caption(ReachableBoards(*shape)))[-2] == 2 ** Game.grid(*shape).rank
