"""Paint a maze, and see the search follow each edit."""

from dataclasses import replace
from itertools import product
from string import ascii_letters
from typing import Any

from teachkit.errors import InputError, TooLarge, without_advice
from teachkit.figures import colours
from teachkit.figures.history import Snapshot
from teachkit.figures.layout import row, tiles, titled
from teachkit.figures.maze.maze_explorer import MazeExplorer, random_collect, random_escape
from teachkit.figures.maze.mazes import maze_legend, maze_picture, symbols
from teachkit.figures.maze.searches import solution_scene, wave_scene
from teachkit.figures.picture import Picture
from teachkit.figures.saved_work import Puzzle
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, box, cell_size, spot_grid
from teachkit.maze import Cell, Maze, collect, escape
from teachkit.maze._reader import MAX_ROBOTS, read_cells

_TOOLS = {
    "#": "Wall: click or drag to build, start on a wall to rub out, or drag a letter to move it.",
    ".": "Open cell: click or drag to rub out anything.",
    "S": "Start: click to put it there. It replaces any robots.",
    "T": "Target: click to add one. The search stops at the nearest.",
    "@": f"Robot: click to add one, up to {MAX_ROBOTS}. Robots replace S and T.",
}
_HELP = "Or point at a cell and type its character. Arrow keys move, and Ctrl+Z undoes."


class MazeEditor(MazeExplorer):
    """A maze to paint by mouse or keyboard. `.maze` is the maze as it stands.

    `keys` and `robots` set the sliders of the generator. With no keys in it, the palette holds
    only walls, S and T. `budget` is the number of states at which a search gives up. The timeline
    first opens at `step`, or at its end.
    """

    room = (790, 340)  # the width and height that the maze may fill

    def __init__(
        self,
        maze: Any = None,
        *,
        keys: int = 0,
        robots: int = 0,
        budget: int = 300_000,
        step: int | None = None,
    ) -> None:
        super().__init__(maze)
        self.budget = budget
        self.tool = "#"
        self._ink = ""  # what a drag paints
        self._carried: Cell | None = None  # where the letter that a drag moves is now
        self._before_stroke: Maze | None = None
        if maze is not None:
            keys = keys or self.maze.all_keys.bit_count()
            robots = robots or self.maze.has_robots * len(self.maze.starts)
        self._with_keys = bool(keys or robots)
        self.make_controls(keys, robots)
        if robots:
            self._split = self.switch("split", then=self._split_or_join)
        self.button("Undo", self.undo)
        self.button("Clear", self.clear)
        self.maze_box()
        self._opening = step
        self.start(350)
        self._opening = None

    def make_controls(self, keys: int, robots: int) -> None:
        """The generator's sliders. A subclass may make others."""
        spans = {"size": (9, 5, 25), "walls": (8, 0, 10)}
        if robots:
            spans |= {"keys": (keys or 4, 1, 8), "robots": (robots, 1, MAX_ROBOTS)}
        elif keys:
            spans["keys"] = (keys, 0, 6)
        self.generator(random_collect if robots else random_escape, **spans, seed=(0, 0, 50))

    # Drawing.

    def solved(self, size: float) -> Scene:
        """The scene for a finished maze, which it draws at the top left with cells of this size."""
        maze = self.maze
        if maze.targets and not maze.doors:
            return wave_scene(maze, size)
        solve = escape if maze.targets else collect
        scene = solution_scene(maze, solve(maze, budget=self.budget, progress=self.progress), size)
        if not maze.targets:
            return scene
        targets = symbols(_without(maze, ascii_letters.replace("T", "")), size)
        return replace(scene, picture=scene.picture + targets)  # or the walker would hide T

    def scene(self) -> Scene:
        size = cell_size(self.maze.shape, *self.room, largest=64)
        if lack := _lack(self.maze):
            scene = self._unsolved(size, f"This maze is not finished: it needs {lack}.", _HELP)
        else:
            try:
                scene = self.solved(size)
            except TooLarge as error:
                caption = "This maze is too hard to search here. Your edits are kept."
                scene = self._unsolved(size, caption, f"Why: {without_advice(error)}.")
        if self._opening is not None:
            scene = replace(scene, step=min(self._opening, scene.steps))
        picture = scene.picture + spot_grid("maze", self.maze.shape, size)
        tips = {f"tool {tool}": f"{_advice(tool)} {_HELP}" for tool in self._tools()}
        return replace(scene, picture=row(self._palette(), picture), tips={**scene.tips, **tips})

    def _unsolved(self, size: float, caption: str, note: str) -> Scene:
        picture = maze_picture(self.maze, size)
        return Scene(picture, caption, legend=maze_legend(self.maze), notes={0: note})

    def _tools(self) -> str:
        with_keys = self._with_keys or self.maze.keys or self.maze.doors or self.maze.has_robots
        return "#.STaAbBcCdDeE@" if with_keys else "#.ST"

    def _palette(self) -> Picture:
        buttons = []
        for tool in self._tools():
            ring = colours.ACCENT if tool == self.tool else "none"
            button = box(38, 38, stroke=ring, thickness=4, corner=5)
            buttons.append(button + maze_picture([tool], 30).at(4, 4).spot(f"tool {tool}"))
        return titled("paint", tiles(buttons, 2, gap=1))

    # Editing.

    def clicked(self, spot: Spot) -> None:
        self._ink, self._carried, self._before_stroke = "", None, self.maze
        if spot.name.startswith("tool "):
            self.tool = spot.name[-1]
        elif spot.name == "maze" and spot.cell:
            there = self.maze[spot.cell]
            if self.tool == "#" and there not in "#.":
                self._carried = spot.cell
                return
            symbol = "." if there == self.tool else self.tool
            self._ink = symbol if self.tool in "#." else ""
            maze = _without(self.maze, "@") if symbol in "ST" else self.maze
            self._repaint(_placed(maze, spot.cell, symbol), spot.cell)

    def dragged(self, spot: Spot) -> None:
        if spot.name != "maze" or spot.cell is None:
            return
        maze, there = self.maze, self.maze[spot.cell]
        if self._carried and there == ".":
            maze = maze.with_cell(spot.cell, maze[self._carried]).with_cell(self._carried, ".")
            self._carried = spot.cell
        elif self._ink and (there in "#." or self.tool == "."):
            maze = maze.with_cell(spot.cell, self._ink)
        if maze != self.maze:
            self.set_maze(maze, undoable=self.maze is self._before_stroke)

    def typed(self, key: str, spot: Spot | None) -> None:
        symbol = "." if key in ("Backspace", "Delete") else key
        if key == "Undo":
            self.undo()
        elif key == "Redo":
            super().typed(key, spot)
        elif symbol not in "#.@" + ascii_letters:
            raise InputError(f"{key!r} is not a cell: type '#', '.', '@' or a Latin letter")
        elif spot and spot.name == "maze" and spot.cell:
            self._repaint(_placed(self.maze, spot.cell, symbol), spot.cell)

    def _repaint(self, maze: Maze, cell: Cell) -> None:
        """Take the new maze, and say so if painting one cell has rubbed out others."""
        others = self.maze.with_cell(cell, ".")
        if others.has_robots and not maze.has_robots:
            self._aside = "The robots are gone, since S and T replace them: Undo brings them back."
        elif maze.has_robots and not others.has_robots and others.starts + others.targets:
            self._aside = "S and T are gone, since robots replace them: Undo brings them back."
        self.set_maze(maze)

    def load_puzzle_data(self, data: Puzzle) -> None:
        """A painted maze may be unfinished."""
        if data["maze"] != str(self.maze):
            self.set_maze(Maze(read_cells(data["maze"])))
            self._generated = False

    def _split_or_join(self) -> None:
        """Four robots in place of the one, or one in place of those four."""
        middle = _middle_of_four(self.maze)
        if self._split.value:
            self.set_maze(self.maze.split())
        elif middle:
            maze = self.maze
            for down, right in product((-1, 0, 1), repeat=2):
                maze = maze.with_cell((middle[0] + down, middle[1] + right), ".")
            self.set_maze(maze.with_cell(middle, "@"))
        self._generated = False

    def _snapshot(self) -> Snapshot:
        if "split" in self.by_id:  # the box says what the maze is, however it got so
            self._split.value = bool(_middle_of_four(self.maze))
        return super()._snapshot()

    def clear(self) -> None:
        """Rub out everything but the starts and targets."""
        kept = "@" if self.maze.has_robots else "ST"
        self.set_maze(_without(self.maze, "".join(set("#" + ascii_letters) - set(kept))))


