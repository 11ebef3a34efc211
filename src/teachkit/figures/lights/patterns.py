"""Sets of presses drawn as small boards, and how many of them fit a space."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from teachkit.figures.lights.boards import board_picture
from teachkit.figures.picture import Picture
from teachkit.figures.shapes import box, cell_size, label
from teachkit.figures.words import short
from teachkit.language import say
from teachkit.lights import Game

NAME_HEIGHT = 20  # the height of the words under a small board


def pattern_picture(game: Game, presses: Any, size: float) -> Picture:
    """Board-shaped presses on a dark board."""
    dark = np.where(game.is_light, 0, -1)
    if game.states == 2 and size < 12:  # filled cells read better than specks
        return board_picture(dark, 4, presses=presses).scaled(size / 4)
    return board_picture(dark, size, presses=presses)


def share(game: Game) -> str:
    """How many of the boards can be solved."""
    ways = game.states ** len(game.lights) * math.prod(game.quiet_orders)
    return one_board_in(ways // game.states ** len(game.buttons), game.states)


def one_board_in(count: int, states: int) -> str:
    if count == 1:
        return say("every board is solvable")
    return say("1 board in {count} is solvable", count=short(count, states))


def fit(count: int, shape: Sequence[int], width: float, height: float) -> tuple[float, int]:
    """The largest cell at which `count` named boards fit a space, and how many go across."""
    options = []
    for across in range(1, count + 1):
        down = math.ceil(count / across)
        gap = gap_between(count)
        room = width / across - gap, (height - 8 + gap) / down - NAME_HEIGHT - gap
        options.append((cell_size(shape, *room, largest=76), across))
    return max(options)


def gap_between(count: int) -> float:
    """The space between boards in a set of this many."""
    return 22 if count <= 4 else 9


def named_pattern(
    game: Game, presses: Any, size: float, name: str, frame: str | None = None
) -> Picture:
    """A pattern with its name below, and perhaps a frame of this colour round it."""
    picture = pattern_picture(game, presses, size)
    width, height = picture.width, picture.height
    if frame:
        picture += box(width + 5, height + 5, stroke=frame, thickness=4, corner=5).at(-2.5, -2.5)
    if name:
        picture += label(name, (width / 2, height + 13), 14, bold=bool(frame))
    return picture.sized(width, height + NAME_HEIGHT * bool(name))
