"""The three questions that can be asked of a maze. The exact answers come from `_fast/`."""

import numpy as np
from numpy.typing import NDArray

from teachkit.errors import InputError
from teachkit.language import say
from teachkit.maze._budgets import TABLE_BUDGET, TEXTBOOK_STATE, TUNED_BUDGET, key_budget
from teachkit.maze._fast import choose
from teachkit.maze.bfs import key_bfs
from teachkit.maze.model import Maze, Route, has_own_rules, only_start
from teachkit.maze.robots import key_dijkstra
from teachkit.search._budget import Progress


def escape(
    maze: Maze, *, budget: int = TUNED_BUDGET, progress: Progress | None = None
) -> Route | None:
    """The fewest steps from S to a T, or None if there is no way.

    >>> escape(Maze.parse("aSAT")).moves
    ((0, (0, 0)), (0, (0, 1)), (0, (0, 2)), (0, (0, 3)))
    >>> print(escape(Maze.parse("SAaT")))
    None
    """
    maze = _as_maze(maze)
    if maze.has_robots:
        raise InputError(
            say(
                "escape needs S and T, but this maze has robots (@): use collect or, if @ is the "
                "start, --symbols @ S (symbols={'@': 'S'} in Python)"
            )
        )
    only_start(maze)
    if has_own_rules(maze):
        return key_bfs(maze, budget=budget // TEXTBOOK_STATE, progress=progress).route
    if not any("T" in row for row in maze.rows):
        raise InputError(say("the maze has no target: put a T where the route should end"))
    return choose.escape(maze, key_budget(budget, progress))


def distances(
    maze: Maze, *, budget: int = TABLE_BUDGET, progress: Progress | None = None
) -> NDArray[np.int32]:
    """The fewest steps to each state, as an array [mask, row, column]; -1 where never reached.

    One walker floods the whole maze, past any T. Key a is always bit 0, so the last letter in
    the maze decides the number of masks.

    >>> distances(Maze.parse("aSAT")).tolist()
    [[[-1, 0, -1, -1]], [[1, 2, 3, 4]]]
    """
    maze = _as_maze(maze)
    only_start(maze)
    if has_own_rules(maze):
        raise InputError(say("distances knows only the usual rules; use key_bfs(maze, flood=True)"))
    return choose.distances(maze, key_budget(budget, progress))


def collect(
    maze: Maze, *, budget: int = TUNED_BUDGET, progress: Progress | None = None
) -> Route | None:
    """The fewest steps, by all robots together, until every key is held; None if there is no way.

    >>> collect(Maze.parse("a@#@Ab")).moves
    ((0, (0, 0)), (1, (0, 4)), (1, (0, 5)))
    """
    maze = _as_maze(maze)
    if not maze.starts:
        raise InputError(say("the maze has no start: put an @ where each robot begins"))
    if has_own_rules(maze):
        found = key_dijkstra(
            maze, compressed=False, budget=budget // TEXTBOOK_STATE, progress=progress
        )
        return found.route
    return choose.collect(maze, key_budget(budget, progress))


def _as_maze(maze: Maze) -> Maze:
    return maze if isinstance(maze, Maze) else Maze.parse(maze)
