"""What the exercises that ask for a maze share."""

from teachkit.language import say_n
from teachkit.maze import Maze


def too_large(maze: Maze) -> str:
    """Why the maze is too large to count as a small example, if it is."""
    cells = maze.shape[0] * maze.shape[1]
    if cells <= 12:
        return ""
    return say_n(
        "Your maze has {n} cell, walls included. Do it in 12 or fewer.",
        "Your maze has {n} cells, walls included. Do it in 12 or fewer.",
        cells,
    )


def has_no_loop(maze: Maze) -> bool:
    """A maze has no loop if taking away its dead ends, again and again, leaves nothing."""
    height, width = maze.shape
    cells = {(r, c) for r in range(height) for c in range(width) if maze[r, c] != "#"}
    while ends := {cell for cell in cells if len(cells.intersection(maze.neighbours(cell))) < 2}:
        cells -= ends
    return not cells
