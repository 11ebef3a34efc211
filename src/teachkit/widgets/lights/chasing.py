"""Chase the lights down a rectangle: by hand, or with the first row as the only choice."""

from typing import Any

import numpy as np

from teachkit.draw import Scene, Spot
from teachkit.draw.lights.chasing import HEIGHT, by_hand_scene, chase_scene, digits
from teachkit.errors import InputError
from teachkit.lights import Game
from teachkit.lights.chasing import chase, first_row_for, first_row_table
from teachkit.widgets.lights.board_editor import BoardEditor


class _Rectangle(BoardEditor):
    """A board with no holes."""

    def __init__(self, board: Any, *, largest: int) -> None:
        super().__init__(board, largest=largest)
        _check_whole(self.game)

    def game_for(self, outline: Any) -> Game:
        return _check_whole(Game.outline(outline))


def _check_whole(game: Game) -> Game:
    if not game.is_light.all():
        raise InputError("chasing needs a rectangle without holes; SolutionSets takes any outline")
    return game


class ChaseByHand(_Rectangle):
    """Press the buttons yourself, while the first lit row is framed.

    `table=True` puts the first-row table beside the board.

    >>> ChaseByHand("000/000/101")
    <picture: The pass is over. The leftover is 101.>
    """

    def __init__(self, board: Any = None, *, table: bool = False) -> None:
        super().__init__(board, largest=9)
        self._table = table
        self.size_sliders(7, least=2)
        self.scramble_button()
        self._hints = self.switch("hints", not table)
        self.button("Finish pass", self._finish)
        self.undo_button()
        self.board_text_box()
        self.start(HEIGHT + 8)

    def clicked(self, spot: Spot) -> None:
        if spot.cell:
            self.press(spot.cell)

    def scene(self) -> Scene:
        line = self._line_in_hand() if self._table else None
        return by_hand_scene(
            self.board, len(self.pressed), hints=self._hints.value, table=self._table, line=line
        )

    def _line_in_hand(self) -> tuple[str, np.ndarray] | None:
        """After a pass, its leftover and the top buttons of its line that are still to press."""
        board, top = self.board, np.zeros(self.game.shape[1], dtype=int)
        for cell in reversed(self.pressed):
            if cell[0] or not board[:-1].any():
                break
            board = self.game.press(board, cell)
            top[cell[1]] ^= 1
        first_row = first_row_table(*board.shape).get(digits(board[-1]))
        if board[:-1].any() or not board.any() or first_row is None:
            return None
        return digits(board[-1]), np.array([int(digit) for digit in first_row]) ^ top

    def _finish(self) -> None:
        for row, column in np.argwhere(chase(self.board).presses).tolist():
            self.press((row, column))


class Chasing(_Rectangle):
    """Choose a first row of presses, and watch the pass that follows from it.

    `equation=True` shows M·t + r beside the boards, and a button that solves for t.

    >>> Chasing("000/010/000", first_row="010")
    <picture: After 5 presses, all the lights are off.>
    """

    remembers = ("first_row",)

    def __init__(self, board: Any = None, *, first_row: Any = None, equation: bool = False) -> None:
        super().__init__(board, largest=20)
        self._equation = equation
        self.first_row = chase(self.board, first_row).presses[0]
        self.size_sliders(12, least=2)
        self.scramble_button()
        if equation:
            self.button("Solve for t", self._solve)
        self.controls["Undo board"] = self.button("Undo", self.undo)  # a released label
        self.board_text_box()
        self.start(HEIGHT + 8)

    def changed(self) -> None:
        super().changed()
        if len(self.first_row) != self.game.shape[1]:
            self.first_row = np.zeros(self.game.shape[1], dtype=int)

    def clicked(self, spot: Spot) -> None:
        if spot.name == "first row" and spot.cell:
            self.first_row[spot.cell[1]] ^= 1
        else:
            super().clicked(spot)

    def scene(self) -> Scene:
        return chase_scene(chase(self.board, self.first_row), equation=self._equation)

    def _solve(self) -> None:
        leftover = chase(self.board).leftover
        first_row = first_row_for(len(self.board), leftover)
        if first_row is None:
            raise InputError(
                f"No columns of M add up to r = {digits(leftover)}, so this board has no solution."
            )
        self.first_row = first_row
