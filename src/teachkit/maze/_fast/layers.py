"""Collecting keys without a heap.

Every hop picks up exactly one key, so the states with n keys lead only to those with n + 1.
Each such layer is one array of integers, each laid out as

    | mask | robot 0 | ... | last robot | steps so far |

A hop is then one addition, and sorting brings equal states together with the cheapest first.

Where the layers grow large, a quick search that keeps only the most hopeful states finds some
route. Any state whose steps so far and steps sure to remain come to more than that is then dropped.

That keeps every shortest route, so the one that is returned stays the same, as seeded mazes need.

Many keys with no doors, which no seed gives, can have millions of shortest routes. There a state is
dropped unless it might beat the quick route. And since no robot waits for another, they go in turn:
one stops for good when a later one sets out.
"""

from functools import cached_property
from math import inf
from typing import Any

import numpy as np

from teachkit.maze._fast.bounds import Bounds
from teachkit.maze._fast.grid import HEAVY, Grid, Network, Spot
from teachkit.maze._fast.hops import Hop
from teachkit.search._budget import Budget

BATCH = 1 << 18  # how many (state, hop) pairs to try at once; few enough to stay in the cache
CROWD = 20_000  # states in a layer, above which bounds are tried
BEAM = 300  # states that the quick search keeps
MANY = 13  # keys, from which a maze with no doors may get any one of its shortest routes
NEVER = (-1, 0, 0, 0)  # fills an empty slot: it needs more keys than there are
WORD = 63  # the bits of an int64; a wider state is held as a Python integer, which has no limit


