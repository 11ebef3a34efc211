"""How each lesson's puzzle is drawn, and how an answer to it is read. Nothing here solves one."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from teachkit.checker.values import meant
from teachkit.draw import Picture, board_picture, maze_picture
from teachkit.errors import InputError
from teachkit.exercises import as_array, plain
from teachkit.figures.maze.mazes import trail
from teachkit.figures.search.heaps import heap_picture
from teachkit.lights import Game
from teachkit.maze import Cell, Maze

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
KEY_LETTERS = "abcdefghjkmnpqr"  # none looks like a digit, or has S or T for its door


class Form(NamedTuple):
    read: Callable[[Any], Any]  # raises an InputError that says what form is wanted
    draw: Callable[[str, Any], Picture]  # the puzzle, with an answer that has been read, or None


def _letters(allowed: str, named: str = "") -> Callable[[Any], str]:
    wanted = f"Give a string of {named or 'the letters ' + ', '.join(allowed)}."

    def read(answer: Any) -> str:
        parts = plain(answer)
        if not isinstance(parts, str | tuple) or not all(isinstance(it, str) for it in parts):
            raise InputError(wanted)
        letters = re.sub(r"[\s,]", "", "".join(parts))
        letters = letters.upper() if allowed.isupper() else letters.lower()
        if set(letters) - set(allowed) or not 0 < len(letters) <= 2000:
            raise InputError(wanted)
        return letters

    return read


def _board_reader(game: Game) -> Callable[[Any], np.ndarray]:
    def read(answer: Any) -> np.ndarray:
        if isinstance(answer, str):
            answer = answer.replace("_", "0")  # nothing can be put on a hole
        if isinstance(answer, str) and re.fullmatch(r"\d+", answer.strip()):
            answer = list(map(int, answer.strip()))
        is_flat = isinstance(flat := plain(meant(answer)), tuple) and all(
            isinstance(it, int) for it in flat
        )
        if isinstance(answer, int | float | None):
            raise InputError("Give a board as text, in quotes, with / between its rows.")
        return game.board(as_array(flat, game.shape) if is_flat else answer)

    return read


def cells_along(maze: Maze, moves: str) -> list[Cell]:
    cells = [maze.starts[0]]
    for down, right in map(STEPS.__getitem__, moves):
        cells.append((cells[-1][0] + down, cells[-1][1] + right))
    return cells


def _draw_maze(text: str, moves: str | None = None) -> Picture:
    maze = Maze.parse(text)
    cells = cells_along(maze, moves) if moves else []
    inside = [
        (min(max(r, 0), maze.shape[0] - 1), min(max(c, 0), maze.shape[1] - 1)) for r, c in cells
    ]
    return maze_picture(maze, 32, under=trail(inside, 32))


def _presses(game: Game) -> Form:
    return Form(_board_reader(game), lambda text, x: board_picture(text, 44, presses=x, game=game))


_ROUTE = Form(_letters("UDLR"), _draw_maze)
_ORDER = Form(_letters(KEY_LETTERS, "the keys' letters"), lambda text, _: _draw_maze(text))

FORMS = {
    "1": _ROUTE,
    "2": _ROUTE,
    "3": _ORDER,
    "3b": Form(
        lambda answer: as_array(meant(answer), (11,)),
        lambda text, _: heap_picture(json.loads(text)[0]).scaled(0.75),
    ),
    "4": _ORDER,
    "5": _presses(Game.grid(3, 4)),
    "6": _presses(Game.grid(3, 4)),
    "7": Form(
        _board_reader(Game.grid(4, 4)), lambda text, marks: board_picture(text, 44, parity=marks)
    ),
    "8": _presses(Game.grid(5, 5)),
    "9": _presses(Game.grid(3, 3, states=3)),
    "10": Form(_letters("UDLRP"), lambda text, _: board_picture(text, 44)),
    "11": Form(_letters("FLR"), lambda text, _: _draw_maze(text)),
}
