"""From a board to A·x = b."""

from typing import Any

import numpy as np

from teachkit.draw import Scene, Spot
from teachkit.draw.lights.equations import building_scene, linked_scene
from teachkit.errors import InputError
from teachkit.lights import Game
from teachkit.widgets.explorer import Explorer
from teachkit.widgets.lights.board_editor import BoardEditor

_RULES = {"plus": "plus", "lopsided: itself, right and below": "000/011/010"}


class MatrixColumns(Explorer):
    """Build A, a column for each press on a dark board."""

    def __init__(self, rows: int = 3, columns: int = 3) -> None:
        super().__init__()
        self._rows = self.slider("rows", rows, 1, 5)
        self._columns = self.slider("columns", columns, 1, 5)
        self._rule = self.choice("rule", _RULES)
        self.start(345)

    def scene(self) -> Scene:
        return building_scene(Game.grid(self._rows.value, self._columns.value, self._rule.value))


class Equations(BoardEditor):
    """The buttons, A, x, b and the board, linked. Click a button to put it in x."""

    remembers = ("_chosen",)

    def __init__(self, board: Any = "110/001/011", presses: Any = 0) -> None:
        super().__init__(board, largest=6)
        self._chosen = {self.game: self.game.press_vector(presses)}
        self.size_sliders(5)
        self.scramble_button()
        self.button("Solve", self._solve)
        self.button("Release all", lambda: self.x.fill(0))
        self.undo_button()
        self.board_text_box()
        self.start(350)

    @property
    def x(self) -> np.ndarray:
        """The presses chosen, a 0 or 1 for each button."""
        if self.game not in self._chosen:
            self._chosen = {self.game: self.game.press_vector(0)}
        return self._chosen[self.game]

    def clicked(self, spot: Spot) -> None:
        if spot.cell is None:
            return
        if spot.name == "buttons" and self.game.is_button[spot.cell]:
            self.x[self.game.buttons.index(spot.cell)] ^= 1
        elif spot.name == "x":
            self.x[spot.cell[0]] ^= 1
        elif spot.name == "A":
            self.x[spot.cell[1]] ^= 1
        elif spot.name == "b":
            self.toggle(self.game.lights[spot.cell[0]])
        else:
            super().clicked(spot)

    def scene(self) -> Scene:
        return linked_scene(self.game, self.board, self.x)

    def _solve(self) -> None:
        best = self.game.solve(self.board).best
        if best is None:
            raise InputError("No x satisfies all of these equations: this board has no solution.")
        self.x[:] = self.game.press_vector(best)
