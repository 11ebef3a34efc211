"""BFS over (mask, cell) in one array: a floor for each mask, and a key leads to another floor.

Its cost does not depend on how many keys and doors there are, only on how many kinds.
"""

import numpy as np

from teachkit.maze._fast.flood import flood
from teachkit.maze._fast.grid import Grid, Spot
from teachkit.search._budget import Budget


class Floors:
    """The state (mask, spot) is the number `mask * grid.size + spot`.

    The flood stops at the first state where `goals[mask, spot]` is true, if any are given.
    """

    def __init__(self, grid: Grid, allowance: Budget, goals: np.ndarray | None = None) -> None:
        self.grid = grid
        self.goals = goals
        self.goal: int | None = None
        self.key_at = np.zeros(grid.size, np.intp)
        self.key_at[list(grid.keys)] = list(grid.keys.values())

        free = np.tile(grid.open, (grid.floors, 1))
        special = np.zeros_like(free) if goals is None else goals.copy()
        masks = np.arange(grid.floors)
        for bit in set(grid.keys.values()):
            lacking = np.flatnonzero(masks & bit == 0)[:, None]
            free[lacking, [spot for spot, door in grid.doors.items() if door == bit]] = False
            special[lacking, [spot for spot, key in grid.keys.items() if key == bit]] = True
        self.free = free.ravel()
        self.distance = flood(
            self.free, grid.starts, grid.steps, allowance, special.ravel(), self._arrive
        )

    def _arrive(self, frontier: np.ndarray) -> np.ndarray:
        """Move each state that stands on a new key to its new floor, and look for a goal."""
        masks = frontier // self.grid.size
        gained = self.key_at[frontier - masks * self.grid.size] & ~masks
        lifts = gained != 0
        lifted = np.unique(frontier[lifts] + gained[lifts] * self.grid.size)
        lifted = lifted[self.free[lifted]]
        self.free[lifted] = False
        frontier = np.concatenate([frontier[~lifts], lifted])
        if self.goals is not None:
            done = frontier[self.goals[np.divmod(frontier, self.grid.size)]]
            if len(done):
                self.goal = int(done[0])
                return done[:0]
        return frontier

    def way(self) -> list[Spot] | None:
        """The steps to the goal, found backwards by always going to the state reached soonest."""
        if self.goal is None:
            return None
        distance, size = self.distance.data, self.grid.size
        state, way = self.goal, []
        while distance[state] != 0:
            spot = state % size
            way.append(spot)
            without_key = state - self.grid.keys.get(spot, 0) * size
            before = [here + step for here in (state, without_key) for step in self.grid.steps]
            state = min((s for s in before if distance[s] >= 0), key=distance.__getitem__)
        return way[::-1]

    def table(self) -> np.ndarray:
        """The distances as [mask, row, column]. This uses them up, to need no second copy."""
        padded = self.grid.unflatten(self.distance)
        table = self.distance[: padded.size].reshape(padded.shape)
        for mask, floor in enumerate(padded):  # each moves down to where it overwrites no later one
            table[mask] = floor
        return table
