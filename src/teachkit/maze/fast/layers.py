"""Collecting keys without a heap.

Every hop picks up exactly one key, so the states with n keys lead only to those with n + 1.
Each such layer is one array of integers, each laid out as

    | mask | robot 0 | ... | last robot | steps so far |

A hop is then one addition, and sorting brings equal states together with the cheapest first.
"""

import numpy as np

from teachkit.maze.budget import HEAVY, Budget
from teachkit.maze.fast.grid import Grid, Spot
from teachkit.maze.fast.hops import Hop

BATCH = 1 << 18  # how many (state, hop) pairs to try at once; few enough to stay in the cache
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
        table = np.zeros((len(self.nodes), self.slots, 4), np.int64)
        table[:, :, 0] = -1  # an empty slot is never open
        for n, hops in enumerate(self.hops.values()):
            rows = [
                (h.needs, self.grid.keys[h.target], number[h.target] - n, h.length) for h in hops
            ]
            if rows:
                table[n, : len(rows)] = rows
        needs, key, moved, length = table.reshape(-1, 4).T.astype(self.dtype)
        self.needs = needs.astype(np.int32).reshape(-1, self.slots)
        self.tested = (needs | key).astype(np.int32).reshape(-1, self.slots)
        self.changes = [(key << self.mask_shift) + (moved << s) + length for s in self.shifts]

    def _position(self, states: np.ndarray, shift: int) -> np.ndarray:
        return (states >> shift) & ((1 << self.node_bits) - 1)

    def expand(self, states: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
        """Every state one hop on, and for each robot the indices of the states that led there."""
        masks = (states >> self.mask_shift).astype(np.int32)[:, None]
        children, parents = [], []
        for shift, changes in zip(self.shifts, self.changes, strict=True):
            nodes = self._position(states, shift).astype(np.intp, copy=False)
            tested = self.tested.take(nodes, axis=0)
            tested &= masks
            opened = (tested == self.needs.take(nodes, axis=0)).ravel().nonzero()[0]
            parent = opened // self.slots
            hop = opened + (nodes.take(parent) - parent) * self.slots
            children.append(states.take(parent) + changes.take(hop))
            parents.append(parent)
        found = np.concatenate(children)
        return self._sort_robots(found) if self.shared else found, parents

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
            parts.append(self.cheapest(self.expand(layer[begin : begin + size])[0]))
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
        states = [int(last[np.argmin(last & ((1 << self.step_bits) - 1))])]
        for layer in reversed(layers):
            states.append(self._parent(states[-1], layer))
        return self._legs(states[::-1])

    def _parent(self, state: int, layer: np.ndarray) -> int:
        """A state of the layer before that leads to this one. It can hold no other keys."""
        other_keys = ~state >> self.mask_shift << self.mask_shift
        candidates = layer[layer & other_keys == 0]
        children, parents = self.expand(candidates)
        return int(candidates[np.concatenate(parents)[np.argmax(children == state)]])

    def _legs(self, states: list[int]) -> list[tuple[int, Hop]]:
        """Who took which hop between each state and the next."""
        robots = list(self.grid.starts)
        legs = []
        for before, after in zip(states, states[1:], strict=False):
            places = [self.nodes[after >> s & (1 << self.node_bits) - 1] for s in self.shifts]
            (robot,) = (n for n, spot in enumerate(robots) if spot not in places)
            (target,) = set(places).difference(robots)
            mask = before >> self.mask_shift
            hops = self.hops[robots[robot]]  # shortest first
            legs.append(
                (robot, next(h for h in hops if h.target == target and not h.needs & ~mask))
            )
            robots[robot] = target
        return legs
