"""`escape`, `distances` and `collect`, by each of their methods, against brute force."""

import random
from math import inf

import numpy as np
import pytest

from teachkit.errors import InputError, TooLarge
from teachkit.maze import (
    Maze,
    collect,
    collect_maze,
    distances,
    escape,
    escape_maze,
    key_bfs,
    key_dijkstra,
    mask_of,
    next_states,
)
from teachkit.maze._fast import choose, flood, layers
from teachkit.maze._fast.corridors import Corridors
from teachkit.maze._fast.fields import Fields
from teachkit.maze._fast.floors import Floors
from teachkit.maze.flood import flood_of
from teachkit.search import breadth_first
from tests.maze.brute import (
    brute_collect,
    brute_escape,
    collect_steps,
    escape_steps,
    every_state,
    random_rows,
)


@pytest.fixture
def each_method(monkeypatch):
    """Call a solver once as it is, then once with each method forced on it."""

    def answers(solver, maze):
        yield solver(maze)
        for method in Corridors, Fields, Floors:
            costs = {Corridors: inf, Fields: inf, Floors: inf, method: 0}
            with monkeypatch.context() as patch:
                patch.setattr(choose, "_costs", lambda *_, costs=costs: costs)
                patch.setattr(flood, "FEW", 3)  # so that small mazes use both kinds of step
                yield solver(maze)

    return answers


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("@Aa/...", 4),
        ("..C.a/bc.@B", 7),
        ("a.@b.c", 7),
        ("aB@..c#@Cb", 10),
        ("@Ba#@Ab", None),
        ("@bBa", 3),
        ("a@.a", 1),
        ("@Tt", None),
        ("@.A", 0),
        ("aSAT.b", 6),
    ],
)
def test_small_mazes_that_each_break_one_idea(text, steps):
    maze = Maze.parse(text)
    assert collect_steps(maze.rows, collect(maze)) == steps
    assert collect_steps(maze.rows, key_dijkstra(maze).route) == steps


def test_escape_matches_brute_force(each_method):
    answers = []
    for seed in range(1500):
        rows = random_rows(seed, cells=40, letters="abcz")
        answers.append(brute_escape(rows))
        for route in each_method(escape, Maze(rows)):
            assert escape_steps(rows, route) == answers[-1], rows
    assert 200 < answers.count(None) < 1000


def test_distances_match_brute_force(each_method):
    for seed in range(400):
        rows = random_rows(seed, letters="abde")
        letters = "".join(ch for ch in "".join(rows) if ch.islower())
        expected = np.full((1 << mask_of(letters).bit_length(), len(rows), len(rows[0])), -1)
        for steps, (cell,), keys in every_state(rows):
            expected[mask_of(keys)][cell] = steps
        for table in each_method(distances, Maze(rows)):
            assert table.dtype == np.int32 and table.flags.c_contiguous
            assert np.array_equal(table, expected), rows


@pytest.mark.parametrize(
    ("robots", "cells", "count"), [(1, 36, 900), (2, 18, 500), (3, 12, 300), (4, 10, 300)]
)
def test_collect_matches_brute_force(each_method, robots, cells, count):
    for seed in range(count):
        rows = random_rows(seed, robots=robots, cells=cells, letters="astz")
        expected = brute_collect(rows)
        for route in each_method(collect, Maze(rows)):
            assert collect_steps(rows, route) == expected, rows


def test_larger_mazes_match_the_textbook_forms(each_method):
    for seed in range(24):
        loops = (0, 0.1, 0.6)[seed % 3]
        maze = escape_maze(24, keys=4, loops=loops, seed=seed)
        steps = key_bfs(maze).route.steps
        assert {escape_steps(maze.rows, r) for r in each_method(escape, maze)} == {steps}
        maze = collect_maze(15, keys=7, robots=1 + seed % 4, sealed=seed < 12, loops=loops)
        steps = key_dijkstra(maze, sort=True).route.steps
        assert {collect_steps(maze.rows, r) for r in each_method(collect, maze)} == {steps}


@pytest.mark.parametrize(("setting", "value"), [("WORD", 0), ("BATCH", 8)])
def test_wide_states_and_small_batches_change_nothing(monkeypatch, setting, value):
    mazes = [Maze(random_rows(seed, robots=2 + seed % 3, cells=40)) for seed in range(100)]
    expected = [collect_steps(maze.rows, collect(maze)) for maze in mazes]
    monkeypatch.setattr(layers, setting, value)
    assert [collect_steps(maze.rows, collect(maze)) for maze in mazes] == expected


def test_a_state_wider_than_64_bits():
    corridor = "@" + "".join("." * 6000 + key for key in "abcdefghijklmnopqrstuvwxyz")
    maze = Maze((corridor + "#@#@#@",))
    assert collect_steps(maze.rows, collect(maze)) == 26 * 6001


def test_distances_beyond_16_bits(each_method):
    maze = Maze(("a" + "." * 20_000 + "SAT",))
    assert {table[1, 0, -1] for table in each_method(distances, maze)} == {2 * 20_001 + 2}


def open_room(size, marks):
    cells = list(marks.ljust(size * size, "."))
    random.Random(0).shuffle(cells)
    return Maze(tuple("".join(cells[n : n + size]) for n in range(0, size * size, size)))


def test_a_search_reports_progress_and_stops_at_its_budget():
    reports = []
    with pytest.raises(TooLarge, match="budget=800000"):
        room = open_room(20, "@@@@abcdefghijklmnopqrstuvwxyz")
        collect(room, budget=200_000, progress=reports.append)
    assert len(reports) > 1 and reports == sorted(reports)
    with pytest.raises(TooLarge):
        escape(escape_maze(41, keys=6), budget=50)
    with pytest.raises(TooLarge, match="67,108,864 masks"):
        distances(Maze.parse("SzT"))


def test_no_route_is_an_answer_even_when_the_search_would_be_too_large():
    rows = open_room(12, "@abcdefghijklmnopqrstuvwxy").rows
    assert collect(Maze((*rows, "#" * 12, "z" * 12)), budget=10_000) is None
    rows = open_room(12, "SabcdefghijklmnopqrABCDEFGHIJKLMNOPQR").rows
    assert escape(Maze((*rows, "Z" * 12, "zT" * 6)), budget=10_000) is None


@pytest.mark.parametrize(
    ("solver", "rows", "words"),
    [
        (escape, ["@aT"], "use collect"),
        (escape, ["S.a"], "no target"),
        (escape, ["..T"], "0 starts"),
        (distances, ["@a@"], "one walker"),
        (collect, ["..a"], "no start"),
    ],
)
def test_a_maze_for_another_question_is_refused(solver, rows, words):
    with pytest.raises(InputError, match=words):
        solver(Maze(rows))


@pytest.mark.parametrize("seed", range(3))
def test_the_floors_of_a_route_are_those_of_the_plain_search(seed):
    maze = collect_maze(11, keys=8, seed=seed)
    floors = flood_of(maze).floors

    def moves(state):
        return [after for after in next_states(maze, state) if after[2] in floors]

    tuned = {
        (*at, mask): n for mask, on in floors.items() for at, n in np.ndenumerate(on) if n >= 0
    }
    assert len(floors) == 9 and tuned == breadth_first((*maze.starts[0], 0), moves).distance
