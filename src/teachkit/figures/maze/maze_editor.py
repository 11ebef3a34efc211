"""Paint a maze, and see the search follow each edit."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from string import ascii_letters, ascii_lowercase
from typing import Any, Self

from teachkit.errors import InputError, TooLarge, without_advice
from teachkit.figures import colours
from teachkit.figures.controls import Button, Control, Switch
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import passing, progress
from teachkit.figures.layout import row, tiles, titled
from teachkit.figures.maze.maze_figure import MazeFigure, dials, random_collect, random_escape
from teachkit.figures.maze.mazes import maze_legend, maze_picture, symbols
from teachkit.figures.maze.searches import solution_scene, wave_scene
from teachkit.figures.picture import Picture
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, box, cell_size, spot_grid
from teachkit.language import later, say, say_n
from teachkit.maze import Cell, Maze, collect, escape
from teachkit.maze._reader import MAX_ROBOTS

_TOOLS = {
    "#": later(
        "Wall: click or drag to build, start on a wall to rub out, or drag a letter to move it."
    ),
    ".": later("Open cell: click or drag to rub out anything."),
    "S": later("Start: click to put it there. It replaces any robots."),
    "T": later("Target: click to add one. The search stops at the nearest."),
    "@": later("Robot: click to add one, up to {most}. Robots replace S and T.", most=MAX_ROBOTS),
}
_HELP = later("Or point at a cell and type its character. Ctrl+Z undoes.")
_STANDS_FOR = {"Backspace": ".", "Delete": ".", '"': "@"}  # a Russian keyboard has no @
_WIDTH, _HEIGHT = 868, 340  # that the palette and the maze may fill


@dataclass(frozen=True, kw_only=True)
class Painting(MazeFigure):
    budget: int = 300_000
    with_keys: bool = False  # does the palette offer keys, even in a maze that has none?
    tool: str = "#"
    ink: str = passing("")  # what a drag paints
    carried: Cell | None = passing(None)  # where the letter that a drag moves is now
    aside: str = passing("")  # words to put before the caption
    opening: int | None = passing(None)  # the step at which the timeline opens

    height = 350
    paints = True
    undo_keys = ()

    @property
    def _for_robots(self) -> bool:
        return any(dial.name == "robots" for dial in self.dials)

    def made(self, **settings: int) -> Maze:
        return (
            random_collect(wide=True, **settings) if self._for_robots else random_escape(**settings)
        )

    def with_maze(self, maze: Maze) -> Self:
        painting = super().with_maze(maze)
        return painting if self.tool in painting.tools else painting.but(tool="#")

    def check(self) -> None:
        """A painted maze may be unfinished."""
        if self.tool not in list(self.tools):
            raise InputError(say("the palette has no {tool!r}", tool=self.tool))

    def controls(self) -> Iterator[Control]:
        yield from self.sliders()
        if self._for_robots:
            yield Switch(later("split"), bool(_middle_of_four(self.maze)), self._split_or_joined)
        yield Button(later("Clear"), self.cleared)
        yield self.text_box()

    # Drawing.

    def _solved(self, size: float) -> Scene:
        """The scene for a finished maze, which it draws at the top left with cells of this size."""
        maze = self.maze
        if maze.targets and not maze.doors:
            return wave_scene(maze, size)
        solve = escape if maze.targets else collect
        scene = solution_scene(maze, solve(maze, budget=self.budget, progress=progress), size)
        # The walkers end on T or on keys, which they would hide from whoever is painting.
        return replace(scene, picture=scene.picture + symbols(maze, size).during(scene.steps))

    def scene(self) -> Scene:
        size = cell_size(self.maze.shape, _WIDTH - 39 * self._palette_columns, _HEIGHT, largest=64)
        if lack := _lack(self.maze):
            scene = self._unsolved(size, lack, say(_HELP))
        else:
            try:
                scene = self._solved(size)
            except TooLarge as error:
                caption = say("This maze is too hard to search here. Your edits are kept.")
                scene = self._unsolved(size, caption, say("Why: {why}.", why=without_advice(error)))
        picture = scene.picture + spot_grid("maze", self.maze.shape, size)
        tips = {f"tool {tool}": f"{_advice(tool)} {say(_HELP)}" for tool in self.tools}
        return replace(
            scene,
            picture=row(self._palette(), picture),
            caption=f"{say(self.aside)} {scene.caption}".lstrip(),
            tips=tips,
            step=self.opening,
        )

    def _unsolved(self, size: float, caption: str, note: str) -> Scene:
        picture = maze_picture(self.maze, size)
        return Scene(picture, caption, legend=maze_legend(self.maze), notes={0: note})

    @property
    def tools(self) -> str:
        """With keys: a to e, every other letter of the maze, and one more that is free."""
        maze = self.maze
        if not (self.with_keys or maze.keys or maze.doors or maze.has_robots):
            return "#.ST"
        used = {letter.lower() for letter in [*maze.keys.values(), *maze.doors.values()]}
        free = [letter for letter in ascii_lowercase if letter not in {*used, "s", "t"}]
        letters = sorted({*"abcde", *used, *free[:1]} - {"s", "t"})
        return "#.ST" + "".join(letter + letter.upper() for letter in letters) + "@"

    @property
    def _palette_columns(self) -> int:
        return 2 * math.ceil(len(self.tools) / 16)

    def _palette(self) -> Picture:
        buttons = []
        for tool in self.tools:
            ring = colours.ACCENT if tool == self.tool else "none"
            button = box(38, 38, stroke=ring, thickness=4, corner=5)
            buttons.append(button + maze_picture([tool], 30).at(4, 4).spot(f"tool {tool}"))
        return titled(say("paint"), tiles(buttons, self._palette_columns, gap=1))

    # Editing.

    def clicked(self, spot: Spot) -> Self:
        if spot.name.startswith("tool ") and spot.name[-1] in self.tools:
            return self.but(tool=spot.name[-1])
        if spot.name != "maze" or spot.cell is None:
            return self
        there = self.maze[spot.cell]
        if self.tool == "#" and there not in "#.":
            return self.but(carried=spot.cell)
        symbol = "." if there == self.tool else self.tool
        maze = _without(self.maze, "@") if symbol in "ST" else self.maze
        painted = self._repainted(_placed(maze, spot.cell, symbol), spot.cell)
        return painted.but(ink=symbol if self.tool in "#." else "")

    def dragged(self, spot: Spot) -> Self:
        if spot.name != "maze" or spot.cell is None:
            return self
        maze, there = self.maze, self.maze[spot.cell]
        if self.carried and there == ".":
            maze = maze.with_cell(spot.cell, maze[self.carried]).with_cell(self.carried, ".")
            return self.with_maze(maze).but(carried=spot.cell)
        if self.ink and there != self.ink and (there in "#." or self.tool == "."):
            return self.with_maze(maze.with_cell(spot.cell, self.ink))
        return self

    def typed(self, key: str, spot: Spot | None) -> Self:
        symbol = _STANDS_FOR.get(key, key)
        if symbol not in [*"#.@", *ascii_letters]:
            words = "{key!r} is not a cell: type '#', '.', '@' or a Latin letter"
            raise InputError(say(words, key=key))
        if spot and spot.name == "maze" and spot.cell:
            return self._repainted(_placed(self.maze, spot.cell, symbol), spot.cell)
        return self

    def _repainted(self, maze: Maze, cell: Cell) -> Self:
        """Take the new maze, and say so if painting one cell has rubbed out others."""
        others, aside = self.maze.with_cell(cell, "."), ""
        if others.has_robots and not maze.has_robots:
            aside = later("The robots are gone, since S and T replace them: Undo brings them back.")
        elif maze.has_robots and not others.has_robots and others.starts + others.targets:
            aside = later("S and T are gone, since robots replace them: Undo brings them back.")
        return self.with_maze(maze).but(aside=aside)

    def _split_or_joined(self, split: bool) -> Self:
        """Four robots in place of the one, or one in place of those four."""
        maze, middle = self.maze, _middle_of_four(self.maze)
        if split:
            maze = maze.split()
        elif middle:
            for down, right in product((-1, 0, 1), repeat=2):
                maze = maze.with_cell((middle[0] + down, middle[1] + right), ".")
            maze = maze.with_cell(middle, "@")
        return self.with_maze(maze).but(generated=False)

    def cleared(self) -> Self:
        """With everything rubbed out but the starts and targets."""
        kept = "@" if self.maze.has_robots else "ST"
        return self.with_maze(_without(self.maze, "".join(set("#" + ascii_letters) - set(kept))))


class MazeEditor(Explorer[Painting]):
    """A maze to paint by mouse or keyboard. `.maze` is the maze as it stands.

    `keys` and `robots` set the sliders of the generator. With no keys in it, the palette holds
    only walls, S and T. `budget` is the number of states at which a search gives up. The timeline
    first opens at `step`, or at its end.
    """

    def __init__(
        self,
        maze: Any = None,
        *,
        keys: int = 0,
        robots: int = 0,
        budget: int = 300_000,
        step: int | None = None,
    ) -> None:
        if maze is not None:
            given = Painting().starting_with(maze).maze
            keys = keys or given.all_keys.bit_count()
            robots = robots or given.has_robots * len(given.starts)
        spans = {"size": (9, 5, 25), "walls": (8, 0, 10)}
        if robots:
            spans |= {"keys": (min(keys, 8) or 4, 1, 8), "robots": (robots, 1, MAX_ROBOTS)}
        elif keys:
            spans["keys"] = (min(keys, 6), 0, 6)
        first = Painting(
            dials=dials(**spans, seed=(0, 0, 50)), budget=budget, with_keys=bool(keys or robots)
        )
        super().__init__(first.starting_with(maze).but(opening=step))


def _middle_of_four(maze: Maze) -> Cell | None:
    if len(maze.starts) != 4:
        return None
    row, column = maze.starts[0]
    block = [line[column : column + 3] for line in maze.rows[row : row + 3]]
    return (row + 1, column + 1) if block == ["@#@", "###", "@#@"] else None


def _advice(tool: str) -> str:
    if tool in _TOOLS:
        return say(_TOOLS[tool])
    if tool.islower():
        return say("Key {letter}: click to place it, and again to remove it.", letter=tool)
    return say("Door {letter}: click to place it, and again to remove it.", letter=tool)


def _lack(maze: Maze) -> str:
    """What the maze needs before it can be searched, if anything."""
    if maze.has_robots:
        return "" if maze.keys else say("This maze is not finished: it needs a key to collect.")
    return {
        (0, False): say("This maze is not finished: it needs a start S and a target T."),
        (0, True): say("This maze is not finished: it needs a start S."),
        (1, False): say("This maze is not finished: it needs a target T."),
        (1, True): "",
        (2, False): say("This maze is not finished: it needs only one start S and a target T."),
        (2, True): say("This maze is not finished: it needs only one start S."),
    }[min(len(maze.starts), 2), bool(maze.targets)]


def _without(maze: Maze, unwanted: str) -> Maze:
    rubbed_out = str.maketrans(dict.fromkeys(unwanted, "."))
    return Maze(tuple(line.translate(rubbed_out) for line in maze.rows))


def _placed(maze: Maze, cell: Cell, symbol: str) -> Maze:
    """The maze with one more symbol. There is one S at most, and the first robot replaces it."""
    if symbol in "S@" and not maze.has_robots:
        maze = _without(maze, "S" if symbol == "S" else "ST")
    maze = maze.with_cell(cell, symbol)
    if maze.has_robots and len(maze.starts) > MAX_ROBOTS:
        raise InputError(
            say_n(
                "a maze has at most {n} robot; remove one first",
                "a maze has at most {n} robots; remove one first",
                MAX_ROBOTS,
            )
        )
    return maze