def _middle_of_four(maze: Maze) -> Cell | None:
    if len(maze.starts) != 4:
        return None
    row, column = maze.starts[0]
    block = [line[column : column + 3] for line in maze.rows[row : row + 3]]
    return (row + 1, column + 1) if block == ["@#@", "###", "@#@"] else None


def _advice(tool: str) -> str:
    kind = "Key" if tool.islower() else "Door"
    return _TOOLS.get(tool, f"{kind} {tool}: click to place it, and again to remove it.")


def _lack(maze: Maze) -> str:
    """What the maze needs before it can be searched, if anything."""
    if maze.has_robots:
        return "" if maze.keys else "a key to collect"
    needs = [] if maze.starts else ["a start S"]
    if len(maze.starts) > 1:
        needs.append("only one start S")
    if not maze.targets:
        needs.append("a target T")
    return " and ".join(needs)


def _without(maze: Maze, unwanted: str) -> Maze:
    rubbed_out = str.maketrans(dict.fromkeys(unwanted, "."))
    return Maze(tuple(line.translate(rubbed_out) for line in maze.rows))


def _placed(maze: Maze, cell: Cell, symbol: str) -> Maze:
    """The maze with one more symbol. There is one S at most, and the first robot replaces it."""
    if symbol in "S@" and not maze.has_robots:
        maze = _without(maze, "S" if symbol == "S" else "ST")
    maze = maze.with_cell(cell, symbol)
    if maze.has_robots and len(maze.starts) > MAX_ROBOTS:
        raise InputError(f"a maze has at most {MAX_ROBOTS} robots; remove one first")
    return maze
