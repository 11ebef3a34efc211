"""Boards that read in black and white."""

from typing import Any

import numpy as np

from teachkit.figures import colours
from teachkit.figures.lights.boards import board_picture
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.shapes import centre_of, label


def lettered(lights: Any, size: float, *, presses: Any = None) -> Picture:
    """A board on which each light also shows its digit: in the corner, where presses are marked."""
    parts = [board_picture(lights, size, presses=presses)]
    shift, height = (0, 0.5 * size) if presses is None else (0.3 * size, 0.3 * size)
    for cell, state in np.ndenumerate(lights):
        if state >= 0:
            (x, y), ink = centre_of(cell, size), colours.DARK if state else colours.WHITE
            parts.append(label(state, (x - shift, y - 0.9 * shift), height, ink, bold=True))
    return overlay(parts)
