import copy
import pickle

import pytest

from teachkit.errors import InputError
from teachkit.maze import Maze


def test_s_and_t_are_doors_only_among_robots():
    walker, robots = Maze(("SAsT",)), Maze(("S@sT",))
    assert (walker.starts, walker.targets) == (((0, 0),), ((0, 3),))
    assert walker.doors == {(0, 1): "A"}
    assert (robots.starts, robots.targets) == (((0, 1),), ())
    assert robots.doors == {(0, 0): "S", (0, 3): "T"}


def test_a_maze_cannot_be_changed_but_can_be_copied():
    maze = Maze.parse("aSAT")
    with pytest.raises(TypeError):
        maze.keys[0, 1] = "b"
    with pytest.raises(AttributeError):
        maze.rows = ()
    assert maze.with_cell((0, 0), ".") != maze == Maze(["aSAT"])
    assert copy.deepcopy(maze) == pickle.loads(pickle.dumps(maze)) == maze


def test_misuse_is_named():
    with pytest.raises(InputError, match="Maze.parse"):
        Maze("aSAT")
    with pytest.raises(InputError, match="a cell of"):
        Maze.parse("aSAT").with_cell((0, -1), "#")
