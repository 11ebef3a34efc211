"""The base of the figures of one maze: sliders that make another, and a text box."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self

from teachkit.errors import InputError
from teachkit.figures.controls import Control, Slider, TextBox
from teachkit.figures.figure import Figure
from teachkit.language import later, say
from teachkit.maze import Maze, collect_maze, escape_maze, grid_bfs
from teachkit.maze.model import has_own_rules


def random_escape(size: int = 9, walls: int = 8, keys: int = 0, seed: int = 0) -> Maze:
    """A wide maze of `size` rows with S and T. `walls` runs from 0 (rooms) to 10 (no loops)."""
    maze = escape_maze(size, 2 * size - 1, keys=keys, loops=1 - walls / 10, seed=seed)
    if not keys and len(grid_bfs(maze).path) <= size:  # a loop has brought T close to S
        farthest = grid_bfs(maze, flood=True).order[-1]
        maze = maze.with_cell(maze.targets[0], ".").with_cell(farthest, "T")
    return maze


def random_collect(size: int, walls: int, wide: int = False, **options: Any) -> Maze:
    """A maze of `size` rows with keys to collect. The options are those of `collect_maze`."""
    return collect_maze(size, 2 * size - 1 if wide else size, loops=1 - walls / 10, **options)


# A dial's name is stored, and is its slider's label. These are the ones to translate.
_NAMES = later("size"), later("walls"), later("keys"), later("robots"), later("seed")


class Dial(NamedTuple):
    """One setting of a maze generator, which a slider shows."""

    name: str
    value: int
    low: int
    high: int


def dials(**spans: tuple[int, int, int]) -> tuple[Dial, ...]:
    """Each keyword's (value, lowest, highest). A range stretches to hold its value."""
    return tuple(
        Dial(name, value, min(low, value), max(high, value))
        for name, (value, low, high) in spans.items()
    )


@dataclass(frozen=True, kw_only=True)
class MazeFigure(Figure):
    """Make the first one as `Subclass(dials=dials(...)).starting_with(maze)`."""

    maze: Maze = Maze(("ST",))
    dials: tuple[Dial, ...] = ()
    generated: bool = False  # do the dials describe the maze?

    # For subclasses to replace.

    def made(self, **settings: int) -> Maze:
        """The maze that the dials stand for."""
        return random_escape(**settings)

    def read(self, source: Any) -> Maze:
        """Read a maze that was passed in or pasted. Replace this to refuse some kinds."""
        return Maze.parse(source)

    def with_maze(self, maze: Maze) -> Self:
        """Extend this to forget whatever belonged to the maze before."""
        return self.but(maze=maze)

    # Changes.

    def starting_with(self, source: Any) -> Self:
        """With this maze or its text or, for None, with the one that the dials make."""
        if isinstance(source, Maze) and has_own_rules(source):
            raise InputError(say("this widget draws the usual rules; StateSpace draws any others"))
        return self.regenerated() if source is None else self.loaded(source)

    def loaded(self, source: Any) -> Self:
        return self.with_maze(self.read(source)).but(generated=False)

    def regenerated(self) -> Self:
        maze = self.made(**{dial.name: dial.value for dial in self.dials})
        return self.with_maze(maze).but(generated=True)

    def dialled(self, name: str, value: int) -> Self:
        turned = (it._replace(value=value) if it.name == name else it for it in self.dials)
        return self.but(dials=tuple(turned)).regenerated()

    def check(self) -> None:
        self.read(self.maze)

    # Controls.

    def sliders(self, *, slow: bool = False) -> Iterator[Control]:
        for name, value, low, high in self.dials:
            then = partial(self.dialled, name)
            yield Slider(name, value, low, high, then, slow=slow, unused=not self.generated)

    def text_box(self) -> Control:
        return TextBox(later("Maze as text"), str(self.maze), self.loaded)

    def controls(self) -> Iterator[Control]:
        yield from self.sliders()
        yield self.text_box()
