"""The sandbox, and the pictures of rules."""

import random

import numpy as np
import pytest

from teachkit.draw import Spot
from teachkit.errors import InputError, TooLarge
from teachkit.figures.lights.rules import games_scene, stencil_cells, two_null_spaces_scene
from teachkit.figures.lights.sandbox import Sandbox
from teachkit.lights import RULES, Game


def click(widget, name, *cell):
    return widget.act(lambda it: it.clicked(Spot(name, cell)))


def choose(widget, **values):
    for label, value in values.items():
        widget.by_id[label].value = value
        assert widget.error == ""


def everything(widget):
    game = widget.game
    shown = {label: getattr(control, "value", None) for label, control in widget.by_id.items()}
    return game.matrix.tolist(), widget.board.tolist(), widget.target.tolist(), shown


@pytest.mark.parametrize(("rule", "rank"), list(zip(RULES, [23, 16, 24, 21, 17, 16], strict=True)))
def test_each_rule_shows_its_rank_even_after_a_visit_to_one_cell(rule, rank):
    widget = Sandbox()
    choose(widget, rule=rule, rows=1, columns=1)
    choose(widget, rows=5, columns=5)
    assert f"rank {rank}," in widget.player.shown.picture.svg


def test_a_drawn_rule_is_recognised_and_keeps_the_lights():
    widget = Sandbox()
    lights = widget.board
    choose(widget, rule="your own")
    assert np.array_equal(widget.game.matrix, np.eye(25))
    for cell in (1, 2), (2, 1), (2, 3):
        click(widget, "stencil", *cell)
    assert widget.by_id["rule"].value == "three-arm"
    assert np.array_equal(widget.game.matrix, Game.grid(5, 5, "010/111/000").matrix)
    assert np.array_equal(widget.board, lights)


def test_a_drawn_rule_survives_the_other_controls():
    widget = Sandbox()
    click(widget, "stencil", 0, 0)
    choose(widget, torus=True, states=3, rows=6)
    rule = "10000/00100/01110/00100/00000"
    assert np.array_equal(widget.game.matrix, Game.grid(6, 5, rule, torus=True).matrix)
    assert widget.game.states == 3


def test_holes_are_cut_and_filled_but_one_light_stays():
    widget = Sandbox("11", target=1)
    assert click(widget, "shape", 0, 0) and widget.game.lights == ((0, 1),)
    assert not click(widget, "shape", 0, 1) and "at least one light" in widget.error
    assert click(widget, "shape", 0, 0)
    assert (widget.board.tolist(), widget.target.tolist()) == ([[0, 1]], [[1, 1]])


def test_a_drawing_becomes_the_target():
    widget = Sandbox("010/111/010")
    widget.by_id["swap_with_target"].click()
    assert widget.by_id["target"].value == "a picture" and not widget.board.any()
    assert widget.answer.best.tolist() == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize("seed", range(4))
def test_any_sequence_of_changes_draws_a_true_answer_and_can_be_undone(seed):
    chance, widget = random.Random(seed), Sandbox()
    for _ in range(60):
        before, position = everything(widget), widget.state
        label = chance.choice(["rows", "columns", "rule", "states", "torus", "target", *"sssshhb"])
        if label in "shb":
            name = {"s": "stencil", "h": "shape", "b": "board"}[label]
            shape = (5, 5) if name == "stencil" else widget.game.shape
            click(widget, name, *map(chance.randrange, shape))
        else:
            control = widget.by_id[label]
            usual = (False, True) if label == "torus" else range(1, 7)
            control.value = chance.choice(getattr(control, "options", usual))
        assert widget.error == "" or "at least one light" in widget.error
        if widget.answer:
            after = widget.game.apply(widget.board, widget.answer.solution)
            assert np.array_equal(after, widget.target)
        if widget.state != position and chance.random() < 0.3:
            widget.by_id["undo"].click()
            assert everything(widget) == before


def test_a_rule_with_no_cells_or_no_buttons_is_drawn():
    assert "No solution" in repr(Sandbox("10/00", game=Game.grid(2, 2, "000")))
    assert "No solution" in repr(Sandbox("100", game=Game.grid(1, 3, "square")))


def test_a_board_that_is_too_large_is_refused_and_nothing_is_lost():
    with pytest.raises(TooLarge, match="30×30"):
        Sandbox(game=Game.grid(31, 31))
    widget = Sandbox()
    before = everything(widget)
    assert not widget.act(lambda it: it.loaded("1" * 31)) and "too large" in widget.error
    assert everything(widget) == before


def test_pictures_of_rules():
    assert "A is 25×16" in games_scene({"square": Game.grid(5, 5, "square")}, "").picture.svg
    assert "is also" in two_null_spaces_scene(Game.grid(2, 3)).caption
    assert "is not" in two_null_spaces_scene(Game.grid(3, 2, "010/111/000")).caption
    with pytest.raises(InputError, match="quiet pattern"):
        two_null_spaces_scene(Game.grid(3, 3))


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_clicked_into_a_plus_is_the_plus_rule(rule):
    widget = Sandbox(game=Game.grid(5, 5, rule))
    plus = stencil_cells(Game.grid(5, 5))
    drawn = stencil_cells(widget.game)
    for cell in [*np.argwhere(plus > drawn).tolist(), *np.argwhere(plus < drawn).tolist()]:
        assert click(widget, "stencil", *cell)
    assert widget.by_id["rule"].value == "plus" and widget.game.rank == 23


def test_an_all_on_target_follows_a_pasted_outline():
    widget = Sandbox(target=1)
    widget.by_id["text"].value = "_1111" + "/11011" * 4
    assert widget.target.sum() == 24
