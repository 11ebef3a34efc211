"""Python's containers, drawn on a maze."""

from collections.abc import Iterable, Mapping, Sequence

from teachkit.figures import colours
from teachkit.figures.layout import column, row, titled
from teachkit.figures.lights.boards import LIGHTS_LEGEND, board_picture
from teachkit.figures.maze.mazes import maze_picture
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import box, cell_size, centre_of, label, shade, swatch, text
from teachkit.language import say
from teachkit.maze import Cell, Maze

__all__ = ["cell_labels", "cell_sets", "named_boards", "waiting_lines"]

_SLOT = 64


def cell_labels(maze: Maze, labels: Mapping[Cell, object]) -> Picture:
    """A maze, and beside it the same maze with a word or a number written on some cells."""
    size = cell_size(maze.shape, 400, 280, largest=64)
    bare = ["".join(cell if cell == "#" else "." for cell in cells) for cells in maze.rows]
    words = overlay(
        label(value, centre_of(cell, size), size * _scale(value), colours.DARK)
        for cell, value in labels.items()
    )
    under = shade(labels, size, colours.SEEN) + words
    return row(maze_picture(maze, size), maze_picture(bare, size, under=under))


def _scale(value: object) -> float:
    return 0.45 if len(str(value)) <= 2 else 0.27


def cell_sets(maze: Maze, sets: Mapping[str, Iterable[Cell]]) -> Scene:
    """One copy of the maze for each named set, with that set's cells shaded."""
    size = cell_size(maze.shape, 780 / len(sets), 240)
    panels = [
        titled(name, maze_picture(maze, size, under=shade(sorted(cells), size, colours.FRONT)))
        for name, cells in sets.items()
    ]
    return Scene(row(*panels), legend=[(swatch(colours.FRONT), say("in the set"))])


def named_boards(boards: Mapping[str, object]) -> Scene:
    """Boards side by side, each under its name."""
    panels = [titled(name, board_picture(lights)) for name, lights in boards.items()]
    return Scene(row(*panels), legend=LIGHTS_LEGEND)


def waiting_lines(histories: Mapping[str, Sequence[Sequence[object]]]) -> Scene:
    """Containers changing step by step. Each history lists the contents at every step."""
    lines = [
        column(text(name), frames(_slots(items) for items in history), gap=6)
        for name, history in histories.items()
    ]
    steps = max(len(history) for history in histories.values()) - 1
    caption = say("The same cells arrive in the same order. Watch which one leaves.")
    return Scene(column(*lines, gap=20), caption, steps=steps, step=min(4, steps))


def _slots(items: Sequence[object]) -> Picture:
    if not items:
        return text(say("empty"), colour=colours.MUTED).sized(_SLOT, 44)
    slot = box(_SLOT, 44, colours.SEEN, stroke=colours.MUTED, thickness=1, corner=6)
    return row(*(slot + label(item, (_SLOT / 2, 22), 16, colours.DARK) for item in items), gap=6)
