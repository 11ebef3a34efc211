"""The layers of any maze, from a list of the hops that leave each node."""

from collections.abc import Iterator

import numpy as np

from teachkit.maze._fast.grid import Grid, Network, Spot
from teachkit.maze._fast.hops import Hop
from teachkit.maze._fast.layers import Layers, first_in
from teachkit.maze.masks import Keys, has_all
from teachkit.search._budget import Budget

NEVER = (-1, 0, 0, 0)  # fills an empty slot: it needs more keys than there are


class ListedLayers(Layers):
    """The hops are tables with a row for each (robot, node), and a slot in it for each hop."""

    def __init__(
        self, grid: Grid, network: Network, hops: dict[Spot, list[Hop]], allowance: Budget
    ) -> None:
        self.slots = max(1, *map(len, hops.values()))
        allowance.spend(3 * len(grid.starts) * len(hops) * self.slots)
        number = {node: n for n, node in enumerate(hops)}
        self.arriving: list[list[tuple[int, Hop]]] = [[] for _ in hops]
        numbers: list[int] = []
        for source, leaving in enumerate(hops.values()):
            for hop in leaving:
                numbers += hop.needs, grid.keys[hop.target], number[hop.target], hop.length
                self.arriving[number[hop.target]].append((source, hop))
            numbers += NEVER * (self.slots - len(leaving))
        table = np.array(numbers).reshape(1, -1, self.slots, 4).repeat(len(grid.starts), axis=0)
        needs, key, target, length = np.moveaxis(table, -1, 0)
        most_steps = sum(int(length[key == bit].max(initial=0)) for bit in {*grid.keys.values()})
        goals = [{hop.target for hop in hops[start]} for start in grid.starts]
        shared = sum(map(len, goals)) > len(set().union(*goals))
        super().__init__(grid, network, allowance, most_steps, shared)

        self.tries = self.robots * self.slots
        self.needs = needs.astype(np.int32).reshape(-1, self.slots)
        self.tested = (needs | key).astype(np.int32).reshape(-1, self.slots)
        robots, sources, _ = np.indices(needs.shape, sparse=True)
        moved = (target - sources) << self.shifts[robots]
        self.changes = ((key.astype(self.dtype) << self.mask_shift) + moved + length).ravel()

    def expand(self, states: np.ndarray) -> np.ndarray:
        """A hop is open if `mask & tested == needs`: all that it needs is held, but not its key."""
        positions = self._positions(states)
        rows = positions + len(self.nodes) * np.arange(self.robots)[:, None]
        needs = self.needs.take(rows, axis=0)
        if self.in_turn:
            needs[self._stopped(positions)] = NEVER[0]
        tested = self.tested.take(rows, axis=0).reshape(self.robots, -1)
        tested &= (states >> self.mask_shift).astype(np.int32).repeat(self.slots)
        opened = (tested.ravel() == needs.ravel()).nonzero()[0]
        mover = opened // self.slots
        hop = opened + (rows.take(mover) - mover) * self.slots
        return states.take(mover, mode="wrap") + self.changes.take(hop)

    def _open(self, target: int, mask: Keys) -> Iterator[tuple[int, Hop]]:
        return (pair for pair in self.arriving[target] if has_all(mask, pair[1].needs))

    def step_back(self, state: int, layer: np.ndarray) -> tuple[int, int, int]:
        steps = state & (1 << self.step_bits) - 1
        hops: list[tuple[int, int]] = []
        earlier = []
        for shift in self.shifts.tolist():
            if (target := self._position(state, shift)) >= self.robots:
                without = state - (self.grid.keys[self.nodes[target]] << self.mask_shift)
                for source, hop in self._open(target, without >> self.mask_shift):
                    if hop.length <= steps:
                        hops.append((source, target))
                        earlier.append(without + (source - target << shift) - hop.length)
        states = np.array(earlier, self.dtype)
        if self.sorted:
            states = self._sort_robots(states)
        found = first_in(layer, states)
        return int(states[found]), *hops[found]

    def way(self, source: int, target: int, mask: Keys) -> list[Spot]:
        return next(hop for start, hop in self._open(target, mask) if start == source).way()
