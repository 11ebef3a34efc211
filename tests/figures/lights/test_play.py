"""Playing Lights Out, and the board editor under it."""

import re

import numpy as np
import pytest

from teachkit.errors import InputError
from teachkit.figures.lights.play import Play
from teachkit.figures.lights.presses import orders_scene, presses_scene
from teachkit.lights import Game, search_boards
from tests.figures.using import click, figures, note, type_key

GAMES = {
    "plus": Game.grid(4, 4),
    "square": Game.grid(3, 4, "square"),
    "torus": Game.grid(3, 3, torus=True),
    "lopsided": Game.grid(3, 3, "000/011/010"),
    "three states, holes": Game.outline("###/_#_/_#_", states=3),
}


def hinted(widget):
    type_key(widget, "h")
    return tuple(map(int, note(widget).split("(")[1].split(")")[0].split(",")))


@pytest.mark.parametrize("target", [0, 1])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_hints_solve_a_scramble_in_as_few_presses_as_a_search(game, target):
    play = Play(game=game, target=target, difficulty=3)
    assert len(search_boards(game, play.board, target).path) == 3
    for _ in range(3):
        click(play, "board", hinted(play))
    assert np.array_equal(play.board, game.board(target))
    assert re.fullmatch(r"Solved\D*3\D*", play.player.shown.caption)


def test_wasted_presses_are_counted():
    play = Play("010/111/010")
    for cell in (0, 0), (0, 0), (1, 1):
        click(play, "board", cell)
    assert figures(play.player.shown.caption) == [3, 1]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_reset_goes_back_to_the_start_and_can_be_undone(game):
    play = Play(game=game)
    start = play.board
    click(play, "board", (0, 1))
    click(play, "board", (1, 1))
    played = play.board
    type_key(play, "r")
    assert np.array_equal(play.board, start) and play.pressed == ()
    type_key(play, "Undo")
    assert np.array_equal(play.board, played) and play.pressed == ((0, 1), (1, 1))
    for _ in range(5):
        type_key(play, "u")
    assert np.array_equal(play.board, start)


def test_the_difficulty_slider_is_exact():
    play = Play(game=Game.grid(4, 4))
    slider = play.by_id["difficulty"]
    assert slider.max == 7
    for presses in range(1, 8):
        slider.value = presses
        assert len(search_boards(play.game, play.board).path) == presses


def test_an_edit_changes_one_light_and_may_leave_no_solution():
    play = Play("000/000")
    play.by_id["edit_lights"].value = True
    click(play, "board", (0, 0))
    type_key(play, "h")
    assert play.game.text(play.board) == "100\n000"
    assert "No presses solve" in play.player.shown.caption and note(play).startswith("No hint")


def test_past_the_cap_a_hint_says_that_it_may_not_be_shortest():
    play = Play(game=Game.grid(29, 29, "block"))
    type_key(play, "h")
    assert "may not be the shortest" in note(play)
    assert play.by_id["difficulty"].disabled and "unknown" in play.player.shown.picture.svg


def test_a_hole_is_no_button():
    play = Play("1_1")
    click(play, "board", (0, 1))
    assert play.pressed == () and "no button" in note(play)


@pytest.mark.parametrize("rule", ["plus", "row-column", "square", "000/011/010"])
def test_resizing_keeps_the_rule_and_an_all_on_target(rule):
    play = Play(game=Game.grid(3, 3, rule), target=1)
    play.by_id["columns"].value = 6
    assert np.array_equal(play.game.matrix, Game.grid(3, 6, rule).matrix)
    assert play.target.all() and play.game.solve(play.board, 1).solvable
    type_key(play, "Undo")
    assert play.by_id["columns"].value == 3


def test_a_paste_may_change_the_shape_and_a_bad_one_loses_nothing():
    play = Play("10/00")
    assert play.act(lambda it: it.loaded("x.x.x.x.x.x.\r\n_..........x\r\n"))
    assert play.by_id["columns"].value == 12 and not play.game.is_light[1, 0]
    kept = play.board
    for bad, cause in ("12/00", "not 2"), ("1" * 41, "too large"), ("__", "hole"):
        assert not play.act(lambda it, bad=bad: it.loaded(bad))
        assert cause in play.error and np.array_equal(play.board, kept)


def test_a_game_without_a_grid_is_refused():
    with pytest.raises(InputError, match="on a grid"):
        Play(game=Game.graph([(0, 1)]))


def test_presses_are_played_one_a_step_right_or_wrong():
    game = Game.grid(1, 3, states=3)
    scene = presses_scene(game, "111", "020")
    assert scene.steps == 2 and scene.caption.endswith("all the lights are off.")
    assert presses_scene(game, "111", "200").caption.endswith("1 light still on.")


def test_lists_of_presses_are_compared_by_where_they_end():
    game = Game.grid(2, 2)
    assert "same board" in orders_scene(game, 0, [(0, 0), (1, 1), (0, 0)], [(1, 1)]).caption
    assert "different" in orders_scene(game, 0, [(0, 0)], [(1, 1)]).caption


def test_scramble_takes_the_presses_that_the_slider_shows():
    play = Play("110/001/011")
    for wanted in play.by_id["difficulty"].value, 7:
        play.by_id["difficulty"].value = wanted
        play.by_id["scramble"].click()
        assert play.game.solve(play.board).minimum == wanted


def test_the_difficulty_comes_back_after_a_visit_to_a_small_board():
    play = Play(difficulty=9)
    for rows in 1, 5:
        play.by_id["rows"].value = rows
    assert play.game.solve(play.board).minimum == 9
