"""Elimination: by hand, step by step, and as buttons that cancel."""

from typing import Any

import numpy as np

from teachkit.draw import Scene, Spot
from teachkit.draw.lights.elimination import by_hand_scene, elimination_scene, sum_scene
from teachkit.draw.lights.equations import equation
from teachkit.lights import Game
from teachkit.lights.elimination import reduce_rows
from teachkit.widgets.explorer import Explorer
from teachkit.widgets.lights.board_editor import BoardEditor

_Operation = tuple[str, int, int]  # "add" or "swap", the row in hand, the other row


class RowOperations(BoardEditor):
    """Click a row of [A | b], then another, to add the first to the second or to swap them.

    The operations stay when a light is changed, since they depend on A alone.
    """

    hears_double_clicks = False
    remembers = ("_done",)

    def __init__(self, board: Any = "10/00") -> None:
        super().__init__(board, largest=3)
        self._done: tuple[_Operation, ...] = ()
        self._held: int | None = None
        self._advice = ""
        self.size_sliders(3)
        self._kind = self.choice("operation", ["add", "swap"])
        self.button("Hint", self.hint)
        self.undo_button()
        self.button("Start again", lambda: self._set(()))
        self.board_text_box()
        self.start(335)

    @property
    def matrix(self) -> np.ndarray:
        """[A | b] after the operations so far."""
        matrix = np.column_stack([self.game.matrix, self.game.light_vector(self.board)])
        for kind, source, row in self._done:
            if kind == "add":
                matrix[row] ^= matrix[source]
            else:
                matrix[[row, source]] = matrix[[source, row]]
        return matrix

    def hint(self) -> None:
        """Say what the algorithm would do next."""
        steps = reduce_rows(self.matrix, len(self.game.buttons))
        step = next((step for step in steps if step.kind in ("add", "swap")), None)
        self._held = None
        if step is None:
            self._advice = "There is nothing left to do."
        else:
            self._advice = f"Work on column {step.column}: {step}."
            self._kind.value = step.kind

    def clicked(self, spot: Spot) -> None:
        if not spot.name.startswith("row "):
            super().clicked(spot)
            return
        row = int(spot.name.removeprefix("row "))
        self._advice = ""
        if self._held is None:
            self._held = row
        elif self._held == row:
            self._held = None
        else:
            self._set((*self._done, (self._kind.value, self._held, row)))

    def change(self, board: Any, *, game: Game | None = None, target: Any = None) -> None:
        with self._undo_step():
            if game not in (None, self.game):
                self._done = ()
            super().change(board, game=game, target=target)

    def after_undo(self, before: dict[str, Any]) -> None:
        self.changed()

    def changed(self) -> None:
        super().changed()
        self._held, self._advice = None, ""

    def scene(self) -> Scene:
        changed = self._done[-1][2] if self._done else None
        note = self._advice or self._note()
        return by_hand_scene(
            self.game, self.board, self.matrix, held=self._held, changed=changed, note=note
        )

    def _set(self, operations: tuple[_Operation, ...]) -> None:
        self._done, self._held, self._advice = operations, None, ""

    def _note(self) -> str:
        partner = "add it to" if self._kind.value == "add" else "swap it with"
        if self._held is not None:
            return f"Row {self._held} is in hand. Click the row to {partner}."
        usage = f"Click a row, then the row to {partner}."
        if not self._done:
            return usage
        kind, source, row = self._done[-1]
        if kind == "swap":
            return f"Swapped rows {source} and {row}. {usage}"
        return f"Added row {source} to row {row}: {equation(self.matrix[row])}. {usage}"


class EliminationSteps(BoardEditor):
    """Step through elimination, with the board beside the matrix. It opens at `step`."""

    def __init__(self, board: Any = "110/001", *, step: int | None = None) -> None:
        super().__init__(board, largest=6)
        self._opening = step
        self.size_sliders(4)
        self.scramble_button()
        self.undo_button()
        self.board_text_box()
        self.start(335)

    def changed(self) -> None:
        super().changed()
        self._opening = None

    def scene(self) -> Scene:
        return elimination_scene(self.game, self.board, step=self._opening)


class ButtonSum(Explorer):
    """Choose buttons and see their effects added up. `presses` is a board of 0s and 1s."""

    remembers = ("game", "x")

    def __init__(self, presses: Any = "100/100") -> None:
        super().__init__()
        self.game = Game.outline(presses)
        self.x = self.game.press_vector(presses)
        rows, columns = self.game.shape
        self._rows = self.slider("rows", rows, 1, max(4, rows), then=self._resize)
        self._columns = self.slider("columns", columns, 1, max(5, columns), then=self._resize)
        self.button("Release all", lambda: self.x.fill(0))
        self.start(318)

    def clicked(self, spot: Spot) -> None:
        if spot.cell in self.game.buttons:
            self.x[self.game.buttons.index(spot.cell)] ^= 1

    def scene(self) -> Scene:
        return sum_scene(self.game, self.x)

    def _resize(self) -> None:
        self.game = Game.grid(self._rows.value, self._columns.value)
        self.x = self.game.press_vector(0)
