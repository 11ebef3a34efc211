"""What a widget says is what it does: its controls, its words, its Undo and its saved work."""

import inspect
import itertools
import json

import pytest

from teachkit import widgets
from teachkit.errors import InputError, TooLarge
from teachkit.figures import saved_work
from teachkit.lights import Game, Town, cheapest_tour
from teachkit.maze import Maze, homework_maze, reach
from teachkit.maze.masks import letters_of
from tests.figures.using import caption, click, words

ROADS = {"A": {"B": 3, "C": 3}, "B": {"A": 3}, "C": {"A": 3}}


def needs_nothing(kind):
    each = inspect.signature(kind).parameters.values()
    return all(it.default is not it.empty or "*" in str(it) for it in each)


KINDS = [
    kind
    for kind in map(vars(widgets).get, widgets.__all__)
    if isinstance(kind, type)
    and issubclass(kind, widgets.Explorer)
    and kind.scene is not widgets.Explorer.scene
    if needs_nothing(kind)
]


def send(widget, name, cell=None, kind="click", **more):
    widget._receive([{"type": kind, "name": name, "cell": cell, "step": 0, **more}])


@pytest.mark.parametrize(
    "rows, needed", [("aA.S#T", ""), ("@.B./####/a...", ""), ("C.S.A.T/##.####/..#a...", "a")]
)
def test_only_the_real_obstacle_is_named(rows, needed):
    assert letters_of(reach(Maze.parse(rows)).needed) == needed
    said = words(widgets.MazeEditor(rows))
    assert ("want of key" in said, "alls" in said) == (bool(needed), not needed)
    assert "Door B" not in said and "Door C" not in said


def test_a_first_attempt_that_is_too_long_gets_no_tick():
    scene = widgets.Floors("aSAT/.##./....").player.shown
    assert "8" in scene.caption and "4" in scene.caption and "✓" not in scene.picture.svg


def test_a_double_click_is_one_pick_and_a_tie_pops_what_was_picked():
    widget = widgets.BeDijkstra(ROADS, "A")
    send(widget, "entry 1", again=False)
    send(widget, "entry 0", again=True)
    assert (widget.pops, widget.wrong) == (2, 0) and set(widget._now.settled) == {"A", "C"}


def test_scramble_takes_the_presses_that_the_slider_shows():
    widget = widgets.Play("110/001/011")
    for wanted in widget.by_id["difficulty"].value, 7:
        widget.by_id["difficulty"].value = wanted
        widget.by_id["scramble"].click()
        assert widget.game.solve(widget.board).minimum == wanted


def test_the_line_of_the_table_stays_until_it_is_pressed():
    widget = widgets.ChaseByHand(Game.grid(6, 6).apply(0, "101000" + "/000000" * 5), table=True)
    widget.by_id["finish_pass"].click()
    leftover, line = widget._line_in_hand()
    assert line.sum() > 1
    click(widget, "board", (0, int(line.argmax())))
    assert widget._line_in_hand()[0] == leftover and "row 1" not in caption(widget)


def test_undo_takes_back_the_last_thing_of_any_kind():
    widget = widgets.Equations("000/000/000")
    click(widget, "board", (0, 0))
    click(widget, "buttons", (1, 1))
    widget.by_id["undo"].click()
    assert widget.board[0, 0] == 1 and not widget.x.any()


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_undo_moves_a_slider_back_with_its_picture(kind):
    widget = kind()
    before = widget.puzzle_data()
    for control in [each for each in widget.by_id.values() if hasattr(each, "max")]:
        value = control.value
        control.value = value + 1 if value < control.max else value - 1
        widget.act(widget.undo)
        assert (control.value, widget.puzzle_data(), widget.error) == (value, before, "")


def test_the_lamplighter_gives_the_board_on_show_and_can_undo_a_reset():
    widget = widgets.Lamplighter("110/100")
    widget.by_id["press"].click()
    widget.by_id["text"].value = True
    assert widget._text_box.area.value == "000\n000"
    widget.by_id["reset"].click()
    widget.by_id["undo"].click()
    assert widget.moves == "P"


def test_the_sandbox_keeps_its_game_and_its_target():
    widget = widgets.Sandbox(game=Game.grid(5, 5, "row-column"), target=1)
    for _ in range(2):
        click(widget, "stencil", (0, 0))
    assert widget.game.rank == 17
    widget.act(lambda: widget.load("_1111/" + "/".join(["11011"] * 4)))
    assert widget.target.sum() == 24


def test_a_graph_is_read_as_python_writes_it_and_the_sliders_count_it():
    widget = widgets.GraphPlay()
    widget.act(lambda: widget.load("(0, 1)\n(1, 2)"))
    assert widget.game.lights == ("0", "1", "2")
    widget.by_id["extra_edges"].value = 8
    assert widget.by_id["extra_edges"].value == len(widget.game.edges) - 2 == 1


def test_painting_a_target_says_that_the_robots_went():
    editor = widgets.MazeEditor("@..a")
    editor.tool = "T"
    click(editor, "maze", (0, 1))
    assert "robots" in caption(editor) and not editor.maze.has_robots


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_a_puzzle_is_plain_data_that_another_widget_takes(kind):
    one, other = kind(), kind()
    for control in one.by_id.values():
        if hasattr(control, "max"):
            control.value = min(control.value + 1, control.max)
    data = json.loads(json.dumps(one.puzzle_data()))
    assert other.act(lambda: other.load_puzzle_data(data)) and other.puzzle_data() == data


def test_painted_and_pasted_work_comes_back_with_one_click(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_work, "FOLDER", tmp_path)
    editor = widgets.MazeEditor("S...T")
    send(editor, "maze", [0, 2])
    editor._text_box.area.value = "S./.T"
    editor._text_box.load()
    (tmp_path / "MazeEditor-damaged.json").write_text("{")
    again = widgets.MazeEditor("S...T")
    restore = again.view.children[0].children[-1]
    seen = set()
    for _ in range(2):
        restore.click()
        seen.add(str(again.maze))
    assert seen == {"S.#.T", "S.\n.T"}


def test_a_widget_advises_no_argument_that_it_does_not_take():
    assert "budget=" not in words(widgets.MazeEditor("@.abc/defgh/ijklm", budget=50))


@pytest.mark.slow
def test_jobs_without_end_are_refused():
    with pytest.raises(TooLarge):
        cheapest_tour(Town(1, game=Game.grid(20, 20)))
    with pytest.raises(TooLarge):
        Game.graph((n, n + 1) for n in itertools.count())
    with pytest.raises(InputError):
        homework_maze("Ada", 1, rows=200, keys=6)
