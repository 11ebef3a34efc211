"""What the exercises on A·x = b share: finding the board behind a matrix."""

from typing import Any

import numpy as np

from teachkit.lights import Game


def grid_of(A: Any) -> Game | None:
    """The plus-rule rectangle whose matrix this is, if there is one.

    >>> grid_of(Game.grid(2, 3).matrix), grid_of([[0, 1], [1, 0]])
    (<Game: 2×3, 6 lights, 6 buttons, 2 states>, None)
    """
    count = len(A)
    games = (Game.grid(rows, count // rows) for rows in range(1, count + 1) if count % rows == 0)
    return next((game for game in games if np.array_equal(game.matrix, A)), None)
