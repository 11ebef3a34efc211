"""Visited masks: the search over (row, column, mask), with one floor for each set of keys."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from teachkit.draw import Scene, Spot
from teachkit.draw.maze.building import arrivals_in_words
from teachkit.draw.maze.floors import HEIGHT, flood_scene, stopped, table_scene
from teachkit.errors import InputError
from teachkit.maze import Maze, escape_maze, visited_by_cell
from teachkit.maze.flood import flood_of
from teachkit.widgets.maze.maze_explorer import MazeExplorer

_LARGEST_WIDE = 25


def _wide(size: int, walls: int, keys: int, seed: int) -> Maze:
    return _worth_searching(size, 2 * size + 1, walls, keys, seed)


def _square(size: int, walls: int, keys: int, seed: int) -> Maze:
    return _worth_searching(size, size, walls, keys, seed)


def _worth_searching(rows: int, columns: int, walls: int, keys: int, seed: int) -> Maze:
    """Dig another maze if one has no room for all its keys, or has T in plain sight of S."""
    seeds = (f"{seed}/{attempt}" if attempt else seed for attempt in count())
    mazes = (escape_maze(rows, columns, keys=keys, loops=1 - walls / 10, seed=it) for it in seeds)
    return next(maze for maze in mazes if len(maze.keys) == keys and not _is_short(maze))


def _is_short(maze: Maze) -> bool:
    route = visited_by_cell(maze).route if len(maze.keys) < 2 else None
    return route is not None and route.steps < 10


def _for_one_walker(source: Any) -> Maze:
    maze = Maze.parse(source)
    if len(maze.starts) > 1:
        raise InputError("floors show the states of one walker; keep one @, or use the editor")
    return maze


class Floors(MazeExplorer):
    """Every floor of a maze, beside the wave that ignores masks. `.flood` is what is drawn.

    `size`, `walls`, `keys` and `seed` set the sliders; a `size` over 25 makes square mazes of up
    to 200×200. The timeline first opens at `step`, or at its end, with floor `opened` large.
    """

    hears_double_clicks = False

    def __init__(
        self,
        maze: Any = None,
        *,
        size: int = 5,
        walls: int = 8,
        keys: int = 2,
        seed: int = 0,
        step: int | None = None,
        opened: int | None = None,
    ) -> None:
        super().__init__(maze)
        if maze is not None:
            keys = min(6, self.maze.all_keys.bit_count())
        large = size > _LARGEST_WIDE
        self.generator(
            _square if large else _wide,
            size=(size, 20, 200) if large else (size, 5, _LARGEST_WIDE),
            walls=(walls, 0, 10),
            keys=(keys, 0, 6),
            seed=(seed, 0, max(seed, 50)),
        )
        for slider in self._makers:
            slider.continuous_update = not large
        self._past_target = self.switch("past T")
        self.maze_box()
        self.maze_changed()
        self.opened = opened if opened in self._whole.floors else None
        self._opening = step
        self.start(HEIGHT + 8)
        self._opening = None

    def read(self, source: Any) -> Maze:
        return _for_one_walker(source)

    def maze_changed(self) -> None:
        self._whole, self._by_cell = flood_of(self.maze, self.progress), visited_by_cell(self.maze)
        self.opened = None

    def clicked(self, spot: Spot) -> None:
        """A floor's title opens it large, or closes it again."""
        if spot.name.startswith("floor "):
            mask = int(spot.name.removeprefix("floor "))
            self.opened = None if mask == self.opened else mask
        self._keep_step = True

    def tip(self, spot: Spot) -> str:
        return arrivals_in_words(self.flood, spot.cell) if spot.cell else ""

    def scene(self) -> Scene:
        self.flood = self._whole if self._past_target.value else stopped(self._whole)
        scene = flood_scene(self.flood, self._by_cell, opened=self.opened, step=self._opening)
        tips = dict(scene.tips)
        for mask in self.flood.floors:
            action = "close it" if mask == self.opened else "open it large"
            tips[f"floor {mask}"] += f" Click to {action}."
        return replace(scene, tips=tips)


class YourFloors(MazeExplorer):
    """Floors filled by the reader's own search, right or wrong, within the exercise's limits."""

    def __init__(self, exercise: Any, search: Callable[[Maze], Any], maze: Any = None) -> None:
        super().__init__(maze)
        self._exercise, self._search = exercise, search
        spans = {"size": (5, 5, 11), "walls": (8, 0, 10), "keys": (2, 0, 4), "seed": (0, 0, 50)}
        self.generator(_wide, **spans)
        for slider in self._makers:
            slider.continuous_update = False  # code that never ends takes a while to stop
        self.maze_box()
        self.start(HEIGHT + 8)

    def read(self, source: Any) -> Maze:
        maze = _for_one_walker(source)
        if maze.shape[0] * maze.shape[1] << maze.all_keys.bit_length() > 5_000:
            raise InputError("your code is watched as it runs, so keep n·m·2ᵏ under 5,000")
        return maze

    def scene(self) -> Scene:
        outcome = self._exercise.attempt(self._search, case=self.maze)
        scene = table_scene(self.maze, outcome.value)
        if outcome.problem:
            return replace(scene, caption=outcome.problem)
        if outcome.value is None:
            return replace(scene, caption="The floors are empty until your function fills them.")
        if not isinstance(outcome.value, Mapping):
            advice = "Your function should return a dictionary from (row, column, mask) to steps."
            return replace(scene, caption=advice)
        return scene
