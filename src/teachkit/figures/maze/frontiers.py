"""Dijkstra's algorithm beside A*: what each has popped, and what is waiting in its heap."""

from typing import NamedTuple

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.layout import row, titled
from teachkit.figures.maze.mazes import ROUTE_LEGEND, maze_legend, maze_picture, trail
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import cell_size, centre_of, label, outline, shade, swatch
from teachkit.figures.words import n_pops, n_steps
from teachkit.language import say, say_as
from teachkit.maze import Cell, Maze, TreeBound, key_dijkstra
from teachkit.search import Event, cheapest_first, path_to
from teachkit.search.events import Node, Recorder

_BUDGET = 20_000


class _Run(NamedTuple):
    events: list[Event]  # each node is a state
    steps: int | None


def _to_target(maze: Maze, astar: bool) -> _Run:
    """A state is a cell, and the bound is rows plus columns."""
    if maze.keys or maze.doors:
        raise InputError(say("this picture takes S and T with no keys or doors, or @ and keys"))

    def bound(cell: Cell) -> int:
        return min(abs(cell[0] - row) + abs(cell[1] - column) for row, column in maze.targets)

    def edges(cell: Cell) -> list[tuple[Cell, int]]:
        return [(neighbour, 1) for neighbour in maze.neighbours(cell)]

    heap, start = Recorder(), maze.starts[0]
    estimate = bound if astar else None
    found = cheapest_first(start, edges, maze.is_target, estimate, budget=_BUDGET, heap=heap)
    events = [it._replace(node=((it.node,), 0)) for it in heap.events]
    events = [it._replace(parent=it.parent and ((it.parent,), 0)) for it in events]
    return _Run(events, found.cost)


def _to_keys(maze: Maze, astar: bool) -> _Run:
    """A move is one step, and the bound is the tree's."""
    found = key_dijkstra(maze, compressed=False, astar=astar, trace=True, budget=_BUDGET)
    at_start = TreeBound(maze).steps_left(maze.starts, 0) * astar  # which the events leave out
    events = [it._replace(cost=it.cost + at_start) for it in found.events]
    return _Run(events, found.route.steps if found.route else None)


def _replay(run: _Run, size: float) -> tuple[Picture, int]:
    """The picture to go under the maze, and the number of pops."""
    seen: dict[Cell, int] = {}  # the first pop at each cell
    waiting: dict[Node, tuple[Event, int]] = {}  # each entry, with the pop that pushed it
    waits: list[tuple[Event, int, int | None]] = []  # and the last pop after which it shows
    pops, parents = 0, {}
    for event in run.events:
        if event.kind == "stale":
            continue
        if event.node in waiting:  # it is popped, or a cheaper entry takes its place
            waits.append((*waiting.pop(event.node), pops - (event.kind == "push")))
        if event.kind == "push":
            waiting[event.node], parents[event.node] = (event, pops), event.parent
        else:
            pops, last = pops + 1, event.node
            for cell in event.node[0]:
                seen.setdefault(cell, pops)
    parts = [shade([cell], size, colours.SEEN).during(pop) for cell, pop in seen.items()]
    parts += [outline(cell, size, colours.FRONT).during(pop, pop) for cell, pop in seen.items()]
    waits += [(event, first, None) for event, first in waiting.values()]
    for event, first, until in waits:
        for cell in event.node[0] if event.parent else ():
            number = label(event.cost, centre_of(cell, size), size / 2, colours.DARK)
            parts.append((shade([cell], size, colours.HIGHLIGHT) + number).during(first, until))
    if run.steps is not None:
        walks = zip(*(positions for positions, _ in path_to(last, parents)), strict=True)
        parts += [trail(walk, size).during(pops) for walk in walks]
    return overlay(parts), pops


def astar_scene(maze: Maze, *, step: int | None = None) -> Scene:
    """Both searches, a pop at a time: from S to T, or for every key.

    >>> astar_scene(Maze.parse("..S.T")).caption
    'The same number of steps, from 3 pops instead of 5.'
    """
    size = cell_size(maze.shape, 420, 310)
    panels, counts = [], []
    for name, astar in (say("Dijkstra"), False), ("A*", True):
        run = _to_target(maze, astar) if maze.targets else _to_keys(maze, astar)
        under, pops = _replay(run, size)
        result = say("no route") if run.steps is None else n_steps(run.steps)
        title = f"{name}: {n_pops(pops)}, {result}"
        panels.append(titled(title, maze_picture(maze, size, under=under), 18))
        counts.append(pops)
    caption = say(
        "No route, from {pops} instead of {more:,}."
        if run.steps is None
        else "The same number of steps, from {pops} instead of {more:,}.",
        pops=n_pops(counts[1]),
        more=counts[0],
    )
    legend = [
        (swatch(colours.SEEN), say("popped")),
        (swatch(colours.HIGHLIGHT), say("waiting, at this total")),
    ]
    return Scene(
        row(*panels, gap=36),
        caption,
        legend=[*maze_legend(maze), *legend, ROUTE_LEGEND],
        steps=max(counts),
        step=step,
        step_name=say_as("a timeline", "pop"),
    )
