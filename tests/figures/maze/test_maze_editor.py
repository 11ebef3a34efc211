import random
import re

import pytest

from teachkit.figures.maze.maze_editor import MazeEditor
from teachkit.figures.maze.maze_figure import random_escape
from teachkit.maze import escape
from tests.figures.using import send, words


def stroke(editor, first, *rest, tool=None):
    if tool:
        send(editor, "click", f"tool {tool}")
    send(editor, "click", "maze", first)
    for cell in rest:
        send(editor, "drag", "maze", cell)


def write(editor, key, cell=(0, 0)):
    send(editor, "key", "maze", cell, key=key)


def rows(editor):
    return "/".join(editor.maze.rows)


def test_a_stroke_paints_round_letters_and_is_one_undo():
    editor = MazeEditor("S..../...T.")
    stroke(editor, (1, 1), (1, 2), (1, 3), (1, 4))
    assert rows(editor) == "S..../.##T#"
    stroke(editor, (1, 2), (1, 1))
    assert rows(editor) == "S..../...T#"
    write(editor, "Undo")
    assert rows(editor) == "S..../.##T#"
    editor.by_id["undo"].click()
    assert rows(editor) == "S..../...T."


def test_a_letter_is_dragged_over_walls_without_harming_them():
    editor = MazeEditor("S.#.T")
    stroke(editor, (0, 0), (0, 1), (0, 2), (0, 3))
    assert rows(editor) == "..#ST" and "in 1 step" in words(editor)
    editor.by_id["undo"].click()
    assert rows(editor) == "S.#.T"


def test_the_search_follows_keys_and_doors():
    editor = MazeEditor("..S.T", keys=1)
    stroke(editor, (0, 3), tool="A")
    assert re.search("Door A .*key a is not", words(editor))
    write(editor, "a")
    assert "takes 6 steps" in words(editor)
    write(editor, "#", (0, 1))
    assert "want of key a" in words(editor) and "key a is out of reach" in words(editor)


@pytest.mark.parametrize(
    "maze, cell, lack",
    [("S.T", (0, 0), "a start S"), ("S.T", (0, 2), "a target T"), ("@.a", (0, 2), "a key")],
)
def test_an_unfinished_maze_says_what_it_lacks(maze, cell, lack):
    editor = MazeEditor(maze)
    write(editor, "Delete", cell)
    assert f"it needs {lack}" in words(editor) and not editor.error


def test_walls_that_cut_off_the_target_are_blamed():
    assert re.search("2 cells.* walls", words(MazeEditor("S.#T")))


def test_robots_replace_the_start_and_stop_at_four():
    editor = MazeEditor("S....aT")
    for column in range(5):
        stroke(editor, (0, column), tool="@")
    assert rows(editor) == "@@@@.a." and "at most 4" in editor.error


def test_a_refused_paste_or_key_loses_nothing():
    editor = MazeEditor("S.T")
    editor.by_id["text"].value = "S.T/.."
    assert editor.error
    write(editor, "?")
    assert rows(editor) == "S.T" and "is not a cell" in editor.error


def test_one_undo_returns_from_the_sliders_to_a_painted_maze():
    editor = MazeEditor("S.#/..T")
    for size in 10, 11, 12:
        send(editor, "control", id="size", value=size, gesture=1)
    assert editor.maze.shape == (12, 23)
    editor.by_id["undo"].click()
    assert rows(editor) == "S.#/..T"


def test_a_search_that_gives_up_keeps_the_edit():
    editor = MazeEditor("@.abc/defgh/ijklm", budget=50)
    write(editor, "#", (0, 1))
    assert "too hard" in words(editor) and editor.maze[0, 1] == "#"


def test_any_edits_are_drawn_and_can_all_be_undone():
    dice, editor = random.Random(1), MazeEditor("Sa../.#A./...T")
    for _ in range(150):
        cells = [(dice.randrange(3), dice.randrange(4)) for _ in range(dice.randint(1, 3))]
        if dice.random() < 0.5:
            stroke(editor, *cells, tool=dice.choice("##.STaAbB@"))
        else:
            write(editor, dice.choice("#..STaAz@"), cells[0])
        assert not editor.error or "at most 4" in editor.error
    editor.by_id["clear"].click()
    assert set(rows(editor)) <= set("./ST@")
    for _ in range(300):
        editor.undo()
    assert rows(editor) == "Sa../.#A./...T"


@pytest.mark.parametrize("keys", [0, 1])
@pytest.mark.parametrize("size", [5, 6, 9])
def test_the_sliders_make_no_trivial_maze(size, keys):
    for walls in 0, 5, 8, 10:
        for seed in range(20):
            assert escape(random_escape(size, walls, keys, seed)).steps >= size


def test_the_palette_has_every_letter_of_the_maze_and_one_more():
    editor = MazeEditor("@abcd/efgh.")
    assert set("hHiI") <= set(editor.tools) and "j" not in editor.tools
    assert MazeEditor("@" + "abcdefghijklmnopqrstuvwxyz").player.shown.picture.width <= 920


def test_the_tool_is_always_one_that_the_palette_shows():
    editor = MazeEditor("S..T")
    write(editor, "a", (0, 1))
    send(editor, "click", "tool b")
    for change in editor.by_id["clear"].click, *[editor.undo] * 3:
        change()
        assert f'"tool {editor.tool}"' in editor.player.shown.picture.svg


def test_no_robot_ends_on_top_of_a_key():
    svg = MazeEditor("@a#@b").player.shown.picture.svg
    assert min(svg.rindex(">a<"), svg.rindex(">b<")) > max(svg.rindex(">0<"), svg.rindex(">1<"))


@pytest.mark.parametrize(
    "maze, needed", [("aA.S#T", ""), ("@.B./####/a...", ""), ("C.S.A.T/##.####/..#a...", "a")]
)
def test_only_the_real_obstacle_is_named(maze, needed):
    said = words(MazeEditor(maze))
    assert ("want of key" in said, "alls" in said) == (bool(needed), not needed)
    assert "Door B" not in said and "Door C" not in said


def test_painting_a_target_says_that_the_robots_went():
    editor = MazeEditor("@..a")
    stroke(editor, (0, 1), tool="T")
    assert "robots" in words(editor) and not editor.maze.has_robots


def test_a_widget_advises_no_argument_that_it_does_not_take():
    assert "budget=" not in words(MazeEditor("@.abc/defgh/ijklm", budget=50))
