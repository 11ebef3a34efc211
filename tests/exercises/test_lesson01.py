"""Lesson 1's exercises, answered rightly and wrongly as a learner might."""

import inspect
from collections import deque

import pytest

from teachkit.exercises.lesson01 import exercises
from teachkit.maze import Maze


def around(grid, cell):
    found = set()
    for down, right in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        r, c = cell[0] + down, cell[1] + right
        if r < 0 or c < 0:
            continue
        if r >= len(grid) or c >= len(grid[0]):
            continue
        if grid[r][c] != "#":
            found.add((r, c))
    return found


def wave(maze):
    start = maze.starts[0]
    steps = {start: 0}
    queue = deque([start])
    turn = 0
    while queue:
        cell = queue.popleft()
        turn += 1
        for other in maze.neighbours(cell):
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


def by_layers(maze):
    steps, layer, number = {}, set(maze.starts), 0
    while layer:
        steps.update(dict.fromkeys(layer, number))
        layer = {other for cell in layer for other in maze.neighbours(cell)} - set(steps)
        number += 1
    return steps


def whole_routes(maze):
    visited = set(maze.starts)
    queue = deque([[maze.starts[0]]])
    while queue:
        route = queue.popleft()
        if maze[route[-1]] == "T":
            return route
        for other in reversed(maze.neighbours(route[-1])):
            if other not in visited:
                visited.add(other)
                queue.append(route + [other])
    return None


def slipped(function, right, wrong):
    """The function with one slip of the pen."""
    source, names = inspect.getsource(function), {"deque": deque}
    assert right in source
    exec(source.replace(right, wrong), names)
    return names[function.__name__]


def test_other_right_answers_pass():
    assert exercises.neighbours.check(around).passed
    assert exercises.neighbours.check(lambda *case: [list(it) for it in around(*case)]).passed
    assert exercises.flood.check(by_layers).passed
    assert exercises.shortest_route.check(whole_routes).passed
    assert exercises.fools_a_stack.check("S.../.##./.T..").passed


STOP = 'if maze[cell] == "T":\n            break'
SLIPS = [
    ("neighbours", around, "r < 0 or c < 0", "False", "wraps"),
    ("neighbours", around, "r < 0 or c < 0", "r < 0", "wraps"),
    ("neighbours", around, "grid[r][c]", "grid[c][r]", "swapped"),
    ("neighbours", around, "add((r, c))", "add((c, r))", "swapped"),
    ("neighbours", around, "cell[0] + down, cell[1]", "cell[1] + down, cell[0]", "swapped"),
    ("neighbours", around, "r >= len(grid) or c >=", "c >= len(grid) or r >=", "swapped"),
    ("neighbours", around, "[(0, 1),", "[(1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1),", "diagonals"),
    ("neighbours", around, "[(0, 1),", "[(0, 0), (0, 1),", "itself"),
    ("neighbours", around, 'grid[r][c] != "#"', "True", "walls"),
    ("neighbours", around, ">=", ">", "far edge"),
    ("neighbours", around, '!= "#"', '== "."', "only dots"),
    ("neighbours", around, ", (-1, 0)]", "]", None),
    ("flood", wave, "popleft", "pop", "stack"),
    ("flood", wave, "deque([start])", "deque(start)", "start taken apart"),
    ("flood", wave, "{start: 0}", "{start: 1}", "cells counted"),
    ("flood", wave, "steps[cell] + 1", "turn", "turns counted"),
    ("flood", wave, "other not in steps", "True", "no visited set"),
    ("flood", wave, "other not in steps", "not steps.get(other)", "start not visited"),
    ("flood", wave, "turn += 1", STOP, "stops at T"),
    ("flood", wave, "queue.append(other)", "pass", None),
    ("shortest_route", whole_routes, "popleft", "pop", "stack"),
    ("shortest_route", whole_routes, "other not in visited", "True", "no visited set"),
    ("shortest_route", whole_routes, "return None", "return route", "unreachable"),
    ("shortest_route", whole_routes, "return None", "return {}[maze.targets[0]]", "unreachable"),
    ("shortest_route", whole_routes, "while queue", "while True", "unreachable"),
    ("shortest_route", whole_routes, "return None", "return []", "not None"),
    ("shortest_route", whole_routes, "return None", "return -1", "not None"),
    ("shortest_route", whole_routes, "return route", "return route[::-1]", "backwards"),
    ("shortest_route", whole_routes, "return route", "return route[1:]", "end missing"),
    ("shortest_route", whole_routes, "return route", "return len(route)", None),
]


@pytest.mark.parametrize("name, function, right, wrong, mistake", SLIPS)
def test_each_slip_gets_its_own_message(name, function, right, wrong, mistake):
    result = getattr(exercises, name).check(slipped(function, right, wrong))
    assert not result.passed and result.mistake == mistake, result.message
    assert result.scene is not None


@pytest.mark.parametrize(
    "maze, words",
    [
        ("S.#/..T", "so does the queue"),
        ("S..T", "Give it a choice"),
        ("S#T", "no route"),
        ("S..../.###./T....", "15 cells"),
        ("S../A#./T..", "Use only"),
        ("S.a", "Use only"),
    ],
)
def test_a_maze_that_does_not_fool_a_stack_is_told_why(maze, words):
    result = exercises.fools_a_stack.check(maze)
    assert not result.passed and words in result.message


def test_the_layers_of_an_open_room():
    room = Maze.parse(["." * 9] * 4 + ["....S...T"] + ["." * 9] * 4)
    steps = list(by_layers(room).values())
    assert exercises.layer_three.check(steps.count(3)).passed
    assert exercises.layer_three.check(sum(n <= 3 for n in steps)).mistake == "all layers"


def test_the_learners_own_wave_is_drawn():
    ring = Maze.parse("S../.#./T..")
    right = exercises.flood.show(wave, case=ring).scene
    wrong = exercises.flood.show(slipped(wave, "popleft", "pop"), case=ring).scene
    assert (right.steps, wrong.steps) == (4, 6)
    assert "wrong number" in [meaning for _, meaning in wrong.legend]
    assert "wrong number" not in [meaning for _, meaning in right.legend]
