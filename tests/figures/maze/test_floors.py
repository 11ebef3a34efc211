import itertools
import re

import numpy as np
import pytest

from teachkit.draw import Spot
from teachkit.exercises.lesson02 import exercises, steps_to_states
from teachkit.figures.maze.floors import Floors, YourFloors
from teachkit.maze import Maze, collect, collect_maze, escape, key_bfs, visited_by_cell
from teachkit.maze.flood import flood_of
from tests.figures.using import click, figures


def table_of(flood):
    return {
        (r, c, mask): times[r, c]
        for mask, times in flood.floors.items()
        for r, c in np.argwhere(times >= 0).tolist()
    }


def words_in(scene):
    return re.findall(r">([^<>]+)</text>", scene.picture.svg)


@pytest.mark.parametrize("keys", range(7))
def test_the_floors_hold_what_the_textbook_search_finds(keys):
    widget = Floors(keys=keys, seed=keys)
    whole, last = key_bfs(widget.maze, flood=True).distance, key_bfs(widget.maze).route.steps
    assert len(widget.flood.floors) == 2**keys
    assert table_of(widget.flood) == {it: steps for it, steps in whole.items() if steps <= last}
    widget.by_id["past_t"].value = True
    assert table_of(widget.flood) == whole


def test_a_drop_is_where_the_textbook_search_changes_mask():
    widget = Floors("a..S.b.c/#####AB#/TC.....#")
    widget.by_id["past_t"].value = True
    search = key_bfs(widget.maze, flood=True)
    changes = {
        (search.distance[state], state[:2], parent[2], state[2])
        for state, parent in search.parents.items()
        if parent and parent[2] != state[2]
    }
    assert set(widget.flood.drops()) == changes and len(changes) == 7


def test_floors_are_labelled_and_a_cell_lists_its_masks():
    scene = Floors("aS.bABT").player.shown
    assert {"00", "01", "10", "11", "no keys"} <= set(words_in(scene))
    assert figures(scene.tips[Spot("maze", (0, 1))]) == [0, 1, 4, 0, 0, 1, 2, 10, 4, 11, 6]
    assert re.search("00 .* 01 .*key a", scene.note_at(1))


def test_no_corner_of_the_sliders_fails_or_gives_a_trivial_maze():
    widget = Floors()
    for values in itertools.product([5, 25], [0, 10], [0, 1, 6], [0, 50]):
        for name, value in zip(["size", "walls", "keys", "seed"], values, strict=True):
            widget.by_id[name].value = value
            assert not widget.error
        assert len(widget.maze.keys) == values[2] and escape(widget.maze).steps >= 10
        picture = widget.player.shown.picture
        assert picture.width <= 900 and picture.height <= 340, values


def test_the_smallest_mazes_have_every_key_that_was_asked_for():
    assert [len(Floors(keys=6, seed=seed).maze.keys) for seed in range(12)] == [6] * 12


def test_all_64_floors_of_the_largest_maze_are_sent_and_one_opens():
    widget = Floors(size=200, keys=6)
    assert [it.shape for it in widget.player.shown.picture.rasters] == [(200, 200)] * 65
    click(widget, "floor 13")
    scene = widget.player.shown
    assert scene.keep_step and "001101" in words_in(scene)
    assert np.array_equal(scene.picture.rasters[0].clip(-1), widget.flood.floors[13])
    assert "with 64 masks" in widget.tip(Spot("maze", widget.maze.starts[0]))
    click(widget, "floor 13")
    assert "visited by cell" in words_in(widget.player.shown)


def test_with_too_many_masks_it_draws_those_of_the_route_and_says_so():
    maze = collect_maze(21, keys=12, seed=2)
    widget = Floors(maze)
    masks = {0}
    for _, cell in collect(maze).moves:
        masks.add(max(masks) | maze.key_at(cell))
    assert set(widget.flood.floors) == masks
    assert 4096 in figures(widget.player.shown.caption)
    assert "13 floors on the route" in widget.player.shown.caption


@pytest.mark.parametrize("text", ["SAaT", "S#T", "SAT", "SAabcdefgT", "xSXT", "@", "ST/.."])
def test_odd_mazes_are_drawn_and_every_floor_opens(text):
    widget = Floors(text)
    for mask in list(widget.flood.floors):
        click(widget, f"floor {mask}")
    solvable = (escape if widget.maze.targets else collect)(widget.maze) is not None
    assert ("never" not in widget.player.shown.caption) == solvable


def test_with_no_route_it_names_the_door():
    scene = Floors("SAaT").player.shown
    assert "Door A stays shut" in scene.note_at(scene.steps)


@pytest.mark.parametrize(("text", "why"), [("@a@", "one walker"), ("S?T", "?")])
def test_a_refused_maze_leaves_the_last_one(text, why):
    widget = Floors("aSAT")
    assert not widget.act(lambda state: state.loaded(text))
    assert why in widget.error and widget.maze == Maze.parse("aSAT")


def by_cell(maze):
    return {(*cell, 0): steps for cell, steps in visited_by_cell(maze).distance.items()}


def untouched(maze): ...


def endless(maze):
    while True:
        pass


@pytest.mark.parametrize(
    ("search", "words"),
    [
        (steps_to_states, "5 of the 5 states that can be reached."),
        (by_cell, "1 of the 5 states that can be reached. It has 1 entry that should not be there"),
        (lambda maze: {(9, 9, 9): 1, "<b>": None, (0, 0, 0): 2**70}, "3 entries"),
        (lambda maze: 4, "should return a dictionary"),
        (lambda maze: 1 / 0, "ZeroDivisionError"),
        (untouched, "empty until"),
        (endless, "stopped"),
    ],
)
def test_the_learners_search_fills_the_floors_right_or_wrong(search, words):
    widget = YourFloors(exercises.steps_to_states, search, "aSAT")
    assert words in widget.player.shown.caption
    widget.by_id["seed"].value = 1
    assert not widget.error


def test_the_picture_follows_the_learners_steps_and_not_the_right_ones():
    scene = YourFloors(exercises.steps_to_states, lambda _: {(0, 3, 1): 77}, "aSAT").player.shown
    assert scene.steps == 77 and "1 {a} at step 77" in scene.tips[Spot("maze", (0, 3))]


def test_a_right_search_is_not_stopped_on_the_largest_maze():
    widget = YourFloors(exercises.steps_to_states, steps_to_states)
    for name, value in ("size", 11), ("walls", 0), ("keys", 4):
        widget.by_id[name].value = value
    states = len(key_bfs(widget.maze, flood=True).distance)
    assert f"{states:,} of the {states:,} states" in widget.player.shown.caption


@pytest.mark.parametrize("text", ["kSKT", "z.kSBKZT/#b..A...", "t@T.s.S/a.Q...."])
def test_a_few_late_letters_still_get_every_floor(text):
    flood = flood_of(Maze.parse(text))
    assert flood.every_floor and table_of(flood) == key_bfs(flood.maze, flood=True).distance


def test_a_first_attempt_that_is_too_long_gets_no_tick():
    scene = Floors("aSAT/.##./....").player.shown
    assert "8" in scene.caption and "4" in scene.caption and "✓" not in scene.picture.svg
