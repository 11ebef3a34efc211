"""Draw any board, and see all its solutions or the proof that it has none."""

from itertools import count
from typing import Any

import numpy as np

from teachkit.draw import Scene, Spot
from teachkit.draw.lights.solutions import (
    HEIGHT,
    first_amounts,
    side_by_side_scene,
    solutions_scene,
)
from teachkit.lights import Answer, Game
from teachkit.widgets.explorer import Explorer
from teachkit.widgets.lights.board_editor import BoardEditor
from teachkit.widgets.saved_work import Puzzle


class SolutionSets(BoardEditor):
    """A board to edit, beside its rank, its quiet patterns and its solutions.

    Without a game, the board's outline gets the plus rule; without a board, it is scrambled.

    >>> SolutionSets("00000/00000/00100/00000/00000")
    <picture: 4 solutions. The shortest takes 11 presses.>
    """

    remembers = ("_amounts",)

    def __init__(self, board: Any = None, *, game: Game | None = None, target: Any = 0) -> None:
        super().__init__(board, game=game, target=target, largest=64)
        self._amounts: list[int] | None = None  # of each quiet pattern; None shows the shortest
        self.make_controls()
        self.start(HEIGHT + 8)

    @property
    def answer(self) -> Answer:
        """The solutions of the board as it is now."""
        return self.game.solve(self.board, self.target)

    def make_controls(self) -> None:
        self.size_sliders(20)
        self.scramble_button()
        self.button("All on", lambda: self.change(1))
        self.clear_button()
        self.undo_button()
        self.board_text_box()

    def changed(self) -> None:
        super().changed()
        self._amounts = None

    def clicked(self, spot: Spot) -> None:
        if spot.name == "shortest":
            self._amounts = None
        elif spot.name.startswith("pattern "):
            number = int(spot.name.removeprefix("pattern "))
            amounts = self._amounts or first_amounts(self.game, self.answer)
            amounts[number] = (amounts[number] + 1) % self.game.quiet_orders[number]
            self._amounts = amounts
        else:
            super().clicked(spot)

    def scene(self) -> Scene:
        return solutions_scene(self.game, self.board, self.target, amounts=self._amounts)


class ThreeAndFive(Explorer):
    """A 3×3 board and a 5×5 board to edit, each above its answer. `boards` holds the two.

    >>> ThreeAndFive()
    <picture: 3×3: 1 solution. 5×5: 0 solutions.>
    """

    remembers = ("boards",)

    def __init__(self) -> None:
        super().__init__()
        self._games = Game.grid(3, 3), Game.grid(5, 5)
        self._seeds = count(1)
        self._one_light(corner=True)
        self.button("Corner light", lambda: self._one_light(corner=True))
        self.button("Centre light", lambda: self._one_light(corner=False))
        self.button("Random lights", self._random_lights)
        self.button("Random presses", self._random_presses)
        self.button("Undo", self.undo)
        self.start(HEIGHT + 8)

    def clicked(self, spot: Spot) -> None:
        self.boards[int(spot.name.removeprefix("board "))][spot.cell] ^= 1

    def scene(self) -> Scene:
        return side_by_side_scene(list(zip(self._games, self.boards, strict=True)))

    def puzzle_data(self) -> Puzzle:
        return {"boards": [board.tolist() for board in self.boards]}

    def load_puzzle_data(self, data: Puzzle) -> None:
        pairs = zip(self._games, data["boards"], strict=True)
        self.boards = [game.board(board) for game, board in pairs]

    def _one_light(self, *, corner: bool) -> None:
        self.boards = [game.board(0) for game in self._games]
        for board in self.boards:
            place = 0 if corner else len(board) // 2
            board[place, place] = 1

    def _random_lights(self) -> None:
        random = np.random.default_rng(next(self._seeds))
        self.boards = [random.integers(0, 2, game.shape) for game in self._games]

    def _random_presses(self) -> None:
        seed = next(self._seeds)
        self.boards = [game.scramble(seed) for game in self._games]
