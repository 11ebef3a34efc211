"""The base of every widget that holds a board: edit, scramble, resize, paste and undo."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np

from teachkit.draw import Spot
from teachkit.errors import InputError, TooLarge
from teachkit.lights import RULES, Game
from teachkit.lights.reader import read_board
from teachkit.lights.rules import stencil_for
from teachkit.maze import Cell
from teachkit.widgets.explorer import Explorer

_UNDO_DEPTH = 1000
_SIDES = {"rows": 0, "columns": 1}  # a size slider's label -> its axis


class _Position(NamedTuple):
    game: Game
    board: np.ndarray
    target: np.ndarray
    pressed: tuple[Cell, ...]  # since the board was last set


class BoardEditor(Explorer):
    """Holds `game`, `board` and `target`. A subclass adds controls and writes `scene`.

    Without a game, the board's outline gets the plus rule; without a board, the game is
    scrambled. A click on the grid named "board" changes that one light.
    """

    def __init__(
        self, board: Any = None, *, game: Game | None = None, target: Any = 0, largest: int = 40
    ) -> None:
        """`largest` is the longest side that the widget can show."""
        super().__init__()
        self._largest = largest
        self._scrambles = 0
        self._history: deque[_Position] = deque(maxlen=_UNDO_DEPTH)
        if game is None:
            game = Game.grid(5, 5) if board is None else Game.outline(board)
        if len(game.shape) != 2:
            raise InputError("this widget shows games on a grid, with rows and columns")
        self._check_size(game.shape)
        lights = game.scramble(0, target=target) if board is None else game.board(board)
        self._position = _Position(game, lights, game.board(target), ())

    @property
    def game(self) -> Game:
        return self._position.game

    @property
    def board(self) -> np.ndarray:
        """A copy of the lights as they are now, with 0 at holes."""
        return self._position.board.copy()

    @property
    def target(self) -> np.ndarray:
        return self._position.target.copy()

    @property
    def pressed(self) -> tuple[Cell, ...]:
        """The buttons pressed since the board was last set, in order."""
        return self._position.pressed

    # Controls

    def size_sliders(self, most: int, *, least: int = 1) -> None:
        """Sliders for "rows" and "columns". Each change scrambles."""
        for name, axis in _SIDES.items():
            side = self.game.shape[axis]
            self.slider(name, side, min(least, side), max(most, side), then=self._slid)

    def scramble_button(self) -> None:
        self.button("Scramble", self.scramble)

    def clear_button(self) -> None:
        self.button("Clear", lambda: self.change(0))

    def undo_button(self) -> None:
        self.button("Undo", self.undo)

    def board_text_box(self) -> None:
        self.text_box("Board as text", lambda: self.game.text(self.board), self.load)

    # Changes. Each can be undone.

    def change(self, board: Any, *, game: Game | None = None, target: Any = None) -> None:
        """Set the lights. The target stays if it fits the game, and otherwise becomes all off."""
        game = game or self.game
        target = self._target_for(game) if target is None else game.board(target)
        self._move_to(_Position(game, game.board(board), target, ()))

    def toggle(self, cell: Cell) -> None:
        """Move one light on to its next state, and leave its neighbours alone."""
        if self.game.is_light[cell]:
            board = self.board
            board[cell] = (board[cell] + 1) % self.game.states
            self.change(board)

    def press(self, cell: Cell) -> None:
        """Press the button here, if there is one."""
        if self.game.is_button[cell]:
            board = self.game.press(self.board, cell)
            self._move_to(self._position._replace(board=board, pressed=(*self.pressed, cell)))

    def scramble(self, game: Game | None = None) -> None:
        """A new solvable board, of this game if one is given."""
        game = game or self.game
        self._scrambles += 1
        self.change(self.scrambled(game, self._scrambles, self._target_for(game)), game=game)

    def resize(self, rows: int, columns: int) -> None:
        """A scrambled rectangle with the same rule."""
        self.scramble(self.game_for(np.zeros((rows, columns), dtype=int)))

    def load(self, text: str) -> None:
        """Take a board as text. It may have a new size, and holes."""
        cells = read_board(text, states=self.game.states)
        self._check_size(cells.shape)
        same_outline = np.array_equal(cells >= 0, self.game.is_light)
        self.change(text, game=self.game if same_outline else self.game_for(text))

    def undo(self) -> None:
        if self._history:
            self._position = self._history.pop()
            self.changed()

    # For subclasses to replace or extend.

    def game_for(self, outline: Any) -> Game:
        """The game on a new outline: by default, with the present rule, states and wrapping."""
        game = self.game
        names = [name for name in RULES if stencil_for(name, *game.shape) == game.stencil]
        rule = names[0] if names else game.stencil  # row-column must grow with the board
        return Game.outline(outline, rule, states=game.states, torus=game.torus)

    def scrambled(self, game: Game, seed: int, target: np.ndarray) -> np.ndarray:
        """The board that Scramble and the size sliders give."""
        return game.scramble(seed, target=target)

    def changed(self) -> None:
        """Runs after each change and each undo, to bring the controls into line."""
        for name, axis in _SIDES.items():
            if slider := self.controls.get(name):
                side = self.game.shape[axis]
                slider.min, slider.max = min(slider.min, side), max(slider.max, side)
                slider.value = side

    def clicked(self, spot: Spot) -> None:
        if spot.name == "board" and spot.cell:
            self.toggle(spot.cell)

    def typed(self, key: str, spot: Spot | None) -> None:
        if key in ("Undo", "Backspace", "u"):
            self.undo()

    def _move_to(self, position: _Position) -> None:
        self._history.append(self._position)
        self._position = position
        self.changed()

    def _slid(self) -> None:
        self.resize(self.controls["rows"].value, self.controls["columns"].value)

    def _target_for(self, game: Game) -> np.ndarray:
        if np.array_equal(game.is_light, self.game.is_light):
            return self.target % game.states
        states = np.unique(self.game.light_vector(self.target))
        return game.board(int(states[0]) % game.states if len(states) == 1 else 0)

    def _check_size(self, shape: tuple[int, ...]) -> None:
        if max(shape) > self._largest:
            raise TooLarge(
                f"a {shape[0]}×{shape[1]} board is too large for this picture, which shows up "
                f"to {self._largest}×{self._largest}; Game.outline(board).solve(board) takes more"
            )
