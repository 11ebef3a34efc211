from itertools import product

import pytest

from teachkit.errors import InputError, TooLarge
from teachkit.maze import Maze, collect, collect_maze, escape, escape_maze, homework_maze, reach
from teachkit.maze.generate import mazes_of_length

SIZES = [(5, 5), (6, 6), (5, 12), (8, 7), (15, 15)]
LOOPS = [0, 0.3, 1]


def without(maze, cells):
    for cell in cells:
        maze = maze.with_cell(cell, ".")
    return maze


def escapable(maze):
    return not reach(maze).cells.isdisjoint(maze.targets)


def test_an_escape_maze_is_solvable_and_needs_every_key():
    for size, keys, loops, seed in product(SIZES, (0, 1, 3, 6, 26), LOOPS, range(4)):
        maze = escape_maze(*size, keys=keys, loops=loops, seed=seed)
        assert Maze.parse(str(maze)) == maze
        assert maze.shape == size
        assert min(keys, 1) <= len(maze.keys) == len(maze.doors) <= keys
        assert escapable(maze)
        assert not any(escapable(without(maze, [cell])) for cell in maze.keys)


def test_a_collect_maze_is_solvable_and_locks_a_key_away():
    options = product(SIZES, (1, 2, 5, 26), (1, 2, 3, 4), (True, False), LOOPS)
    for seed, (size, keys, robots, sealed, loops) in enumerate(options):
        maze = collect_maze(*size, keys=keys, robots=robots, sealed=sealed, loops=loops, seed=seed)
        assert Maze.parse(str(maze)) == maze
        assert (maze.shape, len(maze.starts)) == (size, robots)
        assert min(keys, 2) <= len(maze.keys) <= keys
        assert reach(maze).missing == 0
        if keys > 1:
            assert not reach(without(maze, maze.keys)).cells.issuperset(maze.keys)
        alone = without(maze, [*maze.doors, *maze.starts[1:]])
        assert len(reach(alone).cells.intersection(maze.starts)) == (1 if sealed else robots)


def test_full_sizes_hold_all_their_keys():
    assert len(escape_maze(200, keys=6).keys) == 6
    maze = collect_maze(81, keys=26, robots=4)
    assert len(maze.keys) == len(maze.doors) == 26


def test_a_crowded_maze_stays_quick_to_solve():
    for size, robots in product(SIZES, (1, 4)):
        maze = collect_maze(*size, keys=26, robots=robots, sealed=False, loops=1)
        assert collect(maze, budget=1_000_000).steps >= len(maze.keys)
        assert escape(escape_maze(*size, keys=26, loops=1), budget=1_000_000).steps > 0


def test_no_loops_means_a_tree():
    for maze in escape_maze(12, 15, loops=0), collect_maze(12, 15, loops=0):
        floor = reach(maze).cells
        assert sum(len(maze.neighbours(cell)) for cell in floor) == 2 * (len(floor) - 1)


@pytest.mark.parametrize(("task", "solve"), [("escape", escape), ("collect", collect)])
@pytest.mark.parametrize("steps", [50, 51])
def test_each_student_gets_a_different_maze_with_the_same_answer(task, solve, steps):
    students = ["Ada", "Алан", "Grace", 7]
    mazes = [homework_maze(student, steps, task=task, keys=3) for student in students]
    assert len(set(mazes)) == len(students)
    assert {solve(maze).steps for maze in mazes} == {steps}
    assert homework_maze("Ada", steps, task=task, keys=3) == mazes[0]


def test_impossible_requests_are_refused():
    with pytest.raises(InputError, match="no maze of exactly 900 steps"):
        homework_maze("Ada", 900, rows=5)
    with pytest.raises(TooLarge):
        escape_maze(2000)
    for options in {"rows": 4}, {"rows": 7.5}, {"keys": 27}, {"robots": 5}, {"loops": 2}:
        with pytest.raises(InputError, match=next(iter(options))):
            collect_maze(**options)


def test_a_homework_maze_has_the_keys_that_were_asked_for_or_is_refused():
    options = {"rows": 7, "keys": 7}
    firsts = [next(mazes_of_length(student, 40, "escape", options)) for student in range(12)]
    assert {len(maze.keys) == 7 for maze in firsts} == {True, False}
    for student, first in enumerate(firsts):
        maze = homework_maze(student, 40, **options)
        assert (len(maze.keys), escape(maze).steps) == (7, 40)
        assert (maze == first) == (len(first.keys) == 7)
    for keys in 12, 19:
        with pytest.raises(InputError, match="keys"):
            homework_maze("Ada", 20, rows=5, keys=keys)
