import re

import pytest

from teachkit.figures.maze.switches import Switches
from teachkit.figures.maze.teams import Teamwork, Wait, errands, waits
from teachkit.maze import Maze, collect, key_dijkstra


def test_each_robot_waits_for_the_other():
    maze = Maze.parse("aB@..c#@Cb")
    walks = errands(maze, collect(maze))
    assert [(it.robot, it.key, it.last) for it in walks] == [(0, "c", 3), (1, "b", 5), (0, "a", 10)]
    assert waits(walks) == [Wait(0, 0, 1), Wait(1, 1, 2)]


def test_a_robot_never_waits_for_its_own_key():
    maze = Maze.parse("a@Ab")
    assert waits(errands(maze, collect(maze))) == []


def test_a_deadlock_is_explained():
    assert "No route" in Teamwork("@Ba#@Ab").player.shown.caption


@pytest.mark.parametrize("kind", [Teamwork, Switches])
def test_every_control_goes_to_both_ends(kind):
    widget = kind()
    for end in "min", "max":
        for control in widget.by_id.values():
            if hasattr(control, "max"):
                control.value = getattr(control, end)
                assert len(widget.maze.keys) >= 3
            elif isinstance(getattr(control, "value", None), bool):
                control.value = not control.value
            assert not widget.error


def test_a_switch_changes_the_count_to_the_measured_one():
    widget = Switches("a.@b@.c/d......")
    before = widget.player.shown.caption
    widget.by_id["sort"].value = True
    states = key_dijkstra(widget.maze, sort=True).states
    assert before != widget.player.shown.caption == f"Your maze: {states} states."


def test_times_appear_only_on_request():
    widget = Switches("a.@b@.c")
    assert " ms" not in widget.player.shown.picture.svg
    widget.by_id["time_it"].click()
    assert " ms" in widget.player.shown.picture.svg


def test_a_search_past_its_budget_gives_a_true_lower_bound():
    widget = Switches(seed=1)
    widget.by_id["compressed"].value = False
    assert re.search("shared.* 10,000", widget.player.shown.caption)
