"""A board in play: the lights, a hint, and the score beside them."""

from collections.abc import Mapping
from typing import Any

from teachkit.draw.layout import column, row, titled
from teachkit.draw.lights.boards import board_picture, press_mark
from teachkit.draw.lights.presses import changed_by, framed
from teachkit.draw.picture import Picture, overlay
from teachkit.draw.shapes import Spot, cell_size, centre_of, text
from teachkit.lights import Game
from teachkit.maze import Cell

HEIGHT = 330
_MOST_PREVIEWS = 225  # buttons


def play_picture(
    game: Game,
    board: Any,
    target: Any,
    score: Mapping[str, object],
    *,
    hint: Cell | None = None,
    preview: bool = True,
) -> Picture:
    """With `preview`, pointing at a button frames the lights that it would change."""
    size = cell_size(game.shape, 480, HEIGHT, largest=110)
    picture = board_picture(board, size, game=game, name="board")
    if preview and len(game.buttons) <= _MOST_PREVIEWS:
        picture += overlay(
            framed(changed_by(game, number), size).when(Spot("board", button))
            for number, button in enumerate(game.buttons)
        )
    if hint is not None:
        picture += press_mark(centre_of(hint, size), max(size, 24))
    figures = [
        column(text(value, 34, bold=True), text(name), gap=0) for name, value in score.items()
    ]
    panels = [picture, column(*figures, gap=18).sized(190, 84 * len(figures) - 18)]
    if game.board(target).any():
        small = cell_size(game.shape, 160, 160)
        panels.append(titled("target", board_picture(target, small, game=game)))
    return row(*panels, gap=32, align="middle")
