"""Mazes that are small enough to search by hand."""

from collections.abc import Iterable

from teachkit.figures import colours
from teachkit.figures.maze.mazes import maze_picture
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.shapes import label, shade
from teachkit.maze import Cell, Maze
from teachkit.maze._carving import Dice

_SIZE, _EDGE = 40, 20


def scattered(dice: Dice, shape: tuple[int, int], walls: int, symbols: str) -> Maze:
    """These symbols and so many walls, each on a cell of its own."""
    cells = "".join(dice.shuffled((symbols + "#" * walls).ljust(shape[0] * shape[1], ".")))
    return Maze(tuple(cells[at : at + shape[1]] for at in range(0, len(cells), shape[1])))


def numbered(maze: Maze, marked: Iterable[Cell] = ()) -> Picture:
    """The maze, with the numbers of its rows and columns."""
    rows, columns = maze.shape
    parts = [label(it, (8, _EDGE + (it + 0.5) * _SIZE), 14) for it in range(rows)]
    parts += [label(it, (_EDGE + (it + 0.5) * _SIZE, 8), 14) for it in range(columns)]
    plan = maze_picture(maze, _SIZE, under=shade(marked, _SIZE, colours.SEEN))
    return overlay([*parts, plan.at(_EDGE, _EDGE)])
