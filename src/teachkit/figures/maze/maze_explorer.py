"""The base of the maze widgets: one maze, sliders that make another, a text box, and undo."""

from collections.abc import Callable
from typing import Any

from teachkit.errors import InputError
from teachkit.figures._old.controls import Action
from teachkit.figures._old.explorer import Explorer
from teachkit.figures._old.saved_work import Puzzle
from teachkit.maze import Maze, collect_maze, escape_maze, grid_bfs
from teachkit.maze.model import has_own_rules

Span = tuple[int, int, int]  # a slider's (value, lowest, highest)


def random_escape(size: int = 9, walls: int = 8, keys: int = 0, seed: int = 0) -> Maze:
    """A wide maze of `size` rows with S and T. `walls` runs from 0 (rooms) to 10 (no loops)."""
    maze = escape_maze(size, 2 * size - 1, keys=keys, loops=1 - walls / 10, seed=seed)
    if not keys and len(grid_bfs(maze).path) <= size:  # a loop has brought T close to S
        farthest = grid_bfs(maze, flood=True).order[-1]
        maze = maze.with_cell(maze.targets[0], ".").with_cell(farthest, "T")
    return maze


def random_collect(
    size: int = 9, walls: int = 8, keys: int = 4, robots: int = 1, seed: int = 0
) -> Maze:
    """A wide maze of `size` rows with robots and keys to collect."""
    loops = 1 - walls / 10
    return collect_maze(size, 2 * size - 1, keys=keys, robots=robots, loops=loops, seed=seed)


class MazeExplorer(Explorer):
    """A widget about one maze, which is `.maze`."""

    maze: Maze
    remembers: tuple[str, ...] = ("maze", "_generated")

    def __init__(self, maze: Any = None) -> None:
        """`maze` is a maze or its text. Without one, `generator` makes the first."""
        super().__init__()
        self._makers: list[Any] = []  # the generator's sliders
        self._generated = maze is None  # do they describe the maze?
        if isinstance(maze, Maze) and has_own_rules(maze):
            raise InputError("this widget draws the usual rules; StateSpace draws any others")
        if maze is not None:
            self.maze = self.read(maze)

    def read(self, source: Any) -> Maze:
        """Read a maze that was passed in or pasted. Override it to refuse some kinds."""
        return Maze.parse(source)

    def maze_changed(self) -> None:
        """Runs when a slider, the text box or undo has brought another maze."""

    def generator(self, make: Callable[..., Maze], **spans: Span) -> Action:
        """A slider for each keyword of `make`. Moving any of them makes a new maze.

        Returns that action, for another control to run too.
        """

        def made() -> Maze:
            return make(**{name: self.by_id[name].value for name in spans})

        def regenerate() -> None:
            self.set_maze(made())
            self._generated = True

        for name, (value, low, high) in spans.items():
            self._makers.append(self.slider(name, value, low, high, then=regenerate, id=name))
        if not hasattr(self, "maze"):
            self.maze = made()
        return regenerate

    def maze_box(self) -> None:
        """The button that opens the maze as text, to copy out or paste over."""
        self.text_box("Maze as text", lambda: str(self.maze), self.load)

    def load(self, source: Any) -> None:
        """Replace the maze by this text. If the text is refused, nothing changes."""
        with self._undo_step():
            self.set_maze(self.read(source))
            self._generated = False

    def set_maze(self, maze: Maze, *, undoable: bool = True) -> None:
        """Replace the maze. Unless `undoable`, this is part of the change before it."""
        with self._undo_step():
            self.maze = maze
            self.maze_changed()
            if self._undo_history and not undoable:
                self._undo_history = self._undo_history._replace(present=self._snapshot())

    def after_undo(self, before: dict[str, Any]) -> None:
        if self.maze != before["maze"]:
            self.maze_changed()

    def puzzle_data(self) -> Puzzle:
        return {"maze": str(self.maze)}

    def load_puzzle_data(self, data: Puzzle) -> None:
        if data["maze"] != str(self.maze):
            self.load(data["maze"])

    def _follow(self) -> None:
        """Beside a maze that they did not make, the generator's sliders show no number."""
        super()._follow()
        for slider in self._makers:
            (slider.remove_class if self._generated else slider.add_class)("tk-unused")
