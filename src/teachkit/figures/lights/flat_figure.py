"""The base of the figures of a game with no stencil: its lights, beside its matrix."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from teachkit.figures import colours
from teachkit.figures.controls import Button, Control, Switch
from teachkit.figures.figure import Figure
from teachkit.figures.layout import column, row
from teachkit.figures.lights.boards import LIGHTS_LEGEND, PRESS_LEGEND, matrix_picture
from teachkit.figures.lights.presses import best_known, frame_legend, outcome
from teachkit.figures.lights.solutions import rank_in_words, verdict
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, box, cell_size, label, text, text_width
from teachkit.language import later, say
from teachkit.lights import Game

HEIGHT = 330


def pointed_matrix(game: Game, size: float, spots: list[Any]) -> Picture:
    """A, where pointing at a button's spot frames its column."""
    matrix = matrix_picture(game.matrix, size)
    frame = box(size, matrix.height, stroke=colours.PRESS, thickness=3)
    return matrix + overlay(frame.at(n * size, 0).when(spot) for n, spot in enumerate(spots))


def wiring_picture(game: Game, spots: list[Any]) -> Picture:
    """The matrix, with the lights' names."""
    size = cell_size(game.matrix.shape, 234, 234, largest=30)
    matrix = pointed_matrix(game, size, spots)
    names = [it if len(it) <= 6 else f"{it[:5]}…" for it in map(str, game.lights)]
    type_size = min(13.0, 0.85 * size)
    widest = max(text_width(name, type_size) for name in names)
    for number, name in enumerate(names):
        middle = (number + 0.5) * size
        matrix += label(name, (-4, middle), type_size, anchor="end")
        if max(map(len, names)) <= 2:
            matrix += label(name, (middle, -9), min(type_size, 0.7 * size))
    side = size * len(names)
    matrix = matrix.at(widest + 4, 18).sized(side + widest + 4, side + 18)
    facts = text(rank_in_words(game), 18, bold=True)
    return column(text(say("A: a column for each button")), matrix, facts, gap=6, align="middle")


@dataclass(frozen=True, kw_only=True)
class FlatFigure(Figure):
    """A subclass gives the game, and says where its buttons are drawn."""

    lights: tuple[int, ...] = ()
    goal: tuple[int, ...] = ()
    edit_lights: bool = False
    show_a_solution: bool = False
    scrambles: int = 0  # so far, which gives the next one its seed

    height = HEIGHT + 8
    would_change = frame_legend(later("would change"))

    @property
    def game(self) -> Game:
        raise NotImplementedError

    def spots(self) -> list[Any]:
        """The spot of each button, in the order of the matrix."""
        raise NotImplementedError

    def lights_picture(self, presses: np.ndarray | None) -> Picture:
        raise NotImplementedError

    @property
    def board(self) -> np.ndarray:
        return np.array(self.lights)

    @property
    def target(self) -> np.ndarray:
        return np.array(self.goal)

    def controls(self) -> Iterator[Control]:
        yield Switch(later("edit lights"), self.edit_lights)
        yield Switch(later("show a solution"), self.show_a_solution)
        yield Button(later("Scramble"), self.scrambled)

    def changed(self, board: Any, *, target: Any = None) -> Self:
        goal = self.goal if target is None else tuple(self.game.board(target).tolist())
        return self.but(lights=tuple(self.game.board(board).tolist()), goal=goal)

    def scrambled(self) -> Self:
        seed = self.scrambles + 1
        return self.changed(self.game.scramble(seed, target=self.target)).but(scrambles=seed)

    def clicked(self, spot: Spot) -> Self:
        game, board = self.game, self.board
        number = [str(each) for each in self.spots()].index(str(spot))
        if not self.edit_lights:
            return self.changed(game.press(board, game.buttons[number]))
        board[number] = (board[number] + 1) % game.states
        return self.changed(board)

    def scene(self) -> Scene:
        answer = self.game.solve(self.board, self.target)
        caption = outcome(self.game, self.board, self.target)
        if not answer.solvable:
            caption += " " + say("No presses solve this board.")
        elif not np.array_equal(self.board, self.target):
            caption += " " + verdict(self.game, answer)
        lights = self.lights_picture(best_known(answer) if self.show_a_solution else None)
        click = say("Click to change it alone." if self.edit_lights else "Click to press it.")
        states = map(self._in_words, self.game.lights, self.lights)
        return Scene(
            row(lights, wiring_picture(self.game, self.spots()), gap=24),
            caption,
            legend=[*LIGHTS_LEGEND, self.would_change, PRESS_LEGEND],
            notes={0: say("Point at a light to see its column of A.") + " " + click},
            tips={spot: f"{it} {click}" for spot, it in zip(self.spots(), states, strict=True)},
        )

    def _in_words(self, light: Any, state: int) -> str:
        if self.game.states > 2:
            return say("Light {light} is at {state}.", light=light, state=state)
        return say("Light {light} is on." if state else "Light {light} is off.", light=light)
