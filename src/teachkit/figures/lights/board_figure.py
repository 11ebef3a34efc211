"""The base of the figures of one board: change a light, press, scramble, resize and paste."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Self

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.figures.controls import Button, Control, Slider, TextBox
from teachkit.figures.figure import Figure, passing
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot
from teachkit.language import later, say
from teachkit.lights import RULES, Game, Stencil
from teachkit.lights._reader import read_board
from teachkit.lights.rules import stencil_for
from teachkit.maze import Cell

Rows = tuple[tuple[int, ...], ...]  # a board, with -1 at each hole


def rows_of(game: Game, board: Any) -> Rows:
    return tuple(map(tuple, np.where(game.is_light, game.board(board), -1).tolist()))


def outline_of(rows: Any) -> Rows:
    """The same holes, with every light off."""
    return tuple(map(tuple, np.minimum(rows, 0).tolist()))


@lru_cache(8)
def game_on(outline: Rows, rule: str | Stencil, states: int, torus: bool) -> Game:
    return Game.outline(np.ma.masked_less(outline, 0), rule, states=states, torus=torus)


def named(stencil: Stencil, shape: tuple[int, ...]) -> str | Stencil:
    """A rule's name, if it has one: "row-column" must grow with the board."""
    return next((str(name) for name in RULES if stencil_for(name, *shape) == stencil), stencil)


def sliders_for(
    shape: Sequence[int], most: Sequence[int], resized: Callable[[int, int], Any], least: int = 1
) -> Iterator[Control]:
    """Rows and columns. The range stretches to hold a board that was pasted."""
    rows, columns = shape
    for name, side, top, then in (
        (later("rows"), rows, most[0], lambda side: resized(side, columns)),
        (later("columns"), columns, most[1], lambda side: resized(rows, side)),
    ):
        yield Slider(name, side, min(least, side), max(top, side), then)


@dataclass(frozen=True, kw_only=True)
class SizeFigure(Figure):
    """The base of the figures that need only a board's size."""

    rows: int
    columns: int

    most: ClassVar[tuple[int, int]] = 5, 5

    def controls(self) -> Iterator[Control]:
        yield Slider(later("rows"), self.rows, 1, self.most[0])
        yield Slider(later("columns"), self.columns, 1, self.most[1])


