"""The base of the maze widgets: one maze, sliders that make another, a text box, and undo."""

from collections.abc import Callable
from typing import Any

from teachkit.maze import Maze, collect_maze, escape_maze, grid_bfs
from teachkit.widgets.explorer import Action, Explorer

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

    def __init__(self, maze: Any = None) -> None:
        """`maze` is a maze or its text. Without one, `generator` makes the first."""
        super().__init__()
        self._earlier: list[Maze] = []
        self._generated: Maze | None = None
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
            return make(**{name: self.controls[name].value for name in spans})

        def regenerate() -> None:
            # However far a slider is dragged, one undo returns to the maze before it.
            self.set_maze(made(), undoable=self.maze is not self._generated)
            self._generated = self.maze

        for name, (value, low, high) in spans.items():
            self.slider(name, value, low, high, then=regenerate)
        if not hasattr(self, "maze"):
            self.maze = made()
        return regenerate

    def maze_box(self) -> None:
        """The button that opens the maze as text, to copy out or paste over."""
        self.text_box("Maze as text", lambda: str(self.maze), self.load)

    def load(self, source: Any) -> None:
        """Replace the maze by this text. If the text is refused, nothing changes."""
        self.set_maze(self.read(source))

    def set_maze(self, maze: Maze, *, undoable: bool = True) -> None:
        """Replace the maze. Unless `undoable`, this is part of the change before it."""
        before, self.maze = self.maze, maze
        try:
            self.maze_changed()
        except BaseException:  # a search gave up or was stopped, so the old picture stays
            self.maze = before
            raise
        if undoable and maze != before:
            self._earlier.append(before)

    def undo(self) -> None:
        """Go back to the maze before the last change."""
        if self._earlier:
            self.set_maze(self._earlier.pop(), undoable=False)
