"""The nouns: a maze, its cells, and a route through it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any

from teachkit._text import Symbols
from teachkit.errors import InputError
from teachkit.language import say, say_n
from teachkit.maze._reader import read_maze
from teachkit.maze.masks import Keys, has_key, key_bit, mask_of

Cell = tuple[int, int]  # (row, column), from 0, from the top left
State = tuple[int, int, Keys]  # (row, column, keys held)
Team = tuple[tuple[Cell, ...], Keys]  # (where each robot stands, the keys that they share)
Move = tuple[int, Cell]  # (robot, the cell that it steps on to)


@dataclass(frozen=True, repr=False)
class Maze:
    """A grid in which `#` is a wall, `.` floor, a small letter a key and its capital the door.

    Robots start at each `@`. In a maze with no `@`, `S` is the start and each `T` a target.
    `Maze.parse` checks its input; `Maze(rows)` does not, so it can hold an unfinished maze.

    >>> maze = Maze.parse("aS#/.AT")
    >>> maze
    <Maze 2×3, keys a>
    >>> print(maze)
    aS#
    .AT
    >>> maze.starts, maze.targets, maze[1, 1]
    (((0, 1),), ((1, 2),), 'A')
    """

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        if isinstance(self.rows, str):
            raise InputError(say("Maze() takes a list of rows; to read text, use Maze.parse(text)"))
        object.__setattr__(self, "rows", tuple(self.rows))

    @classmethod
    def parse(cls, source: Any, symbols: Symbols = None) -> "Maze":
        """Read a maze from text or from a list of rows. Raises `InputError` if it is doubtful.

        >>> print(Maze.parse("a0A1", symbols={"0": "S", "1": "T"}))
        aSAT
        """
        return cls(read_maze(source.rows if isinstance(source, Maze) else source, symbols))

    @cached_property
    def shape(self) -> tuple[int, int]:
        """(rows, columns)."""
        return len(self.rows), len(self.rows[0])

    @cached_property
    def has_robots(self) -> bool:
        """Is there an `@`? Then `S` and `T` are doors like any other capital."""
        return any("@" in row for row in self.rows)

    @cached_property
    def starts(self) -> tuple[Cell, ...]:
        """Each `@` in reading order, or else the `S`."""
        return tuple(self._find("@" if self.has_robots else "S"))

    @cached_property
    def targets(self) -> tuple[Cell, ...]:
        """Each `T` in reading order. A maze with robots has none."""
        return () if self.has_robots else tuple(self._find("T"))

    @cached_property
    def keys(self) -> Mapping[Cell, str]:
        """The small letter on each cell that holds a key."""
        return self._find("[a-z]")

    @cached_property
    def doors(self) -> Mapping[Cell, str]:
        """The capital on each cell that is a door."""
        return self._find("[A-Z]" if self.has_robots else "[A-RU-Z]")

    @cached_property
    def all_keys(self) -> Keys:
        """The mask of every kind of key in the maze."""
        return mask_of("".join(self.keys.values()))

    def key_at(self, cell: Cell) -> Keys:
        """The bit of the key on this cell, or 0."""
        return key_bit(self[cell]) if cell in self.keys else 0

    def door_at(self, cell: Cell) -> Keys:
        """The bit of the key that this cell's door needs, or 0."""
        return key_bit(self[cell]) if cell in self.doors else 0

    def is_target(self, cell: Cell) -> bool:
        """Is this cell one of the targets?"""
        return self[cell] == "T" and not self.has_robots

    def can_enter(self, cell: Cell, mask: Keys) -> bool:
        """False only for a door whose key is not in `mask`."""
        return cell not in self.doors or has_key(mask, self[cell])

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells above, below, left and right that are on the grid and are not walls.

        >>> Maze.parse("aS#/.AT").neighbours((0, 1))
        [(1, 1), (0, 0)]
        """
        row, column = cell
        height, width = self.shape
        found = []
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if 0 <= r < height and 0 <= c < width and self.rows[r][c] != "#":
                found.append((r, c))
        return found

    def with_cell(self, cell: Cell, symbol: str) -> "Maze":
        """A new maze with one cell changed. Like `Maze(rows)`, it may be unfinished.

        >>> print(Maze.parse("S.T").with_cell((0, 1), "#"))
        S#T
        """
        row, column = cell
        if len(symbol) != 1 or not (0 <= row < self.shape[0] and 0 <= column < self.shape[1]):
            cause = "expected one character and a cell of the maze: {symbol!r}, {cell}"
            raise InputError(say(cause, symbol=symbol, cell=cell))
        rows = list(self.rows)
        rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]
        return type(self)(tuple(rows))

    def split(self) -> "Maze":
        """A new maze in which the open 3×3 round the one robot holds four, with walls between.

        >>> print(Maze.parse("a.../..@./....").split())
        a@#@
        .###
        .@#@
        """
        if not self.has_robots or len(self.starts) > 1:
            raise InputError(say("to be split, a maze needs exactly one robot (@)"))
        (row, column), rows = self.starts[0], list(self.rows)
        block = [line[column - 1 : column + 2] for line in rows[row - 1 : row + 2]]
        if block != ["...", ".@.", "..."]:
            cause = (
                "to be split, the robot at row {row}, column {column} needs floor (.) on all eight "
                "cells round it"
            )
            raise InputError(say(cause, row=row, column=column))
        for at, middle in enumerate(["@#@", "###", "@#@"], row - 1):
            rows[at] = rows[at][: column - 1] + middle + rows[at][column + 2 :]
        return type(self)(tuple(rows))

    def _find(self, pattern: str) -> Mapping[Cell, str]:
        """The cells whose character matches, in reading order."""
        found = {}
        for match in re.finditer(pattern, "".join(self.rows)):
            found[divmod(match.start(), self.shape[1])] = match.group()
        return MappingProxyType(found)

    def __getitem__(self, cell: Cell) -> str:
        row, column = cell
        return self.rows[row][column]

    def __reduce__(self) -> tuple[type, tuple]:
        return type(self), (self.rows,)  # the cached mappings cannot be copied or pickled

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        facts = ["{}×{}".format(*self.shape)]
        if self.has_robots:
            facts.append("1 robot" if len(self.starts) == 1 else f"{len(self.starts)} robots")
        if self.keys:
            facts.append("keys " + "".join(sorted(set(self.keys.values()))))
        return f"<Maze {', '.join(facts)}>"


@dataclass(frozen=True, repr=False)
class Route:
    """One `(robot, (row, column))` for each step. Robots count from 0 in reading order.

    >>> Route(((0, (0, 1)), (0, (0, 2))))
    <Route of 2 steps>
    """

    moves: tuple[Move, ...]

    @property
    def steps(self) -> int:
        """The number of moves, by all robots together."""
        return len(self.moves)

    def __repr__(self) -> str:
        return say_n("<Route of {n} step>", "<Route of {n} steps>", self.steps)


def has_own_rules(maze: Maze) -> bool:
    """Is this a subclass that changes how one moves? The tuned solvers read only the letters."""
    rules = "neighbours can_enter key_at door_at is_target starts targets keys doors all_keys"
    names = [*rules.split(), "__getitem__"]
    return any(getattr(type(maze), name) is not getattr(Maze, name) for name in names)


def only_start(maze: Maze) -> Cell:
    """Where the one walker starts. Refuses a maze with several robots, or with no start."""
    if len(maze.starts) != 1:
        cause = (
            "this search is for one walker, but the maze has {n} starts; keep one S or @, or use "
            "collect for several robots"
        )
        raise InputError(say(cause, n=len(maze.starts)))
    return maze.starts[0]
