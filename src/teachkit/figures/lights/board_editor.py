"""The base of every widget that holds a board: edit, scramble, resize, paste and undo."""

from itertools import count
from typing import Any, NamedTuple

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.figures._old.controls import show_on
from teachkit.figures._old.explorer import Explorer
from teachkit.figures._old.saved_work import Puzzle
from teachkit.figures.shapes import Spot
from teachkit.lights import RULES, Game, Stencil
from teachkit.lights._reader import read_board
from teachkit.lights.rules import stencil_for
from teachkit.maze import Cell

_SIDES = {"rows": 0, "columns": 1}  # a size slider's id -> its axis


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

    remembers: tuple[str, ...] = ("_position",)

    def __init__(
        self, board: Any = None, *, game: Game | None = None, target: Any = 0, largest: int = 40
    ) -> None:
        """`largest` is the longest side that the widget can show."""
        super().__init__()
        self._largest = largest
        self._seeds = count(1)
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
        self.text_box("Board as text", self._text, self.load)

    # Changes. Each can be undone.

    def change(self, board: Any, *, game: Game | None = None, target: Any = None) -> None:
        """Set the lights. The target stays if it fits the game, and otherwise becomes all off."""
        game = game or self.game
        if target is None:
            target = self._target_for(game)
            if self.target.any() and not target.any():
                self._aside = "The target did not fit this board, so it is now all off."
        target = game.board(target)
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
        self.change(self.scrambled(game, next(self._seeds), self._target_for(game)), game=game)

    def resize(self, rows: int, columns: int) -> None:
        """A scrambled rectangle with the same rule."""
        self.scramble(self.game_for(np.zeros((rows, columns), dtype=int)))

    def load(self, text: str) -> None:
        """Take a board as text. It may have a new size, and holes."""
        cells = read_board(text, states=self.game.states)
        self._check_size(cells.shape)
        same_outline = np.array_equal(cells >= 0, self.game.is_light)
        self.change(text, game=self.game if same_outline else self.game_for(text))

    def after_undo(self, before: dict[str, Any]) -> None:
        if self._position is not before["_position"]:
            self.changed()

    def puzzle_data(self) -> Puzzle:
        game, stencil = self.game, self.game.stencil
        return {
            "board": game.text(self._start()),
            "target": game.text(self.target),
            "rule": stencil and [[list(offset) for offset in stencil.offsets], stencil.must_fit],
            "states": game.states,
            "torus": game.torus,
        }

    def load_puzzle_data(self, data: Puzzle) -> None:
        self._check_size(read_board(data["board"], states=data["states"]).shape)
        offsets, must_fit = data["rule"]
        stencil = Stencil(tuple((int(down), int(right)) for down, right in offsets), bool(must_fit))
        game = Game.outline(data["board"], stencil, states=data["states"], torus=data["torus"])
        self.change(data["board"], game=game, target=data["target"])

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
            if name in self.by_id:
                show_on(self.by_id[name], self.game.shape[axis])

    def clicked(self, spot: Spot) -> None:
        if spot.name == "board" and spot.cell:
            self.toggle(spot.cell)

    def _move_to(self, position: _Position) -> None:
        with self._undo_step():
            self._position = position
            self.changed()

    def _text(self) -> str:
        return self.game.text(self.board)

    def _start(self) -> np.ndarray:
        """The board before the presses."""
        undoing = self.game.board(0)
        for cell in self.pressed:
            undoing[cell] -= 1
        return self.game.apply(self.board, undoing % self.game.states)

    def _slid(self) -> None:
        self.resize(self.by_id["rows"].value, self.by_id["columns"].value)

    def _target_for(self, game: Game) -> np.ndarray:
        states = np.unique(self.game.light_vector(self.target))
        if len(states) == 1:
            return game.board(int(states[0]) % game.states)
        fits = game.shape == self.game.shape
        return self.target * game.is_light % game.states if fits else game.board(0)

    def _check_size(self, shape: tuple[int, ...]) -> None:
        if max(shape) > self._largest:
            raise TooLarge(
                f"a {shape[0]}×{shape[1]} board is too large for this picture, which shows up "
                f"to {self._largest}×{self._largest}; Game.outline(board).solve(board) takes more"
            )
