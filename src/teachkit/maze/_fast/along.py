"""`key_bfs` on a few floors only, where floors are too many to draw.

Its tables are arrays: `breadth_first`'s dictionaries of four million states would fill the memory.
"""

from collections import deque

import numpy as np

from teachkit.maze._budgets import key_budget
from teachkit.maze.bfs import next_states
from teachkit.maze.masks import Keys
from teachkit.maze.model import Maze, State, only_start
from teachkit.search._budget import Progress

MOST_STATES = 4_000_000


def floors_along(
    maze: Maze, path: tuple[State, ...], progress: Progress | None
) -> dict[Keys, np.ndarray]:
    """A search kept to the floors of the path. With no path it takes the nearest key each time."""
    allowance = key_budget(MOST_STATES, progress)
    start = (*only_start(maze), 0)
    masks = {0, *(mask for _, _, mask in path)}
    floors = {mask: np.full(maze.shape, -1, np.int32) for mask in sorted(masks)}
    floors[0][start[:2]] = 0
    queue = deque([(start, 0)])
    while queue:
        state, steps = queue.popleft()
        for row, column, mask in next_states(maze, state):
            if not path and mask not in floors and state[2] == max(floors):
                floors[mask] = np.full(maze.shape, -1, np.int32)
            if mask in floors and floors[mask][row, column] < 0:
                floors[mask][row, column] = steps + 1
                queue.append(((row, column, mask), steps + 1))
                allowance.spend()
    return floors
