"""The maze as one flat array, so that a cell is a number and a step is an addition."""

from typing import Protocol

import numpy as np

from teachkit.maze.masks import Keys
from teachkit.maze.model import Maze, Move

Spot = int  # a cell's place in the flat array

HEAVY = 15  # a state held in Python objects takes as much of a budget as this many in an array


class Grid:
    """The cells in reading order, with walls round them so that no step leaves the array.

    Only the keys in `letters` count, and `letters[n]` is bit n. Any other key is plain floor,
    and a door whose key is not in the maze is a wall.

    >>> grid = Grid(Maze.parse("cSCT"), letters="c")
    >>> grid.steps, grid.starts, grid.keys, grid.doors
    ((-5, 5, -1, 1), [6], {5: 1}, {7: 1})
    """

    def __init__(self, maze: Maze, letters: str, seeded: bool = False) -> None:
        self.seeded = seeded  # ties between routes must fall as they always have
        rows, columns = self.shape = maze.shape
        self.width = columns + 1  # one wall ends a row and also starts the next
        self.size = (rows + 2) * self.width
        self.steps = (-self.width, self.width, -1, 1)
        self.floors = 1 << len(letters)

        text = "#" * self.width + "#".join(maze.rows) + "#" * (self.width + 1)
        codes = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
        self.open = codes != ord("#")
        self.starts: list[Spot] = []
        self.targets: list[Spot] = []
        self.keys: dict[Spot, Keys] = {}
        self.doors: dict[Spot, Keys] = {}
        bits = {key: 1 << number for number, key in enumerate(letters) if key in text}
        for spot in np.flatnonzero(codes >= ord("@")).tolist():
            symbol = text[spot]
            if symbol == ("@" if maze.has_robots else "S"):
                self.starts.append(spot)
            elif symbol == "T" and not maze.has_robots:
                self.targets.append(spot)
            elif symbol.lower() in bits:
                (self.keys if symbol.islower() else self.doors)[spot] = bits[symbol.lower()]
            elif symbol.isupper():
                self.open[spot] = False

    def points(self) -> list[Spot]:
        """The cells at which something happens: starts, keys, doors and targets."""
        return [*self.starts, *self.keys, *self.doors, *self.targets]

    def loops(self) -> int:
        """About how many loops there are: a maze without any has one gap fewer than cells."""
        across = np.count_nonzero(self.open[1:] & self.open[:-1])
        down = np.count_nonzero(self.open[self.width :] & self.open[: -self.width])
        return max(0, int(across + down - np.count_nonzero(self.open)) + 1)

    def moves(self, robot: int, spots: list[Spot]) -> list[Move]:
        """This robot's steps on to each spot."""
        width = self.width
        return [(robot, divmod(spot - width, width)) for spot in spots]

    def unflatten(self, flat: np.ndarray) -> np.ndarray:
        """View a stack of flat arrays as [layer, row, column], without the added walls."""
        return flat.reshape(-1, self.shape[0] + 2, self.width)[:, 1:-1, :-1]


class Network(Protocol):
    """The points of a maze, joined by links that pass no other point."""

    links: dict[Spot, dict[Spot, int]]  # links[a][b] is the length, the same both ways

    def between(self, source: Spot, target: Spot) -> list[Spot]:
        """The steps along a link: the target, but not the source."""
        ...
