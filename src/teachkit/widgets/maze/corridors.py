"""A maze beside its compressed graph, and the search over that graph."""

from functools import lru_cache
from typing import Any

from teachkit.draw import Scene, Spot
from teachkit.draw.maze.corridors import compare_routes, corridors_scene, distinct_edges
from teachkit.draw.maze.key_search import search_scene
from teachkit.errors import InputError
from teachkit.maze import (
    Graph,
    Maze,
    collect,
    collect_maze,
    compress,
    key_dijkstra,
    nearest_first,
    one_edge_graph,
)
from teachkit.maze.model import only_start
from teachkit.widgets.maze.maze_explorer import MazeExplorer

_MOST_NODES = 60
_BUDGET = 100_000


def _random_maze(size: int, walls: int, keys: int, seed: int) -> Maze:
    return collect_maze(size, keys=keys, loops=1 - walls / 10, seed=seed)


class _GraphExplorer(MazeExplorer):
    """Sliders and a text box for a maze whose graph is small enough to draw."""

    most_keys = 6

    def __init__(self, maze: Any = None, *, seed: int = 0) -> None:
        super().__init__(maze)
        self.generator(
            _random_maze,
            size=(9, 5, 21),
            walls=(9, 0, 10),
            keys=(4, 2, self.most_keys),
            seed=(seed, 0, max(seed, 50)),
        )
        self.maze_box()
        self._compressed = lru_cache(1)(
            lambda maze: compress(maze, budget=4 * _BUDGET, progress=self.progress)
        )
        self.maze_changed()
        self.start(345)

    @property
    def graph(self) -> Graph:
        """The compressed graph of `.maze`."""
        return self._compressed(self.maze)

    def read(self, source: Any) -> Maze:
        maze = Maze.parse(source)
        if not maze.keys:
            raise InputError("this maze has no key to collect; add a small letter")
        if len(maze.keys) > _MOST_NODES:
            raise InputError(f"the picture has room for {_MOST_NODES} keys; collect takes more")
        return maze


class Corridors(_GraphExplorer):
    """Point at an edge and its corridor lights up. Click a node to list its edges."""

    hears_double_clicks = False

    def maze_changed(self) -> None:
        self.source = self.maze.starts[0]
        self._picked = min(max(len(self.graph[self.source]) - 1, 0), 2)

    def clicked(self, spot: Spot) -> None:
        kind, number = spot.name.split()
        if kind == "node":
            self.source, self._picked = list(self.graph)[int(number)], 0
        else:
            edge = distinct_edges(self.graph, self.source)[int(number)]
            self.source, self._picked = edge.source, self.graph[edge.source].index(edge)

    def scene(self) -> Scene:
        return corridors_scene(self.maze, self.graph, self.source, self._picked)


class KeySearch(_GraphExplorer):
    """Dijkstra over (key, mask) for one robot: the maze, the graph and the heap at each pop."""

    most_keys = 5

    def read(self, source: Any) -> Maze:
        maze = super().read(source)
        only_start(maze)
        return maze

    def scene(self) -> Scene:
        found = key_dijkstra(
            self.maze, graph=self.graph, trace=True, budget=_BUDGET, progress=self.progress
        )
        return search_scene(self.maze, self.graph, found)


class Shortcuts(_GraphExplorer):
    """The shortest route beside those of nearest-first and of the one-edge graph."""

    def scene(self) -> Scene:
        maze = self.maze
        best = collect(maze, progress=self.progress)
        one_edge = key_dijkstra(
            maze, graph=one_edge_graph(maze), budget=_BUDGET, progress=self.progress
        )
        routes = {"nearest": nearest_first(maze), "one edge": one_edge.route, "exact": best}
        caption = "This maze cannot be solved."
        if best:
            verdicts = [
                "right" if route and route.steps == best.steps else "wrong"
                for route in routes.values()
            ]
            caption = (
                f"Here nearest-first is {verdicts[0]}, and the one-edge graph is {verdicts[1]}."
            )
        return compare_routes(maze, routes, caption)
