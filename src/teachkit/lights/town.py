"""A board on which a robot must walk to the buttons, and the tours that it can make.

A tour is written as letters: U, D, L and R step up, down, left and right, and P presses the
button where the robot stands.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.language import say
from teachkit.lights.game import Game
from teachkit.search import breadth_first

Cell = tuple[int, int]  # (row, column)
Mask = int  # a set of cells: a bit for each, in reading order
State = tuple[Cell, Mask]  # where the robot stands, and the lights that are on

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
MAX_CELLS = 400
MAX_SOLUTIONS = 2**16


@dataclass(frozen=True)
class Tour:
    """The robot's moves, and how many states the solver stored to find them.

    >>> tour = Tour("RPDDP")
    >>> tour.steps, tour.presses, tour.cost
    (3, 2, 5)
    """

    moves: str
    states: int = 0

    @property
    def cost(self) -> int:
        return len(self.moves)

    @property
    def presses(self) -> int:
        return self.moves.count("P")

    @property
    def steps(self) -> int:
        return self.cost - self.presses


class Town:
    """A two-state board as the robot meets it. A hole is a wall, which it must walk round.

    Without a game, the board's outline gets the plus rule. The robot starts on the first
    light in reading order, unless it is given a `start`.

    >>> town = Town("0_0/011")
    >>> town.walk((0, 0), (0, 2)), town.cells_in(town.lit)
    ('DRRU', [(1, 1), (1, 2)])
    """

    def __init__(self, board: Any, *, game: Game | None = None, start: Cell | None = None) -> None:
        self.game = game = game or Game.outline(board)
        if len(game.shape) != 2 or game.states != 2:
            raise InputError(say("the lamplighter needs a game on a grid, with two states"))
        if game.is_light.size > MAX_CELLS:
            cause = "a town has at most {limit} cells, not {n:,}"
            raise TooLarge(say(cause, limit=MAX_CELLS, n=game.is_light.size))
        self.board = game.board(board)
        self.bit = {cell: 1 << number for number, cell in enumerate(game.lights)}
        self.start: Cell = game.lights[0] if start is None else self._cell(start)
        self.lit = self.mask_of(cells_of(self.board))
        self.changes = {
            button: self.mask_of(cells_of(game.light_board(column)))
            for button, column in zip(game.buttons, game.matrix.T, strict=True)
        }
        self.exits = {cell: self._exits(cell) for cell in game.lights}
        self._walks: dict[Cell, dict[Cell, str]] = {}

    def mask_of(self, cells: Iterable[Cell]) -> Mask:
        """These cells as one integer, with the first light at the rightmost bit."""
        return sum({self.bit[self._cell(cell)] for cell in cells})

    def cells_in(self, mask: Mask) -> list[Cell]:
        """The cells of a mask, in reading order."""
        return [cell for cell, bit in self.bit.items() if mask & bit]

    def walks_from(self, cell: Cell) -> dict[Cell, str]:
        """A shortest walk to each cell that can be reached: one breadth-first search, kept."""
        if cell not in self._walks:
            walks = {cell: ""}
            found = breadth_first(self._cell(cell), lambda at: self.exits[at].values())
            for here in found.order:
                for move, there in self.exits[here].items():
                    walks.setdefault(there, walks[here] + move)
            self._walks[cell] = walks
        return self._walks[cell]

    def walk(self, source: Cell, target: Cell) -> str:
        """The moves of a shortest walk between two cells."""
        walks = self.walks_from(source)
        if target not in walks:
            cause = "the robot cannot walk from {source} to {target}"
            raise InputError(say(cause, source=source, target=target))
        return walks[target]

    def moves_through(self, buttons: Iterable[Cell]) -> str:
        """The moves that walk to each of these buttons in turn, and press it."""
        moves, cell = "", self.start
        for button in map(self._cell, buttons):
            if button not in self.changes:
                raise InputError(say("there is no button at {button}", button=button))
            moves += self.walk(cell, button) + "P"
            cell = button
        return moves

    def moves_along(self, states: list[State]) -> str:
        """The moves that lead from each of these states to the next."""
        return "".join(
            next(move for move, state in next_states(self, before) if state == after)
            for before, after in pairwise(states)
        )

    def solutions(self) -> list[list[Cell]]:
        """The buttons of each solution of A·x = b that the robot can walk to, shortest first."""
        answer = self.game.solve(self.board)
        if answer.count > MAX_SOLUTIONS:
            cause = (
                "this board has 2^{nullity} solutions, and a town may have {limit:,}; try another "
                "size or rule"
            )
            raise TooLarge(say(cause, nullity=self.game.nullity, limit=MAX_SOLUTIONS))
        reached = self.walks_from(self.start).keys()
        return sorted((x for x in map(cells_of, answer) if reached >= set(x)), key=len)

    def replay(self, moves: str) -> Iterator[State]:
        """The state before any move, and after each. A move that cannot be made raises.

        >>> list(Town("011").replay("RRP"))
        [((0, 0), 6), ((0, 1), 6), ((0, 2), 6), ((0, 2), 0)]
        """
        state = (self.start, self.lit)
        yield state
        for number, move in enumerate(moves, 1):
            options = dict(next_states(self, state))
            if move not in options:
                cause = "move {n}, {move!r} at {cell}, is not U, D, L, R or P"
                if move == "P":
                    cause = "move {n}, {move!r} at {cell}, finds no button"
                elif move in STEPS:
                    cause = "move {n}, {move!r} at {cell}, walks off the board or into a hole"
                raise InputError(say(cause, n=number, move=move, cell=state[0]))
            state = options[move]
            yield state

    def _cell(self, given: Any) -> Cell:
        """A (row, column) in any form as a plain tuple, if there is a light there."""
        if np.shape(given) != (2,) or tuple(given) not in self.bit:
            cause = "expected the (row, column) of a light, but got {given!r}"
            raise InputError(say(cause, given=given))
        return int(given[0]), int(given[1])

    def _exits(self, cell: Cell) -> dict[str, Cell]:
        rows, columns = self.game.shape
        exits = {}
        for move, (down, right) in STEPS.items():
            row, column = cell[0] + down, cell[1] + right
            there = (row % rows, column % columns) if self.game.torus else (row, column)
            if there in self.bit:
                exits[move] = there
        return exits


def cells_of(board: np.ndarray) -> list[Cell]:
    """The cells of a board that are not 0, in reading order."""
    return [(row, column) for row, column in np.argwhere(board).tolist()]


def next_states(town: Town, state: State) -> Iterator[tuple[str, State]]:
    """Each move that the robot can make, with the state that it leads to."""
    cell, lit = state
    if cell in town.changes:
        yield "P", (cell, lit ^ town.changes[cell])
    for move, neighbour in town.exits[cell].items():
        yield move, (neighbour, lit)
