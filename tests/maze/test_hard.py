"""The methods for hard mazes, forced on to small ones, where the textbook search can judge."""

import random
import re

import pytest

from teachkit.maze import Maze, collect, collect_maze, key_dijkstra
from teachkit.maze._fast import choose, layers
from teachkit.maze._fast.corridors import Corridors
from teachkit.maze._fast.fields import Fields
from teachkit.maze.bound import steps_from
from teachkit.maze.generate import _seeded_collect
from tests.maze.brute import brute_collect, collect_steps
from tests.maze.hard import door_row, key_lattice, key_room, with_doors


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
    assert bounded.steps == collect(smaller).steps


@pytest.mark.parametrize("robots", [1, 2, 3, 4])
def test_robots_in_turn_find_a_shortest_route_after_a_poor_quick_one(robots, monkeypatch):
    monkeypatch.setattr(choose, "LIGHT", 0)
    mazes = [key_room(seed, 9, 7, seed % 3 / 6, robots) for seed in range(9)]
    mazes += [maze.with_cell(min(maze.keys), maze[max(maze.keys)]) for maze in mazes[:3]]
    expected = [collect(maze).steps for maze in mazes]
    for setting, value in ("MANY", 0), ("CROWD", 1), ("BEAM", 1):
        monkeypatch.setattr(layers, setting, value)
        routes = [collect(maze) for maze in mazes]
        assert [route.steps for route in routes] == expected and all(map(walks, mazes, routes))


@pytest.mark.parametrize(("doors", "first_try"), [(0, 1), (2, 1), (3, 0)])
def test_dropping_ties_matches_brute_force(doors, first_try, monkeypatch):
    monkeypatch.setattr(choose, "_costs", lambda *_: {Corridors: 0, Fields: 1})
    monkeypatch.setattr(choose, "FIRST_TRY", first_try)
    for setting, value in ("MANY", 0), ("CROWD", 1), ("BEAM", 1):
        monkeypatch.setattr(layers, setting, value)
    for seed in range(12):
        maze = with_doors(key_room(seed, 4, 4, 0.2, robots=2 + seed % 2), doors, seed)
        assert collect_steps(maze.rows, collect(maze)) == brute_collect(maze.rows)


@pytest.mark.parametrize(("doors", "detour"), [({}, 0), ({(0, 2): "A", (0, 6): "B"}, 2)])
def test_four_robots_need_few_states_even_where_routes_tie(doors, detour):
    maze = key_lattice()
    for cell, door in doors.items():  # between a robot and each of its nearest keys
        maze = maze.with_cell(cell, door)
    route = collect(maze, budget=2_000_000)
    assert walks(maze, route) and route.steps == 4 * 4 + 22 * 8 + detour


def test_a_row_of_doors():
    assert collect(door_row(13)).steps == 157
    assert collect(door_row(6)).steps == key_dijkstra(door_row(6), compressed=False).route.steps
    assert walks(door_row(20), collect(door_row(20)))


def test_fields_that_are_made_again_give_the_same_answer():
    maze = key_room(2, size=120, keys=8, walls=0.1)
    route = collect(maze, budget=40_000)
    assert walks(maze, route) and route.steps == collect(maze).steps


def strewn(maze, marks, seed):
    """The maze's walls and robots, with these marks anywhere: in corridors too."""
    maze = Maze([re.sub("[A-Za-z]", ".", row) for row in maze.rows])
    floor = sorted(set(steps_from(maze, list(maze.starts))) - set(maze.starts))
    for cell, mark in zip(random.Random(seed).sample(floor, len(marks)), marks, strict=True):
        maze = maze.with_cell(cell, mark)
    return maze


@pytest.mark.parametrize("robots", [1, 2, 3, 4])
def test_trees_give_the_very_same_route_as_listed_hops(robots, monkeypatch):
    mazes = [collect_maze(11, keys=7, robots=robots, loops=0, seed=seed) for seed in range(6)]
    mazes += [strewn(maze, "abcdefAB"[: 6 + n % 3], n) for n, maze in enumerate(mazes)]
    monkeypatch.setattr(choose, "_costs", lambda *_: {Corridors: 0, Fields: 1})
    with monkeypatch.context() as patch:
        patch.delattr(choose, "all_hops")
        routes = [collect(maze) for maze in mazes]
        for setting, value in ("MANY", 0), ("CROWD", 1), ("BEAM", 1), ("WORD", 0):
            patch.setattr(layers, setting, value)
        in_turn = [collect(maze) for maze in mazes]
    monkeypatch.setattr(choose, "tree_paths", lambda *_: None)
    assert routes == [collect(maze) for maze in mazes]
    for maze, *found in zip(mazes, routes, in_turn, strict=True):
        best = key_dijkstra(maze, stop_at_keys=True).route
        assert {collect_steps(maze.rows, route) for route in found} == {best and best.steps}


@pytest.mark.parametrize("robots", [1, 2, 3, 4])
def test_fetching_keys_in_passing_keeps_a_shortest_route(robots, monkeypatch):
    monkeypatch.setattr(choose, "_costs", lambda *_: {Corridors: 0, Fields: 1})
    monkeypatch.setattr(layers, "MANY", 0)
    for seed in range(12):
        maze = collect_maze(13, keys=14, robots=robots, loops=0, seed=seed)
        assert collect_steps(maze.rows, collect(maze)) == _seeded_collect(maze).steps
    for seed in range(4):
        maze = collect_maze(7, keys=5, robots=robots, loops=0, seed=seed)
        assert collect_steps(maze.rows, collect(maze)) == brute_collect(maze.rows)