@dataclass(frozen=True, kw_only=True)
class BoardFigure(Figure):
    """Make the first one with `starting_with`. A click on the grid "board" changes one light."""

    lights: Rows  # before the presses
    goal: Rows
    rule: str | Stencil = "plus"
    states: int = 2
    torus: bool = False
    pressed: tuple[Cell, ...] = ()
    scrambles: int = 0  # so far, which gives the next one its seed
    remark: str = passing("")  # in English, since a link holds it

    largest: ClassVar[int] = 40  # the longest side that the picture can show

    @classmethod
    def starting_with(
        cls, board: Any, game: Game | None = None, target: Any = 0, **more: Any
    ) -> Self:
        """Without a game, the board's outline gets the plus rule. Without a board, a scramble."""
        if game is None:
            game = Game.grid(5, 5) if board is None else Game.outline(board)
        if game.stencil is None:
            raise InputError(say("this widget shows games on a grid, with rows and columns"))
        cls.check_size(game.shape)
        return cls(
            lights=rows_of(game, game.scramble(0, target=target) if board is None else board),
            goal=rows_of(game, target),
            rule=named(game.stencil, game.shape),
            states=game.states,
            torus=game.torus,
            **more,
        )

    @cached_property
    def outline(self) -> Rows:
        return outline_of(self.lights)

    @property
    def game(self) -> Game:
        return game_on(self.outline, self.rule, self.states, self.torus)

    @property
    def unpressed(self) -> np.ndarray:
        """The board before the presses."""
        return np.maximum(self.lights, 0)

    @property
    def board(self) -> np.ndarray:
        """The lights as they are now, with 0 at holes."""
        if not self.pressed:
            return self.unpressed
        presses = np.zeros(self.game.shape, dtype=int)
        for cell in self.pressed:
            presses[cell] += 1
        return self.game.apply(self.unpressed, presses % self.states)

    @property
    def target(self) -> np.ndarray:
        return np.maximum(self.goal, 0)

    def check(self) -> None:
        self.check_size(np.shape(self.lights))
        self.game.board(self.board)
        self.game.board(self.target)

    @classmethod
    def check_size(cls, shape: tuple[int, ...]) -> None:
        if max(shape) > cls.largest:
            words = (
                "a {rows}×{columns} board is too large for this picture, which shows up to "
                "{most}×{most}; Game.outline(board).solve(board) takes more"
            )
            raise TooLarge(say(words, rows=shape[0], columns=shape[1], most=cls.largest))

    def remarked(self, scene: Scene) -> Scene:
        return replace(scene, caption=f"{say(self.remark)} {scene.caption}".strip())

    # Changes.

    def changed(self, board: Any, *, target: Any = None) -> Self:
        """With these lights and no presses. Extend this to forget what belonged to the last."""
        goal = self.goal if target is None else rows_of(self.game, target)
        return self.but(lights=rows_of(self.game, board), goal=goal, pressed=())

    def rewired(self, outline: Any = None, **wiring: Any) -> Self:
        """With another outline, `rule`, `states` or `torus`. What fits of each board stays."""
        dark = self.outline if outline is None else outline_of(outline)
        self.check_size(np.shape(dark))
        blank = self.but(lights=dark, goal=dark, pressed=(), **wiring)
        game, wanted = blank.game, set(self.game.light_vector(self.target).tolist())
        board, target = (
            it * game.is_light % game.states if it.shape == game.shape else 0
            for it in (self.board, self.target)
        )
        if len(wanted) == 1:
            target = wanted.pop() % game.states
        if self.target.any() and not np.any(target):
            remark = later("The target did not fit this board, so it is now all off.")
            blank = blank.but(remark=remark)
        if dark != self.outline:
            blank = blank.reshaped()
        return blank.changed(board, target=target)

    def reshaped(self) -> Self:
        """Replace this to forget what belonged to the last outline."""
        return self

    def toggled(self, cell: Cell) -> Self:
        """With one light moved on to its next state, and its neighbours left alone."""
        if not self.game.is_light[cell]:
            return self
        board = self.board
        board[cell] = (board[cell] + 1) % self.states
        return self.changed(board)

    def after_press(self, cell: Cell) -> Self:
        if not self.game.is_button[cell]:
            return self.but(remark=later("There is no button here."))
        return self.but(pressed=(*self.pressed, cell))

    def dealt(self, seed: int) -> np.ndarray:
        """The board that Scramble and the size sliders give."""
        return self.game.scramble(seed, target=self.target)

    def scrambled(self) -> Self:
        return self.changed(self.dealt(self.scrambles + 1)).but(scrambles=self.scrambles + 1)

    def resized(self, rows: int, columns: int) -> Self:
        return self.rewired(np.zeros((rows, columns), dtype=int)).scrambled()

    def loaded(self, text: str) -> Self:
        """With a board given as text. It may have a new size, and holes."""
        cells = read_board(text, states=self.states)
        return self.rewired(cells).changed(np.maximum(cells, 0))

    def clicked(self, spot: Spot) -> Self:
        return self.toggled(spot.cell) if spot.name == "board" and spot.cell else self

    # Controls.

    def size_sliders(self, most: int, *, least: int = 1) -> Iterator[Control]:
        return sliders_for(np.shape(self.lights), (most, most), self.resized, least)

    def scramble_button(self) -> Control:
        return Button(later("Scramble"), self.scrambled)

    def clear_button(self) -> Control:
        return Button(later("Clear"), lambda: self.changed(0))

    def text_box(self) -> Control:
        return TextBox(later("Board as text"), self.game.text(self.board), self.loaded)