class Layers:
    """The layout of a state, and the hops as tables with a row for each (robot, node)."""

    def __init__(
        self, grid: Grid, network: Network, hops: dict[Spot, list[Hop]], allowance: Budget
    ) -> None:
        self.grid, self.hops, self.allowance = grid, hops, allowance
        self.network = network
        self.nodes = list(hops)  # the starts come first
        self.robots = len(grid.starts)
        self.kinds = grid.floors.bit_length() - 1
        longest: dict[int, int] = {}
        for hop in (hop for some in hops.values() for hop in some):
            key = grid.keys[hop.target]
            longest[key] = max(longest.get(key, 0), hop.length)
        self.step_bits = sum(longest.values()).bit_length()
        self.node_bits = len(self.nodes).bit_length()
        self.shifts = [self.step_bits + n * self.node_bits for n in reversed(range(self.robots))]
        self.mask_shift = self.step_bits + self.robots * self.node_bits
        self.dtype = np.int64 if self.mask_shift + self.kinds <= WORD else object

        goals = [{hop.target for hop in hops[start]} for start in grid.starts]
        shared = sum(map(len, goals)) > len(set().union(*goals))  # else sorting saves nothing
        self.any_route = not grid.doors and self.kinds >= MANY
        self.in_turn = self.any_route and self.robots > 1
        self.sorted = shared and not self.in_turn
        self._tabulate()

    def _tabulate(self) -> None:
        """A hop is open if `mask & tested == needs`: all that it needs is held, but not its key."""
        number = {node: n for n, node in enumerate(self.nodes)}
        self.slots = max(1, *map(len, self.hops.values()))
        self.allowance.spend(3 * self.robots * len(self.nodes) * self.slots)
        numbers: list[int] = []
        for hops in self.hops.values():
            for target, length, needs, _ in hops:
                numbers += needs, self.grid.keys[target], number[target], length
            numbers += NEVER * (self.slots - len(hops))
        table = np.array(numbers).reshape(1, -1, self.slots, 4).repeat(self.robots, axis=0)
        needs, key, target, length = np.moveaxis(table, -1, 0)
        robot, source, _ = np.indices(needs.shape, sparse=True)
        self.first_rows = np.arange(self.robots) * len(self.nodes)
        self.needs = needs.astype(np.int32).reshape(-1, self.slots)
        self.tested = (needs | key).astype(np.int32).reshape(-1, self.slots)
        self.next_row = (self.first_rows[robot] + target).ravel()
        self.lengths = length.ravel()
        moved = (target - source) << np.array(self.shifts, self.dtype)[robot]
        self.changes = ((key.astype(self.dtype) << self.mask_shift) + moved + length).ravel()

    def _position(self, states: Any, shift: Any) -> Any:
        return (states >> shift) & ((1 << self.node_bits) - 1)

    def _rows(self, states: np.ndarray) -> np.ndarray:
        """The row of the tables for each [robot, state]."""
        nodes = self._position(states, np.array(self.shifts, self.dtype)[:, None])
        return nodes.astype(np.intp, copy=False) + self.first_rows[:, None]

    def _stopped(self, rows: np.ndarray) -> np.ndarray:
        """[robot, state]: has this robot had its turn?"""
        stopped = np.zeros(rows.shape, bool)
        for robot in range(1, self.robots if self.in_turn else 0):
            stopped[:robot] |= rows[robot] != self.first_rows[robot] + robot
        return stopped

    def expand(self, states: np.ndarray) -> np.ndarray:
        """Every state that is one hop on from one of these."""
        rows = self._rows(states)
        needs = self.needs.take(rows, axis=0)
        if self.in_turn:
            needs[self._stopped(rows)] = NEVER[0]
        tested = self.tested.take(rows, axis=0).reshape(self.robots, -1)
        tested &= (states >> self.mask_shift).astype(np.int32).repeat(self.slots)
        opened = (tested.ravel() == needs.ravel()).nonzero()[0]
        mover = opened // self.slots
        hop = opened + (rows.take(mover) - mover) * self.slots
        found = states.take(mover, mode="wrap") + self.changes.take(hop)
        return self._sort_robots(found) if self.sorted else found

    def _sort_robots(self, states: np.ndarray) -> np.ndarray:
        """Put each state's positions in order, by a bubble sort on whole columns."""
        columns = [self._position(states, shift) for shift in self.shifts]
        for end in reversed(range(self.robots)):
            for n in range(end):
                pair = columns[n : n + 2]
                columns[n : n + 2] = np.minimum(*pair), np.maximum(*pair)
        states = states & ~((1 << self.mask_shift) - (1 << self.step_bits))
        for column, shift in zip(columns, self.shifts, strict=True):
            states |= column << shift
        return states

    def cheapest(self, states: np.ndarray) -> np.ndarray:
        """One of each state, the one with the fewest steps."""
        states.sort()
        names = states >> self.step_bits
        first = np.ones(len(states), bool)
        first[1:] = names[1:] != names[:-1]
        return states.compress(first)

    def next_layer(self, layer: np.ndarray) -> np.ndarray:
        """The states that hold one key more."""
        size = max(1, BATCH // (self.robots * self.slots))
        parts = []
        for begin in range(0, len(layer), size):
            parts.append(self.cheapest(self.expand(layer[begin : begin + size])))
            self.allowance.spend(len(parts[-1]) * (HEAVY if self.dtype is object else 1))
        return parts[0] if len(parts) == 1 else self.cheapest(np.concatenate(parts))

    @cached_property
    def _bounds(self) -> Bounds:
        return Bounds(self.grid, self.network, self.nodes)

    def _at_least(self, states: np.ndarray) -> np.ndarray:
        """The least that a whole route through each of these states can take."""
        totals = []
        for some in np.array_split(states, 1 + len(states) // 100_000):
            rows = self._rows(some)
            positions = np.where(self._stopped(rows), -1, rows - self.first_rows[:, None])
            left = self._bounds.steps_left((some >> self.mask_shift).astype(np.int64), positions)
            totals.append(left + self._steps(some))
        return np.concatenate(totals)

    def _steps(self, states: np.ndarray) -> np.ndarray:
        return (states & (1 << self.step_bits) - 1).astype(np.int64)

    def _fewest(self, layers: list[np.ndarray]) -> float:
        """The steps of the best route that a finished search has found."""
        return self._steps(layers[-1]).min() if len(layers[-1]) else inf

    def _quick_search(self, layers: list[np.ndarray]) -> list[np.ndarray]:
        """Go on to the end from these layers, with only the most hopeful states of each."""
        *layers, layer = layers
        while len(layers) < self.kinds and len(layer):
            layers.append(layer[np.sort(self._at_least(layer).argsort()[:BEAM])])
            layer = self.next_layer(layers[-1])
        return [*layers, layer]

    def _hopeful(self, layer: np.ndarray, most: float) -> np.ndarray:
        """Drop the states whose routes must take more steps, if a sample says that it pays."""
        if (self._at_least(layer[:: 1 + len(layer) // BEAM]) <= most).mean() > 0.7:
            return layer
        return layer[self._at_least(layer) <= most]

    def _search(self) -> list[np.ndarray]:
        """Layers that hold a shortest route. The last is empty if there is none."""
        start = sum(robot << shift for robot, shift in enumerate(self.shifts))
        layers = [np.array([start], self.dtype)]
        quick: list[np.ndarray] = []
        while len(layers) <= self.kinds and len(layers[-1]):
            if len(layers[-1]) > (BEAM if quick else CROWD):
                quick = quick or self._quick_search(layers)
                most = self._fewest(quick) - (1 if self.any_route else 0)
                layers[-1] = self._hopeful(layers[-1], most)
            layers.append(self.next_layer(layers[-1]) if len(layers[-1]) else layers[-1])
        return min(layers, quick or layers, key=self._fewest)

    def solve(self) -> list[tuple[int, Hop]] | None:
        """The (robot, hop) pairs of a shortest way to every key, or None."""
        *layers, last = self._search()
        if not len(last):
            return None
        state = last[[self._steps(last).argmin()]]
        backwards = []
        for layer in reversed(layers):
            state, source, hop = self._step_back(state, layer)
            backwards.append((source, hop))
        robots = list(self.grid.starts)  # no two ever share a node: each hop is to a new key
        legs = []
        for source, hop in reversed(backwards):
            robot = robots.index(source)
            robots[robot] = hop.target
            legs.append((robot, hop))
        return legs

    def _step_back(self, state: np.ndarray, layer: np.ndarray) -> tuple[np.ndarray, Spot, Hop]:
        """Undo each hop that could have been the last, until that gives a state of this layer."""
        mask, steps = state[0] >> self.mask_shift, state[0] & ((1 << self.step_bits) - 1)
        hops = (self.next_row.reshape(self.robots, -1) == self._rows(state)).ravel().nonzero()[0]
        hops = hops[(self.needs.take(hops) & ~mask == 0) & (self.lengths.take(hops) <= steps)]
        earlier = state - self.changes.take(hops)
        if self.sorted:
            earlier = self._sort_robots(earlier)
        found = (layer.take(layer.searchsorted(earlier), mode="clip") == earlier).argmax()
        row, slot = divmod(int(hops[found]), self.slots)
        source = self.nodes[row % len(self.nodes)]
        return earlier[[found]], source, self.hops[source][slot]
