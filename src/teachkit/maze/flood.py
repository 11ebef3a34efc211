"""The search over (row, column, mask), sorted into one floor for each mask."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from teachkit.maze._fast.along import MOST_STATES, floors_along
from teachkit.maze.masks import Keys, add_key, letters_of
from teachkit.maze.model import Cell, Maze, State, only_start
from teachkit.maze.solve import collect, distances, escape
from teachkit.search._budget import Progress

MOST_FLOORS = 64


class Drop(NamedTuple):
    """The wave steps on a key that it did not hold, and so changes floor."""

    step: int
    cell: Cell
    source: Keys
    target: Keys


@dataclass(frozen=True, eq=False)
class Flood:
    """`floors[mask][row, column]` is the step at which that state is reached, or -1.

    >>> flood = flood_of(Maze.parse("aSAT"))
    >>> flood.floors[0].tolist(), flood.floors[1].tolist()
    ([[-1, 0, -1, -1]], [[1, 2, 3, 4]])
    >>> list(flood.drops())
    [Drop(step=1, cell=(0, 0), source=0, target=1)]
    """

    maze: Maze
    floors: Mapping[Keys, np.ndarray]
    path: tuple[State, ...] = ()  # a shortest route, with its start; empty if there is none
    every_floor: bool = True  # False if the wave was kept to the floors of one route

    @classmethod
    def from_table(cls, maze: Maze, distance: Mapping[State, int]) -> "Flood":
        """Sort a table of steps into floors. States that are not in the building are left out."""
        floors = {mask: np.full(maze.shape, -1) for mask in masks_of(maze)}
        for (row, column, mask), steps in distance.items():
            if mask in floors and 0 <= row < maze.shape[0] and 0 <= column < maze.shape[1]:
                floors[mask][row, column] = steps
        return cls(maze, floors)

    @property
    def states(self) -> int:
        """How many states were reached."""
        return sum(int((times >= 0).sum()) for times in self.floors.values())

    @property
    def last_step(self) -> int:
        """The step at which the last state was reached."""
        return max(0, *(int(times.max()) for times in self.floors.values()))

    def arrivals(self, cell: Cell) -> list[tuple[int, Keys]]:
        """(step, mask) for each mask with which this cell was reached, earliest first."""
        return sorted((int(on[cell]), mask) for mask, on in self.floors.items() if on[cell] >= 0)

    def until(self, step: int) -> "Flood":
        """The same search, stopped after this step."""
        floors = {mask: np.where(on > step, -1, on) for mask, on in self.floors.items()}
        return Flood(self.maze, floors, self.path, self.every_floor)

    def drops(self) -> Iterator[Drop]:
        """Each first arrival at a key cell that came from the floor without that key."""
        for cell in self.maze.keys:
            bit, around = self.maze.key_at(cell), self.maze.neighbours(cell)
            for step, mask in self.arrivals(cell):
                above = self.floors.get(mask & ~bit) if mask & bit else None
                if above is not None and any(0 <= above[near] == step - 1 for near in around):
                    yield Drop(step, cell, mask & ~bit, mask)


def leg_on(mask: Keys, path: Sequence[State]) -> list[Cell]:
    """The cells of a path that lie on one floor, with the step that leaves it."""
    on_floor = [step for step, state in enumerate(path) if state[2] == mask]
    return [state[:2] for state in path[on_floor[0] : on_floor[-1] + 2]] if on_floor else []


def masks_of(maze: Maze) -> list[Keys]:
    """Every set of this maze's keys, in counting order."""
    masks = [0]
    for letter in letters_of(maze.all_keys):
        masks += [add_key(mask, letter) for mask in masks]
    return masks


def flood_of(maze: Maze, progress: Progress | None = None) -> Flood:
    """Flood every floor or, where they are too many, the floors that a shortest route uses."""
    path = [(*only_start(maze), 0)]
    route = (escape if maze.targets else collect)(maze, progress=progress)
    for _, cell in route.moves if route else ():
        path.append((*cell, path[-1][2] | maze.key_at(cell)))
    found = tuple(path) if route else ()
    count = 1 << maze.all_keys.bit_count()
    most = MOST_FLOORS if maze.all_keys < MOST_FLOORS else 8  # late letters need wide labels
    if count > most or count * maze.shape[0] * maze.shape[1] > MOST_STATES:
        return Flood(maze, floors_along(maze, found, progress), found, every_floor=False)
    table = distances(_lettered_from_a(maze), progress=progress)
    return Flood(maze, dict(zip(masks_of(maze), table, strict=True)), found)


def _lettered_from_a(maze: Maze) -> Maze:
    """The same maze with its keys renamed a, b, c, so that its table has no unused floors."""
    names = dict(zip(letters_of(maze.all_keys), ascii_lowercase, strict=False))
    doors = {door: names.get(door.lower(), "#").upper() for door in maze.doors.values()}
    return Maze(tuple(row.translate(str.maketrans(names | doors)) for row in maze.rows))
