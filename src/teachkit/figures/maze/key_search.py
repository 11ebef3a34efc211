"""Dijkstra's algorithm over (node, mask) states, in the maze and on its compressed graph."""

from itertools import pairwise
from typing import Any

from teachkit.figures import colours
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import progress
from teachkit.figures.layout import column, row
from teachkit.figures.maze.corridors import (
    BUDGET,
    HEIGHT,
    GraphFigure,
    Ring,
    edge_legend,
    graph_dials,
)
from teachkit.figures.maze.mazes import (
    ROUTE_LEGEND,
    floor_plan,
    key_ring,
    key_symbol,
    robot_symbol,
    symbols,
    trail,
)
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.search.dijkstra import Moment, card, card_list, moments, pill
from teachkit.figures.shapes import cell_size, centre_of, line, swatch, text
from teachkit.figures.words import joined, n_pops, n_states, n_steps
from teachkit.language import say, say_as
from teachkit.maze import (
    Collection,
    Edge,
    Event,
    Graph,
    Maze,
    has_all,
    key_dijkstra,
    letters_of,
    path_to,
)
from teachkit.maze.model import only_start
from teachkit.maze.robots import Team

_MOST_POPS = 60  # on one timeline


def _state_card(maze: Maze, entry: Event, fill: str) -> Picture:
    (cell,), mask = entry.node
    cost = text(entry.cost, 17, colours.DARK, bold=True).sized(44, 22)
    at = text(say_as("at a node", "at {node}", node=maze[cell]), 17, colours.DARK).sized(50, 22)
    keys = key_ring(mask, min(22, 110 / max(1, mask.bit_count())))
    return card(row(cost, at, keys, gap=0, align="middle"), 220, fill)


def _edge_to(graph: Graph, before: Team, after: Team) -> Edge:
    """The edge that the search took between two states."""
    ((source,), mask), ((target,), _) = before, after
    usable = (edge for edge in graph[source] if has_all(mask, edge.doors))
    return next(edge for edge in usable if edge.target == target)


def _state_picture(maze: Maze, graph: Graph, ring: Ring, moment: Moment, size: float) -> Picture:
    """The popped state's walk in the maze and on the graph, and the heap."""
    state = (moment.left or moment.heap[0]).node
    (cell,), mask = state
    walked = [_edge_to(graph, *hop) for hop in pairwise(path_to(state, moment.parents))]
    offered = [_edge_to(graph, state, entry.node) for entry in moment.pushed if entry.parent]
    walk = overlay(trail([edge.source, *edge.cells], size) for edge in walked)
    robot = robot_symbol(0, centre_of(cell, size), max(size, 16), numbered=False)
    board = (walk + symbols(maze, size, held=mask) + robot).sized(330, HEIGHT)

    curves = ring.curves(walked + offered)
    parts = [line(curves[edge], colours.ROUTE, thickness=6) for edge in walked]
    parts += [line(curves[edge], colours.ACCENT, thickness=3) for edge in offered]
    for edge, place in ring.lengths(curves).items():
        fill = colours.HIGHLIGHT if edge in offered else colours.FLOOR
        parts.append(pill(edge.length, place, fill, 15))
    parts += [*(ring.node(node, mask) for node in graph), ring.halo(cell)]

    cards = (
        _state_card(maze, entry, colours.HIGHLIGHT if entry in moment.pushed else colours.FLOOR)
        for entry in sorted(moment.heap)
    )
    network = overlay(parts).sized(HEIGHT, HEIGHT)
    return row(board, network, card_list(cards, len(moment.heap)), gap=20)


def _state_note(maze: Maze, moment: Moment) -> str:
    if moment.left is None:
        return say("The heap starts with one state: cost 0, at the start, no keys.")
    (cell,), mask = moment.left.node
    facts = {"cost": moment.left.cost, "keys": joined(letters_of(mask)), "key": maze[cell]}
    if cell in maze.keys:
        popped = say("Pop cost {cost}, at {key}, keys: {keys}.", **facts)
    else:
        popped = say("Pop cost {cost}, at the start, keys: {keys}.", **facts)
    if moment.left.kind == "stale":
        fate = say("Stale: this state was settled at {cost}.", cost=moment.costs[moment.left.node])
    elif mask == maze.all_keys:
        fate = say("That is every key, and nothing in the heap is cheaper. Stop.")
    else:
        fate = say("Push {states}.", states=n_states(len(moment.pushed)))
    return f"{popped} {fate}"


def search_scene(maze: Maze, graph: Graph, found: Collection) -> Scene:
    """A traced search by one robot, a pop at a time. A long one is cut short."""
    size, ring = cell_size(maze.shape, 330, HEIGHT, largest=64), Ring(maze, graph, HEIGHT)
    pops = [at for at, event in enumerate(found.events) if event.kind != "push"]
    history = moments(found.events[: pops[_MOST_POPS]] if pops[_MOST_POPS:] else found.events)
    notes = {number: _state_note(maze, moment) for number, moment in enumerate(history)}
    caption = say("No route, after {pops}.", pops=n_pops(len(pops)))
    if found.route:
        steps = n_steps(found.route.steps)
        caption = say("Every key in {steps}, after {pops}.", steps=steps, pops=n_pops(len(pops)))
    if len(pops) > _MOST_POPS:
        caption += " " + say("The timeline holds the first {most}.", most=_MOST_POPS)
    titles = row(
        text(say("the popped state")).sized(330, 24),
        text(say("its path in the graph")).at(70, 0).sized(HEIGHT, 24),
        text(say("the heap, cheapest first")),
        gap=20,
    )
    pages = frames(_state_picture(maze, graph, ring, moment, size) for moment in history)
    return Scene(
        column(titles, floor_plan(maze, size) + pages, gap=2),
        caption,
        legend=[
            ROUTE_LEGEND,
            edge_legend(False, say("edge to a new entry")),
            (key_symbol("a", (10, 10), 22, taken=True), say("key picked up")),
            (swatch(colours.HIGHLIGHT), say("new entry: cost, node, keys held")),
        ],
        steps=len(history) - 1,
        step=len(history) // 2,
        step_name=say_as("a timeline", "pop"),
        notes=notes,
    )


class Pops(GraphFigure):
    def read(self, source: Any) -> Maze:
        maze = super().read(source)
        only_start(maze)
        return maze

    def scene(self) -> Scene:
        found = key_dijkstra(
            self.maze, graph=self.graph, trace=True, budget=BUDGET, progress=progress
        )
        return search_scene(self.maze, self.graph, found)


class KeySearch(Explorer[Pops]):
    """Dijkstra over (key, mask) for one robot: the maze, the graph and the heap at each pop."""

    def __init__(self, maze: Any = None, *, seed: int = 0) -> None:
        super().__init__(Pops(dials=graph_dials(seed, most_keys=5)).starting_with(maze))
