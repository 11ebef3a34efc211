"""The methods for hard mazes, forced on to small ones, where the textbook search can judge."""

import random

import pytest

from teachkit.maze import Maze, collect, key_dijkstra
from teachkit.maze._fast import choose, layers
from tests.maze.hard import door_row, key_room


def scattered(seed):
    dice = random.Random(seed)
    marks = "@" * dice.randint(1, 4) + "abcdef" + "".join(dice.choices("abcABCDEF", k=seed % 6))
    cells = [*marks, *dice.choices("....#", k=49 - len(marks))]
    dice.shuffle(cells)
    return Maze.parse(["".join(cells[at : at + 7]) for at in range(0, 49, 7)])


def walks(maze, route):
    positions, mask = list(maze.starts), 0
    for robot, cell in route.moves:
        assert cell in maze.neighbours(positions[robot]) and maze.can_enter(cell, mask)
        positions[robot], mask = cell, mask | maze.key_at(cell)
    return mask == maze.all_keys


@pytest.mark.parametrize("seed", range(40))
def test_bounds_keep_the_very_same_route_and_door_nodes_an_equal_one(seed, monkeypatch):
    maze = scattered(seed)
    monkeypatch.setattr(choose, "LIGHT", 0)  # no table of floors
    best, plain = key_dijkstra(maze, sort=True, stop_at_keys=True).route, collect(maze)
    monkeypatch.setattr(layers, "CROWD", 0)
    monkeypatch.setattr(layers, "BEAM", 3)
    assert collect(maze) == plain
    monkeypatch.setattr(choose, "MOST_WAYS", 0)
    for route in plain, collect(maze):
        assert route is None if best is None else route.steps == best.steps and walks(maze, route)


@pytest.mark.parametrize("walls", [0, 0.2])
def test_26_keys_in_a_room(walls, monkeypatch):
    maze = key_room(0, walls=walls)
    assert walks(maze, collect(maze))
    bounded = collect(smaller := key_room(1, keys=16, walls=walls))
    monkeypatch.setattr(layers, "CROWD", 10**9)
    assert bounded == collect(smaller)


def test_a_row_of_doors():
    assert collect(door_row(13)).steps == 157
    assert collect(door_row(6)).steps == key_dijkstra(door_row(6), compressed=False).route.steps
    assert walks(door_row(20), collect(door_row(20)))


def test_fields_that_are_made_again_give_the_same_answer():
    maze = key_room(2, size=120, keys=8, walls=0.1)
    route = collect(maze, budget=40_000)
    assert walks(maze, route) and route.steps == collect(maze).steps
