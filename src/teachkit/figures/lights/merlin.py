"""Merlin's Magic Square: nine buttons, each wired in its own way."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from teachkit.figures.controls import Control, TextBox
from teachkit.figures.explorer import Explorer
from teachkit.figures.layout import row, titled
from teachkit.figures.lights.boards import board_picture
from teachkit.figures.lights.flat_figure import FlatFigure
from teachkit.figures.lights.presses import framed
from teachkit.figures.picture import Picture
from teachkit.figures.shapes import Spot
from teachkit.language import later, say
from teachkit.lights import Game

_MERLIN = Game.merlin()


@dataclass(frozen=True, kw_only=True)
class MagicSquare(FlatFigure):
    @property
    def game(self) -> Game:
        return _MERLIN

    def controls(self) -> Iterator[Control]:
        yield from super().controls()
        yield TextBox(later("Board as text"), self.game.text(self.board), self.changed)

    def spots(self) -> list[Any]:
        return [Spot("board", divmod(number, 3)) for number in range(9)]

    def lights_picture(self, presses: np.ndarray | None) -> Picture:
        size, marks = 104, None if presses is None else presses.reshape(3, 3)
        board = board_picture(self.board.reshape(3, 3), size, presses=marks, name="board")
        for spot, effect in zip(self.spots(), self.game.matrix.T, strict=True):
            board += framed(np.argwhere(effect.reshape(3, 3)).tolist(), size).when(spot)
        return row(
            board, titled(say("target"), board_picture(self.target.reshape(3, 3), 40)), gap=28
        )


class Merlin(Explorer[MagicSquare]):
    """Merlin's Magic Square: light every cell but the centre.

    >>> Merlin("001/011/111")
    <picture: 4 lights still wrong. Exactly 1 solution. It takes 1 press.>
    """

    def __init__(self, board: Any = "100/000/010", *, target: Any = "111/101/111") -> None:
        super().__init__(MagicSquare().changed(board, target=target))
