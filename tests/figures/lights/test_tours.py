from itertools import product

import numpy as np
import pytest

from teachkit.figures.lights.tours import (
    MOST_MOVES,
    Lamplighter,
    TourRace,
    every_tour_scene,
    tour_scene,
)
from teachkit.lights import RULES, Game
from teachkit.lights.lamplighter import Town, tour_by_algebra
from tests.figures.using import click, figures, type_key

OPENING = "0000/1101/0110/0111"


def test_clicks_walk_and_press_and_the_bill_is_judged():
    widget = Lamplighter("011")
    click(widget, "town", (0, 2))
    click(widget, "town", (0, 2))
    assert widget.moves == "RRP" and "the cheapest possible" in widget.player.shown.caption
    type_key(widget, "ArrowLeft")
    assert figures(widget.player.shown.caption)[-2:] == [4, 3]
    widget.by_id["undo"].click()
    assert widget.moves == "RRP"
    widget.by_id["reset"].click()
    assert widget.moves == ""


def test_a_move_that_cannot_be_made_costs_nothing():
    widget = Lamplighter("0_1")
    type_key(widget, "ArrowRight")
    assert widget.player.shown.notes[0] == "That way is closed."
    click(widget, "town", (0, 2))
    assert widget.moves == "" and "No tour" in widget.player.shown.caption
    widget.act(lambda it: it.moved("P" * MOST_MOVES))
    widget.by_id["press"].click()
    assert len(widget.moves) == MOST_MOVES and not widget.error


@pytest.mark.parametrize("kind", [Lamplighter, TourRace])
def test_every_slider_position_is_solved_and_fits(kind):
    widget = kind(OPENING)
    rows, columns = widget.by_id["rows"], widget.by_id["columns"]
    for shape in product(range(rows.min, rows.max + 1), range(columns.min, columns.max + 1)):
        rows.value, columns.value = shape
        scene = widget.player.shown
        assert not widget.error and "cheapest" in scene.caption and "Too" not in scene.caption
        assert widget.game.shape == shape
        assert scene.picture.width <= 900 and scene.picture.height <= 340


@pytest.mark.parametrize("kind", [Lamplighter, TourRace])
@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("torus", [False, True])
def test_other_rules(kind, rule, torus):
    widget = kind(game=Game.grid(4, 4, rule, torus=torus))
    for name, side in ("rows", 5), ("columns", 5), ("rows", 2), ("columns", 2):
        widget.by_id[name].value = side
        assert not widget.error


@pytest.mark.parametrize("kind, words", [(Lamplighter, "too large"), (TourRace, "Too many tours")])
def test_a_large_pasted_board_is_drawn_without_its_tour(kind, words):
    widget = kind(OPENING)
    game = Game.grid(12, 12)
    assert widget.act(lambda it: it.loaded(game.text(game.scramble(0))))
    assert words in widget.player.shown.caption
    assert not widget.act(lambda it: it.loaded("0" * 13))
    assert widget.game.shape == (12, 12)


def test_an_upset_is_a_real_one():
    race = TourRace(OPENING)
    race.by_id["find_an_upset"].click()
    assert not np.array_equal(race.board, race.game.board(OPENING))
    tour = tour_by_algebra(Town(race.board))
    assert tour.presses > race.game.solve(race.board).minimum
    assert f"has {tour.presses} presses and costs {tour.cost}" in race.player.shown.caption


@pytest.mark.parametrize("board", ["111/111/111", "110/001"])
def test_where_there_is_no_upset_the_board_stays(board):
    race = TourRace(board)
    race.by_id["find_an_upset"].click()
    assert "no upset" in f"{race.error} {race}".lower()
    assert np.array_equal(race.board, race.game.board(board))


def test_no_race_says_why():
    race = TourRace(OPENING)
    click(race, "board", (0, 0))
    assert "diamonds" in race.player.shown.picture.svg
    assert "holes" in TourRace("0_1").player.shown.picture.svg
    assert "0 steps + 0 presses" in TourRace("00/00").player.shown.caption


def test_pictures_of_tours():
    scene = tour_scene(Town("011"), "PRP")
    assert [figures(scene.note_at(step)) for step in (1, 3)] == [[0, 0, 2], [0, 1, 1]]
    assert every_tour_scene(Town(OPENING)).picture.svg.count("★") == 1
    assert every_tour_scene(Town("10")).caption == "No tour."


def test_the_letters_of_a_tour_make_it():
    widget = Lamplighter(OPENING)
    for letter in "RrDPul":
        type_key(widget, letter)
    assert widget.moves == "RRDPUL"
    type_key(widget, "Backspace")
    assert widget.moves == "RRDPU"


def test_the_lamplighter_gives_the_board_on_show_and_can_undo_a_reset():
    widget = Lamplighter("110/100")
    widget.by_id["press"].click()
    assert widget.by_id["text"].value == "000\n000"
    widget.by_id["reset"].click()
    widget.by_id["undo"].click()
    assert widget.moves == "P"
