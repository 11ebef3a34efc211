"""Collecting keys without a heap.

Every hop picks up exactly one key, so the states with n keys lead only to those with n + 1.
Each such layer is one array of integers, each laid out as

    | mask | robot 0 | ... | last robot | steps so far |

A hop is then one addition, and sorting brings equal states together with the cheapest first.
"""

from typing import Any

import numpy as np

from teachkit.maze.budget import HEAVY, Budget
from teachkit.maze.fast.grid import Grid, Spot
from teachkit.maze.fast.hops import Hop

BATCH = 1 << 18  # how many (state, hop) pairs to try at once; few enough to stay in the cache
NEVER = (-1, 0, 0, 0)  # fills an empty slot: it needs more keys than there are
WORD = 63  # the bits of an int64; a wider state is held as a Python integer, which has no limit


class Layers:
    """The layout of a state, and the hops as tables indexed by [node, slot]."""

    def __init__(self, grid: Grid, hops: dict[Spot, list[Hop]], allowance: Budget) -> None:
        self.grid, self.hops, self.allowance = grid, hops, allowance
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
        self.shared = sum(map(len, goals)) > len(set().union(*goals))  # else sorting saves nothing
        self._tabulate()

    def _tabulate(self) -> None:
        """A hop is open if `mask & tested == needs`: all that it needs is held, but not its key."""
        number = {node: n for n, node in enumerate(self.nodes)}
        self.slots = max(1, *map(len, self.hops.values()))
        self.allowance.spend(len(self.nodes) * self.slots * (self.robots + 1))
        self.into: list[list[tuple[int, Hop]]] = [[] for _ in self.nodes]
        numbers: list[int] = []
        for source, hops in enumerate(self.hops.values()):
            for hop in hops:
                target = number[hop.target]
                self.into[target].append((source, hop))
                numbers += hop.needs, self.grid.keys[hop.target], target - source, hop.length
            numbers += NEVER * (self.slots - len(hops))
        needs, key, moved, length = np.array(numbers, self.dtype).reshape(-1, 4).T
        self.needs = needs.astype(np.int32).reshape(-1, self.slots)
        self.tested = (needs | key).astype(np.int32).reshape(-1, self.slots)
        self.changes = [(key << self.mask_shift) + (moved << s) + length for s in self.shifts]

    def _position(self, states: Any, shift: int) -> Any:
        return (states >> shift) & ((1 << self.node_bits) - 1)

    def expand(self, states: np.ndarray) -> np.ndarray:
        """Every state that is one hop on from one of these."""
        masks = (states >> self.mask_shift).astype(np.int32).repeat(self.slots)
        children = []
        for shift, changes in zip(self.shifts, self.changes, strict=True):
            nodes = self._position(states, shift).astype(np.intp, copy=False)
            tested = self.tested.take(nodes, axis=0).ravel()
            tested &= masks
            opened = (tested == self.needs.take(nodes, axis=0).ravel()).nonzero()[0]
            parent = opened // self.slots
            hop = opened + ((nodes - np.arange(len(nodes))) * self.slots).take(parent)
            children.append(states.take(parent) + changes.take(hop))
        found = np.concatenate(children)
        return self._sort_robots(found) if self.shared else found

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
        size = max(1, BATCH // self.slots)
        parts = []
        for begin in range(0, len(layer), size):
            parts.append(self.cheapest(self.expand(layer[begin : begin + size])))
            self.allowance.spend(len(parts[-1]) * (HEAVY if self.dtype is object else 1))
        return parts[0] if len(parts) == 1 else self.cheapest(np.concatenate(parts))

    def solve(self) -> list[tuple[int, Hop]] | None:
        """The (robot, hop) pairs of a shortest way to every key, or None."""
        start = sum(robot << shift for robot, shift in enumerate(self.shifts))
        layers = [np.array([start], self.dtype)]
        for _ in range(self.kinds):
            layers.append(self.next_layer(layers[-1]))
            if not len(layers[-1]):
                return None
        last = layers.pop()
        state = int(last[np.argmin(last & ((1 << self.step_bits) - 1))])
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

    def _step_back(self, state: int, layer: np.ndarray) -> tuple[int, Spot, Hop]:
        """Undo each hop that could have been the last, until that gives a state of this layer."""
        mask, steps = state >> self.mask_shift, state & ((1 << self.step_bits) - 1)
        places = [self._position(state, shift) for shift in self.shifts]
        options = []
        for robot, place in enumerate(places):
            held = mask ^ self.grid.keys.get(self.nodes[place], 0)
            for source, hop in self.into[place]:
                if hop.needs & ~held or hop.length > steps:
                    continue
                before = [*places[:robot], source, *places[robot + 1 :]]
                earlier = held
                for node in sorted(before) if self.shared else before:
                    earlier = earlier << self.node_bits | node
                earlier = earlier << self.step_bits | steps - hop.length
                options.append((earlier, self.nodes[source], hop))
        wanted = np.array([option[0] for option in options], self.dtype)
        found = layer.take(layer.searchsorted(wanted), mode="clip") == wanted
        return options[found.argmax()]
