"""What the exercises on A·x = b share: reading an x, and the board behind a matrix."""

from typing import Any

import numpy as np

from teachkit.checker.values import as_array
from teachkit.errors import InputError
from teachkit.language import say
from teachkit.lights import Game


def bits_of(x: Any, length: int) -> np.ndarray:
    """A learner's vector of 0s and 1s."""
    bits = as_array(x, (length,))
    if not np.isin(bits, (0, 1)).all():
        raise InputError(say("Every entry must be 0 or 1."))
    return bits


def grid_of(A: Any) -> Game | None:
    """The plus-rule rectangle whose matrix this is, if there is one.

    >>> grid_of(Game.grid(2, 3).matrix), grid_of([[0, 1], [1, 0]])
    (<Game: 2×3, 6 lights, 6 buttons, 2 states>, None)
    """
    count = len(A)
    games = (Game.grid(rows, count // rows) for rows in range(1, count + 1) if count % rows == 0)
    return next((game for game in games if np.array_equal(game.matrix, A)), None)
