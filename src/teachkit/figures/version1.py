"""Opens the links and saved work of version 1.

They hold no figure, but the `settings` of the controls, by id, and a `puzzle`: the maze, board or
graph, in one of the forms below.
"""

import json
import zlib
from contextlib import suppress
from typing import Any

from teachkit.errors import InputError
from teachkit.figures.figure import Action, after
from teachkit.figures.maze.maze_figure import MazeFigure
from teachkit.maze import Maze
from teachkit.maze._reader import read_cells

Puzzle = dict[str, Any]


def restored(figure: Any, settings: dict[str, Any], puzzle: Puzzle) -> Any:
    """Set the controls as a reader would, one by one, and then take the puzzle."""
    for id, value in settings.items():
        for control in figure.controls():
            if control.id == id and id != "text":
                with suppress(InputError):  # a setting that suits the puzzle, but not the first one
                    figure = after(figure, Action("control", None, id, control.to_send(value)))
    if puzzle and puzzle != _puzzle_of(figure):
        figure = _with_puzzle(figure.settled(), puzzle)
    figure.check()
    return figure


def fingerprint(first: Any) -> int:
    """What version 1 noted of the puzzle that a widget began with."""
    return zlib.crc32(json.dumps(_puzzle_of(first)).encode())


def _puzzle_of(figure: Any) -> Puzzle:
    if isinstance(figure, MazeFigure):
        return {"maze": str(figure.maze)}
    return {}


def _with_puzzle(figure: Any, puzzle: Puzzle) -> Any:
    if isinstance(figure, MazeFigure):
        return figure.with_maze(Maze(read_cells(puzzle["maze"]))).but(generated=False)
    return figure
