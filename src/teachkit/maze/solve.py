"""The three questions that can be asked of a maze."""

import numpy as np
from numpy.typing import NDArray

from teachkit.errors import InputError, TooLarge
from teachkit.maze.bfs import key_bfs
from teachkit.maze.budget import Progress
from teachkit.maze.model import Maze, Route
from teachkit.maze.robots import key_dijkstra


def escape(
    maze: Maze, *, budget: int = 3_000_000, progress: Progress | None = None
) -> Route | None:
    """The fewest steps from S to a T, or None if there is no way."""
    if maze.has_robots:
        raise InputError("escape needs S and T, but this maze has robots (@); use collect")
    if not maze.targets:
        raise InputError("the maze has no target: put a T where the route should end")
    return key_bfs(maze, budget=budget, progress=progress).route


def distances(
    maze: Maze, *, budget: int = 250_000_000, progress: Progress | None = None
) -> NDArray[np.int32]:
    """The steps to each state, as an array [mask, row, column]; -1 where never reached."""
    shape = (1 << maze.all_keys.bit_length(), *maze.shape)
    if shape[0] * shape[1] * shape[2] > budget:
        raise TooLarge("the table is too large; use fewer keys, lettered from a")
    table = np.full(shape, -1, np.int32)
    for (row, column, mask), steps in key_bfs(maze, flood=True, progress=progress).distance.items():
        table[mask, row, column] = steps
    return table


def collect(maze: Maze, *, budget: int = 500_000, progress: Progress | None = None) -> Route | None:
    """The fewest steps, by all robots together, until every key is held; None if there is no way."""
    return key_dijkstra(maze, sort=True, stop_at_keys=True, budget=budget, progress=progress).route
