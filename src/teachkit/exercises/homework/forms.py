"""How each lesson's puzzle is drawn, and how an answer to it is read. Nothing here solves one."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from teachkit.checker.values import meant
from teachkit.draw import Picture, board_picture, column, graph_picture, maze_picture
from teachkit.draw import text as words
from teachkit.errors import InputError
from teachkit.exercises import as_array, plain
from teachkit.figures.search.heaps import heap_picture
from teachkit.language import later, say
from teachkit.lights import Game
from teachkit.maze import Maze

KEY_LETTERS = "abcdefghjkmnpqr"  # none looks like a digit, or has S or T for its door
_WANTED = later("Give a string of the letters {letters}.")
LATIN = str.maketrans("АВСЕКРасекр", "ABCEKPacekp")  # for the Cyrillic letters that look the same


class Form(NamedTuple):
    read: Callable[[Any], Any]  # raises an InputError that says what form is wanted
    draw: Callable[[str], Picture]


def _letters(allowed: str, wanted: str = _WANTED) -> Callable[[Any], str]:
    def read(answer: Any) -> str:
        parts, advice = plain(answer), say(wanted, letters=", ".join(allowed))
        if not isinstance(parts, str | tuple) or not all(isinstance(it, str) for it in parts):
            raise InputError(advice)
        letters = re.sub(r"[\s,]", "", "".join(parts))
        letters = letters.upper() if allowed.isupper() else letters.lower()
        wrong = [it for it in letters if it.translate(LATIN) not in allowed]
        if cyrillic := re.search("[А-яЁё]", "".join(wrong)):
            cause = say("{letter} is a Cyrillic letter: switch to Latin ones.", letter=cyrillic[0])
            raise InputError(f"{advice} {cause}")
        if wrong or not 0 < len(letters) <= 2000:
            raise InputError(advice)
        return letters.translate(LATIN)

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
            raise InputError(say("Give a board as text, in quotes, with / between its rows."))
        return game.board(as_array(flat, game.shape) if is_flat else answer)

    return read


def _maze(text: str) -> Picture:
    return maze_picture(Maze.parse(text), 32)


def _board(text: str) -> Picture:
    return board_picture(text, 44)


def _calculator(text: str) -> Picture:
    start, goal, plus, times, minus = json.loads(text)
    title = say("From {start} to {goal}", start=start, goal=goal)
    buttons = say("A adds {a}.   B multiplies by {b}.   C subtracts {c}.", a=plus, b=times, c=minus)
    return column(words(title, 24, bold=True), words(buttons, 18), gap=8)


def _bounded_graph(text: str) -> Picture:
    graph, bounds = json.loads(text)
    return graph_picture(graph, costs=bounds)


def _presses(game: Game) -> Form:
    return Form(_board_reader(game), lambda text: board_picture(text, 44, game=game))


_ROUTE = Form(_letters("UDLR"), _maze)
_ORDER = Form(_letters(KEY_LETTERS, later("Give a string of the keys' letters.")), _maze)

FORMS = {
    "1": _ROUTE,
    "2": _ROUTE,
    "2b": Form(_letters("ABC"), _calculator),
    "3": _ORDER,
    "3b": Form(
        lambda answer: as_array(meant(answer), (11,)),
        lambda text: heap_picture(json.loads(text)[0]).scaled(0.75),
    ),
    "4": _ORDER,
    "4b": Form(_letters("SABCDEG"), _bounded_graph),
    "5": _presses(Game.grid(3, 4)),
    "6": _presses(Game.grid(3, 4)),
    "7": Form(_board_reader(Game.grid(4, 4)), _board),
    "8": _presses(Game.grid(5, 5)),
    "9": _presses(Game.grid(3, 3, states=3)),
    "10": Form(_letters("UDLRP"), _board),
    "11": Form(_letters("FLR"), _maze),
}
