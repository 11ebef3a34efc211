"""Parity patterns: sets of lights whose count no press can change from odd to even."""

from typing import Any

import numpy as np

from teachkit.draw import colours
from teachkit.draw.boards import board_picture
from teachkit.draw.picture import Picture, overlay
from teachkit.draw.presses import changed_by, framed
from teachkit.draw.shapes import Spot, centre_of, label, spot_grid
from teachkit.draw.words import counted
from teachkit.lights import Game

__all__ = ["parity_picture"]

_MOST_PREVIEWS = 144  # buttons


def parity_picture(game: Game, board: Any, pattern: Any, size: float, *, name: str = "") -> Picture:
    """A board under a pattern, with the lit lights beneath it counted off.

    With a name, the cells are spots, and pointing at a button frames the lights that it changes.
    """
    picture = board_picture(board, size, parity=pattern, game=game)
    if game.states == 2 and size >= 18:
        lit = np.argwhere(game.board(board) & game.board(pattern)).tolist()
        picture += overlay(
            label(count, centre_of(cell, size), 0.38 * size, colours.DARK, bold=True)
            for count, cell in enumerate(lit, 1)
        )
    if name and len(game.buttons) <= _MOST_PREVIEWS:
        picture += overlay(
            framed(changed_by(game, number), size).when(Spot(name, button))
            for number, button in enumerate(game.buttons)
        )
    if name:
        picture += spot_grid(name, game.shape, size)
    return picture.sized(game.shape[1] * size, game.shape[0] * size)


def odd_or_even(number: int) -> str:
    return "odd" if number % 2 else "even"


def parity_words(game: Game, board: Any, target: Any, pattern: Any) -> list[str]:
    """The proof that the board cannot reach the target, in three sentences.

    >>> parity_words(Game.grid(1, 2), "10", 0, "11")[1]
    'Marked lights on now: 1, an odd number.'
    """
    y = game.light_vector(pattern)
    now, wanted = int(y @ game.light_vector(board)), int(y @ game.light_vector(target))
    if game.states == 2:
        return [
            "Every press changes an even number of the marked lights.",
            f"Marked lights on now: {now}, an {odd_or_even(now)} number.",
            f"It stays {odd_or_even(now)}, so it can never be {wanted}, as the target needs.",
        ]
    states = game.states
    return [
        "Add up the marked lights, each times the number on its mark (1 if there is none). "
        f"Every press adds a multiple of {states}.",
        f"The total is now {now}, which is {now % states} mod {states}.",
        f"The target's total is {wanted}, which is {wanted % states} mod {states}.",
    ]


def press_tips(game: Game, pattern: Any, name: str) -> dict[Any, str]:
    """For each button of the grid with this name, what pressing it does to the marked lights."""
    if len(game.buttons) > _MOST_PREVIEWS:
        return {}
    effects = (game.light_vector(pattern) @ game.matrix).tolist()
    tips: dict[Any, str] = {}
    for button, effect in zip(game.buttons, effects, strict=True):
        if game.states == 2:
            change = f"change {counted(effect, 'marked light')}, an {odd_or_even(effect)} number"
        else:
            change = f"add {effect} to the total, which is {effect % game.states} mod {game.states}"
        tips[Spot(name, button)] = f"Pressing {button} would {change}."
    return tips
