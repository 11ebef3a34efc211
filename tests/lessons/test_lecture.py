"""The answers that the lecture's notes give to its slides."""

import re

import numpy as np

from teachkit.lights import Game
from teachkit.maze import collect, distances, escape, nearest_first, visited_by_cell
from teachkit.maze import dijkstra_on as events


def first_key(maze, route):
    return next(maze[cell] for _, cell in route.moves if cell in maze.keys)


def test_the_minutes_rise_and_end_within_ninety(page):
    minutes = [int(n) for n in re.findall(r"\*\*Minute (\d+)", page.prose)]
    assert minutes == sorted(set(minutes)) and 85 < minutes[-1] < 90


def test_part_1(page):
    maze = page["maze"]
    route, table = escape(maze), distances(maze)
    assert (route.steps, first_key(maze, route)) == (31, "b")
    assert visited_by_cell(maze).route is None
    assert [table[mask][table[mask] >= 0].min() for mask in (1, 2)] == [4, 5]
    assert (table[:, *maze.starts[0]] >= 0).all()


def test_part_2(page):
    maze = page["rounds"]
    assert (collect(maze).steps, first_key(maze, collect(maze))) == (70, "d")
    assert first_key(maze, nearest_first(maze)) == "c"
    pushes = [event for event in events(page["roads"], "A") if event.kind == "push"]
    costs = {node: [push.cost for push in pushes if push.node == node] for node in "BEF"}
    assert costs == {"B": [9, 5], "E": [10, 8], "F": [14, 11]}


def test_part_3():
    assert np.flatnonzero(Game.grid(3, 3).matrix[0]).tolist() == [0, 1, 3]
    oblong = Game.grid(2, 3)
    assert oblong.nullity == 2 and not oblong.apply(0, "101/101").any()
    five = Game.grid(5, 5)
    uncovered = five.light_board(~five.left_null_space.any(axis=0))
    assert np.argwhere(uncovered).tolist() == [[1, 1], [1, 3], [2, 2], [3, 1], [3, 3]]
