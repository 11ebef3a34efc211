"""What each optimisation of the robots' search saves."""

import math
import time
from typing import Any, NamedTuple

from teachkit.errors import TooLarge
from teachkit.figures import colours
from teachkit.figures.layout import column, row
from teachkit.figures.maze.maze_explorer import MazeExplorer
from teachkit.figures.maze.mazes import (
    maze_picture,
)
from teachkit.figures.picture import Picture
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import box, cell_size, label, text
from teachkit.figures.words import counted
from teachkit.maze import Collection, Maze, collect_maze, key_dijkstra


class _Switch(NamedTuple):
    option: str  # of key_dijkstra
    label: str
    chip: str


_SWITCHES = (
    _Switch("compressed", "compression", "compress"),
    _Switch("packed", "packed positions", "pack"),
    _Switch("sort", "sorted positions", "sort"),
    _Switch("stop_at_keys", "never pass a key", "no pass"),
    _Switch("astar", "A*", "A*"),
)
_Setting = frozenset[str]  # the options that are on

_BUDGET = 10_000  # a fraction of a second without compression; compressed searches get more
_ROWS, _LEFT, _PANEL = 6, 330, 270


class _Run(NamedTuple):
    found: Collection | None  # None if the search outgrew its budget
    seconds: float


class Switches(MazeExplorer):
    """The states that `key_dijkstra` stores, for each setting of its switches that you try.

    The sliders make two mazes, with sealed rooms and with a shared one. A maze that is passed in
    or pasted takes the place of both. `.mazes` holds them by name.
    """

    remembers = ("_shared",)

    def __init__(self, maze: Any = None, *, seed: int = 0) -> None:
        super().__init__(maze)
        for switch in _SWITCHES:
            self.switch(switch.label, switch.option == "compressed", id=switch.option)
        self.button("Time it", self.time_it)
        self._shared: dict[Maze, Maze] = {}
        self.generator(
            self._random_mazes, size=(7, 7, 15), keys=(6, 3, 8), seed=(seed, 0, max(seed, 50))
        )
        self.maze_box()
        self.maze_changed()
        self._measure(frozenset())
        self.start(350)

    def _random_mazes(self, size: int, keys: int, seed: int) -> Maze:
        sealed, shared = (
            collect_maze(size, keys=keys, robots=4, sealed=sealed, seed=seed)
            for sealed in (True, False)
        )
        self._shared = {sealed: shared}
        return sealed

    def maze_changed(self) -> None:
        self.mazes = {"your maze": self.maze}
        if self.maze in self._shared:
            self.mazes = {"sealed rooms": self.maze, "one shared room": self._shared[self.maze]}
        self._runs: dict[_Setting, list[_Run]] = {}  # in the order in which they were tried
        self._timed: set[_Setting] = set()

    @property
    def _setting(self) -> _Setting:
        return frozenset(it.option for it in _SWITCHES if self.by_id[it.option].value)

    def _run(self, maze: Maze, setting: _Setting) -> _Run:
        options: dict[str, Any] = {it.option: it.option in setting for it in _SWITCHES}
        budget = _BUDGET * (5 if options["compressed"] else 1)
        began = time.perf_counter()
        try:
            found = key_dijkstra(maze, budget=budget, **options)
        except TooLarge:
            found = None
        return _Run(found, time.perf_counter() - began)

    def _measure(self, setting: _Setting) -> None:
        runs = []
        for name, maze in self.mazes.items():
            if hasattr(self, "player"):
                self.player.status = f"Searching {name}. Kernel ▸ Interrupt stops it."
            runs.append(self._run(maze, setting))
        self._runs[setting] = runs
        if len(self._runs) > _ROWS:
            del self._runs[next(iter(self._runs))]

    def time_it(self) -> None:
        """Run the present setting again, and show how long it takes."""
        self._measure(self._setting)
        self._timed.add(self._setting)

    def scene(self) -> Scene:
        setting = self._setting
        if setting not in self._runs:
            self._measure(setting)
        heading = column(text("States stored", 22, bold=True), text("for each setting tried"))
        panels = [self._panel(name, maze) for name, maze in self.mazes.items()]
        top = row(heading.at(0, 105).sized(_LEFT, 170), *panels, gap=10)
        named = zip(self.mazes, self._runs[setting], strict=True)
        results = {name: (_states(run, setting), _answer(run)) for name, run in named}
        return Scene(
            column(top, *(self._row(tried) for tried in self._runs), gap=3),
            " ".join(f"{name.capitalize()}: {it[0]} states." for name, it in results.items()),
            legend=[
                (_chip("on", True), "switch on"),
                (_chip("off", False), "switch off"),
                (box(26, 14, colours.ACCENT), "this much longer is ten times the states"),
            ],
            notes={0: " ".join(f"{name.capitalize()}: {it[1]}." for name, it in results.items())},
        )

    def _panel(self, name: str, maze: Maze) -> Picture:
        picture = maze_picture(maze, cell_size(maze.shape, _PANEL - 20, 150))
        return column(text(name, bold=True), picture, gap=2).sized(_PANEL, 176)

    def _row(self, setting: _Setting) -> Picture:
        now = setting == self._setting
        chips = [_chip(it.chip, it.option in setting) for it in _SWITCHES]
        pointer = text("▶" if now else "", 16, colours.ROUTE).sized(16, 24)
        parts = [row(pointer, *chips, gap=3).sized(_LEFT, 24)]
        for run in self._runs[setting]:
            words = _states(run, setting)
            if setting in self._timed and run.found:
                words += f" in {1000 * run.seconds:,.1f} ms"
            length = 26 * math.log10(run.found.states if run.found else _BUDGET) + 2
            colour = colours.ROUTE if now else colours.ACCENT
            bar = box(length, 20, colour if run.found else colours.MUTED).at(0, 2)
            number = label(words, (length + 6, 12), 16, bold=now, anchor="start")
            parts.append((bar + number).sized(_PANEL, 24))
        return row(*parts, gap=10)


def _chip(words: str, on: bool) -> Picture:
    name = text(words, 14, colours.WHITE if on else colours.MUTED)
    fill, stroke = (colours.FRONT, "none") if on else ("none", colours.MUTED)
    patch = box(name.width + 8, 22, fill, stroke=stroke, thickness=1, corner=5, dashed=not on)
    return patch + name.at(5, 2)


def _states(run: _Run, setting: _Setting) -> str:
    if run.found:
        return f"{run.found.states:,}"
    # Compression and A* spend some of the budget on other things than new states.
    return "too many" if setting & {"compressed", "astar"} else f"more than {_BUDGET:,}"


def _answer(run: _Run) -> str:
    if run.found is None:
        return "stopped at the budget, to keep this page quick"
    route = run.found.route
    result = counted(route.steps, "step") if route else "no route"
    return f"{result}, after {counted(run.found.popped, 'pop')}"
