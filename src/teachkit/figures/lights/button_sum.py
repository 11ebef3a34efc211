"""The effects of some buttons, added up: they may cancel."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from teachkit.figures.controls import Button, Control
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import Figure
from teachkit.figures.layout import row, tiles, titled
from teachkit.figures.lights.board_figure import Rows, game_on, outline_of, rows_of, sliders_for
from teachkit.figures.lights.boards import LIGHTS_LEGEND, PRESS_LEGEND, board_picture, numbers_over
from teachkit.figures.lights.equations import button_pad
from teachkit.figures.lights.presses import effect_in_words
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, cell_size, label, text
from teachkit.language import and_list, later, say, say_n
from teachkit.lights import Game


def sum_scene(game: Game, x: np.ndarray) -> Scene:
    """The chosen buttons' effects, one by one and added up."""
    chosen = np.flatnonzero(x)
    counts = game.light_board(game.matrix @ x)
    cell = cell_size(game.shape, 190, 220, largest=64)
    across = 2 if len(chosen) <= 4 else 3 if len(chosen) <= 9 else 5
    down = max(1, -(-len(chosen) // across))
    small = cell_size(game.shape, 400 / across - 28, 310 / down - 30, largest=52)
    terms = []
    for index, button in enumerate(chosen):
        effect = board_picture(game.light_board(game.matrix[:, button]), small, game=game)
        sign = label("+" if index else "", (8, 22 + effect.height / 2), 20).sized(22, 0)
        name = say("button {button}", button=button) if across < 5 else str(button)
        terms.append(row(sign, titled(name, effect, 14), gap=0))
    middle = tiles(terms, across, gap=6) if terms else text(say("Click buttons to choose them."))

    total = board_picture(counts % 2, cell, game=game)
    total += numbers_over(game.lights, game.matrix @ x, counts % 2, cell)
    lit = int(np.count_nonzero(counts % 2))
    if not len(chosen):
        caption = say("No button is chosen.")
    elif len(chosen) == 1:
        caption = say_n(
            "Button {button} changes {n} light.",
            "Button {button} changes {n} lights.",
            lit,
            button=chosen[0],
        )
    elif lit:
        caption = say_n(
            "Buttons {buttons} together change {n} light.",
            "Buttons {buttons} together change {n} lights.",
            lit,
            buttons=and_list(chosen),
        )
    else:
        words = "Buttons {buttons} cancel: every light changes an even number of times."
        caption = say(words, buttons=and_list(chosen))
    pad = titled(say("buttons"), button_pad(game, cell, chosen, name="buttons"))
    # A fixed size, so that the buttons stay under the pointer as terms come and go.
    middle = middle.at(200 - middle.width / 2, 155 - middle.height / 2).sized(400, 310)
    return Scene(
        row(
            pad, middle, text("=", 26), titled(say("times changed"), total), gap=16, align="middle"
        ),
        caption,
        legend=[
            (LIGHTS_LEGEND[0][0], later("changed")),
            (LIGHTS_LEGEND[1][0], later("as it was")),
            PRESS_LEGEND,
        ],
        tips={
            Spot("buttons", place): effect_in_words(number, game.matrix[:, number])
            for number, place in enumerate(game.buttons)
        },
    )


@dataclass(frozen=True, kw_only=True)
class ChosenButtons(Figure):
    presses: Rows

    height = 318

    @property
    def game(self) -> Game:
        return game_on(outline_of(self.presses), "plus", 2, False)

    @property
    def x(self) -> np.ndarray:
        """A 0 or 1 for each button."""
        return self.game.press_vector(np.maximum(self.presses, 0))

    def controls(self) -> Iterator[Control]:
        yield from sliders_for(self.game.shape, (4, 5), self.resized)
        yield Button(later("Release all"), lambda: self.but(presses=outline_of(self.presses)))

    def resized(self, rows: int, columns: int) -> Self:
        return self.but(presses=((0,) * columns,) * rows)

    def clicked(self, spot: Spot) -> Self:
        if spot.cell not in self.game.buttons:
            return self
        presses = self.game.press_board(self.x)
        presses[spot.cell] ^= 1
        return self.but(presses=rows_of(self.game, presses))

    def scene(self) -> Scene:
        return sum_scene(self.game, self.x)


class ButtonSum(Explorer[ChosenButtons]):
    """Choose buttons and see their effects added up. `presses` is a board of 0s and 1s."""

    def __init__(self, presses: Any = "100/100") -> None:
        super().__init__(ChosenButtons(presses=rows_of(Game.outline(presses), presses)))
