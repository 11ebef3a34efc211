"""Collecting keys without a heap.

Every hop picks up exactly one key, so the states with n keys lead only to those with n + 1.
Each such layer is one array of integers, each laid out as

    | mask | robot 0 | ... | last robot | steps so far |

A hop is then one addition, and sorting brings equal states together with the cheapest first.

Where the layers grow large, a quick search that keeps only the most hopeful states finds some
route. Any state whose steps so far and steps sure to remain come to more than that is then dropped.
That keeps every shortest route, so the one that is returned stays the same, as seeded mazes need.

Many keys can have millions of shortest routes. Unless a seeded maze is being built on the route, a
state is then dropped if it cannot beat the quick one. And with no doors, no robot waits for
another, so they go in turn: one stops for good when a later one sets out.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from math import inf
from typing import Any

import numpy as np

from teachkit.maze._fast.bounds import Bounds
from teachkit.maze._fast.grid import HEAVY, Grid, Network, Spot
from teachkit.maze.masks import Keys
from teachkit.search._budget import Budget

BATCH = 1 << 18  # how many (state, hop) pairs to try at once; few enough to stay in the cache
CROWD = 20_000  # states in a layer, above which bounds are tried
BEAM = 300  # states that the quick search keeps
MANY = 13  # keys, from which a maze may get any one of its shortest routes
WORD = 63  # the bits of an int64; a wider state is held as a Python integer, which has no limit


class Layers(ABC):
    """The layout of a state, and the search. A subclass knows the hops.

    Nodes are numbered from 0, the starts first. No route takes more than `most_steps`. Robots are
    sorted only if they have `shared` keys to go to, since otherwise that saves nothing.
    """

    def __init__(
        self, grid: Grid, network: Network, allowance: Budget, most_steps: int, shared: bool
    ) -> None:
        self.grid, self.network, self.allowance = grid, network, allowance
        self.nodes = [*grid.starts, *grid.keys]
        self.robots = len(grid.starts)
        self.kinds = grid.floors.bit_length() - 1
        self.step_bits = most_steps.bit_length()
        self.node_bits = len(self.nodes).bit_length()
        self.mask_shift = self.step_bits + self.robots * self.node_bits
        self.dtype = np.int64 if self.mask_shift + self.kinds <= WORD else object
        shifts = [self.step_bits + n * self.node_bits for n in reversed(range(self.robots))]
        self.shifts = np.array(shifts, self.dtype)
        self.tries = self.kinds  # hops that are tried from each state
        self.any_route = self.kinds >= MANY and not grid.seeded
        self.in_turn = self.any_route and self.robots > 1 and not grid.doors
        self.sorted = shared and not self.in_turn

    @abstractmethod
    def expand(self, states: np.ndarray) -> np.ndarray:
        """Every state that is one hop on from one of these."""

    @abstractmethod
    def step_back(self, state: int, layer: np.ndarray) -> tuple[int, int, int]:
        """Undo the first hop, by robot and then by source, that gives a state of this layer.

        Returns that state, and the hop's source and target.
        """

    @abstractmethod
    def way(self, source: int, target: int, mask: Keys) -> list[Spot]:
        """The nodes of the network along the shortest such hop, with both of its ends."""

    def _position(self, states: Any, shift: Any) -> Any:
        return (states >> shift) & ((1 << self.node_bits) - 1)

    def _positions(self, states: np.ndarray) -> np.ndarray:
        """The node of each [robot, state]."""
        return self._position(states, self.shifts[:, None]).astype(np.intp, copy=False)

    def _stopped(self, positions: np.ndarray) -> np.ndarray:
        """[robot, state]: has this robot had its turn?"""
        stopped = np.zeros(positions.shape, bool)
        for robot in range(1, self.robots if self.in_turn else 0):
            stopped[:robot] |= positions[robot] != robot
        return stopped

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
        size = max(1, BATCH // self.tries)
        parts = []
        for begin in range(0, len(layer), size):
            found = self.expand(layer[begin : begin + size])
            parts.append(self.cheapest(self._sort_robots(found) if self.sorted else found))
            self.allowance.spend(len(parts[-1]) * (HEAVY if self.dtype is object else 1))
        return parts[0] if len(parts) == 1 else self.cheapest(np.concatenate(parts))

    @cached_property
    def _bounds(self) -> Bounds:
        return Bounds(self.grid, self.network, self.nodes)

    def _at_least(self, states: np.ndarray) -> np.ndarray:
        """The least that a whole route through each of these states can take."""
        totals = []
        for some in np.array_split(states, 1 + len(states) // 100_000):
            positions = self._positions(some)
            positions[self._stopped(positions)] = -1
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
        start = sum(robot << shift for robot, shift in enumerate(self.shifts.tolist()))
        layers = [np.array([start], self.dtype)]
        quick: list[np.ndarray] = []
        while len(layers) <= self.kinds and len(layers[-1]):
            if len(layers[-1]) > (BEAM if quick else CROWD):
                quick = quick or self._quick_search(layers)
                most = self._fewest(quick) - (1 if self.any_route else 0)
                layers[-1] = self._hopeful(layers[-1], most)
            layers.append(self.next_layer(layers[-1]) if len(layers[-1]) else layers[-1])
        return min(layers, quick or layers, key=self._fewest)

    def solve(self) -> list[tuple[int, list[Spot]]] | None:
        """The (robot, nodes) of each hop of a shortest way to every key, or None."""
        *layers, last = self._search()
        if not len(last):
            return None
        state = int(last[self._steps(last).argmin()])
        ways = []
        for layer in reversed(layers):
            state, source, target = self.step_back(state, layer)
            ways.append(self.way(source, target, state >> self.mask_shift))
        robots = list(self.grid.starts)  # no two ever share a node: each hop is to a new key
        legs = []
        for way in reversed(ways):
            robot = robots.index(way[0])
            robots[robot] = way[-1]
            legs.append((robot, way))
        return legs


def first_in(layer: np.ndarray, states: np.ndarray) -> int:
    """The place of the first of these states that the layer holds."""
    return int((layer.take(layer.searchsorted(states), mode="clip") == states).argmax())
