"""A maze beside its compressed graph, and routes to compare."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import progress
from teachkit.figures.layout import column, paragraph, row, titled
from teachkit.figures.maze.maze_figure import Dial, MazeFigure, dials, random_collect
from teachkit.figures.maze.mazes import (
    ROUTE_LEGEND,
    door_symbol,
    key_symbol,
    maze_legend,
    maze_picture,
    replay,
    trail,
)
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.search.dijkstra import card, card_list, clear_place, pill
from teachkit.figures.shapes import Point, Spot, cell_size, disc, line, shade, text
from teachkit.figures.words import joined, n_steps
from teachkit.language import later, say, say_as, say_n
from teachkit.maze import (
    Cell,
    Edge,
    Graph,
    Keys,
    Maze,
    Route,
    collect,
    compress,
    key_dijkstra,
    letters_of,
    nearest_first,
    one_edge_graph,
)

HEIGHT = 310  # of the maze and the graph, under their titles
_FAINT_EDGES = 40  # past this many, only the chosen node's edges are drawn
_LABELLED_EDGES = 12  # past this many, only the chosen node's edges have lengths


def node_name(maze: Maze, cell: Cell) -> str:
    """As it stands after the word "from"."""
    return maze[cell] if cell in maze.keys else say_as("after from", "the start")


class Ring:
    """The nodes on a circle, in the order in which they lie round the middle of the maze."""

    def __init__(self, maze: Maze, graph: Graph, side: float) -> None:
        def bearing(cell: Cell) -> float:
            return math.atan2(maze.shape[0] / 2 - cell[0], maze.shape[1] / 2 - cell[1]) % math.tau

        self.maze, self.size = maze, min(44, 2.6 * side / len(graph))
        radius = side / 2 - 24
        self.places: dict[Cell, Point] = {}
        for number, cell in enumerate(sorted(graph, key=bearing)):
            angle = math.tau * (number + 0.5) / len(graph)
            x, y = side / 2 - radius * math.cos(angle), HEIGHT / 2 - radius * math.sin(angle)
            self.places[cell] = x, y

    def curves(self, edges: Sequence[Edge]) -> dict[Edge, list[Point]]:
        """Eleven points along each edge. Edges that join the same pair bow apart."""
        between = Counter(frozenset((edge.source, edge.target)) for edge in edges)
        drawn: Counter[frozenset[Cell]] = Counter()
        curves: dict[Edge, list[Point]] = {}
        for edge in edges:
            pair = frozenset((edge.source, edge.target))
            bow = (drawn[pair] - (between[pair] - 1) / 2) * min(34, 100 / between[pair])
            drawn[pair] += 1
            (x, y), (far_x, far_y) = self.places[edge.source], self.places[edge.target]
            dx, dy = far_x - x, far_y - y
            curves[edge] = []
            for share in (tenth / 10 for tenth in range(11)):
                aside = 4 * share * (1 - share) * bow / math.hypot(dx, dy)
                curves[edge].append((x + share * dx - aside * dy, y + share * dy + aside * dx))
        return curves

    def node(self, cell: Cell, held: Keys = 0) -> Picture:
        maze, (x, y), side = self.maze, self.places[cell], 0.8 * self.size
        if cell in maze.keys:
            return key_symbol(maze[cell], (x, y), self.size, taken=held & maze.key_at(cell) != 0)
        return maze_picture([maze[cell]], side).at(x - side / 2, y - side / 2)

    def halo(self, cell: Cell) -> Picture:
        return disc(self.places[cell], 0.58 * self.size, stroke=colours.ACCENT, thickness=4)

    def lengths(self, curves: dict[Edge, list[Point]]) -> dict[Edge, Point]:
        """Where to write each edge's length. One with no room left is not written."""
        taken, found = list(self.places.values()), {}
        for edge, points in curves.items():
            if place := clear_place([points[at] for at in (5, 6, 4, 7, 3, 8, 2)], taken, 30):
                found[edge] = place
        return found


def distinct_edges(graph: Graph, first: Cell) -> list[Edge]:
    """Each edge once, whichever way it is walked, with those that leave `first` at the front."""
    found: dict[object, Edge] = {}
    for source in [first, *graph]:
        for edge in graph[source]:
            found.setdefault((frozenset((source, edge.target)), edge.length, edge.doors), edge)
    return list(found.values())


def edge_card(letter: str, length: int, doors: Keys, fill: str = colours.FLOOR) -> Picture:
    """An edge as a line of a list: its key, its length and its doors."""
    size = min(24, 90 / max(1, doors.bit_count()))
    locks = [
        door_symbol(door, (size / 2, 11), size).sized(size, 22)
        for door in letters_of(doors).upper()
    ]
    key = key_symbol(letter, (12, 11), 26).sized(30, 22)
    steps = text(n_steps(length), 16, colours.DARK)
    steps = steps.sized(max(84, steps.width), 22)
    return card(row(key, steps, *locks, gap=0), 220, fill)


def corridor(edge: Edge, size: float) -> Picture:
    """The cells that an edge stands for, lit up."""
    cells = [edge.source, *edge.cells]
    return shade(cells, size, colours.HIGHLIGHT) + trail(cells, size)


def _edge_words(maze: Maze, edge: Edge) -> str:
    ends = {"source": node_name(maze, edge.source), "target": maze[edge.target]}
    words = say("From {source} to {target}: {steps}.", steps=n_steps(edge.length), **ends)
    words += " " + say("Doors: {doors}.", doors=joined(letters_of(edge.doors).upper()))
    if edge.passes:
        words += " " + say("Keys on the way: {keys}.", keys=joined(letters_of(edge.passes)))
    return words


def corridors_scene(maze: Maze, graph: Graph, source: Cell, picked: int = 0) -> Scene:
    """The maze, its graph, and a list of the edges from one node. A pointed edge lights up.

    The spots are "node N", in the graph's order, and "edge N", in that of `distinct_edges`.
    """
    size, ring = cell_size(maze.shape, 330, HEIGHT, largest=64), Ring(maze, graph, HEIGHT)
    every = distinct_edges(graph, source)
    own = len(graph[source])
    edges = every if len(every) <= _FAINT_EDGES else every[: min(own, _FAINT_EDGES)]
    curves = ring.curves(edges)
    labelled = edges if len(edges) <= _LABELLED_EDGES else edges[:own]
    places = ring.lengths({edge: curves[edge] for edge in labelled})
    lit, lines, picks, lengths, cards, tips = [], [], [], [], [], {}
    for number, edge in enumerate(edges):
        spot, points = f"edge {number}", curves[edge]
        colour, thickness = (colours.ACCENT, 3) if number < own else (colours.MUTED, 1.2)
        drawn = line(points, colour, thickness=thickness, dashed=edge.doors != 0)
        lines.append((drawn + line(points, thickness=12).faded(0)).spot(spot))
        picks.append(line(points, colours.ROUTE, thickness=7).when(spot))
        lit.append(corridor(edge, size).when(spot))
        tips[spot] = _edge_words(maze, edge)
        if edge in places:
            lengths.append(pill(edge.length, places[edge], size=15).spot(spot))
            lengths.append(pill(edge.length, places[edge], colours.HIGHLIGHT, 15).when(spot))
        if number < own:
            facts = (maze[edge.target], edge.length, edge.doors)
            pointed = edge_card(*facts, colours.HIGHLIGHT).when(spot)
            cards.append(edge_card(*facts).spot(spot) + pointed)
    nodes = [ring.node(cell).spot(f"node {number}") for number, cell in enumerate(graph)]
    for number, cell in enumerate(graph):
        tips[f"node {number}"] = say(
            "Click to list the edges from {node}.", node=node_name(maze, cell)
        )
    network = overlay([*reversed(lines), *picks, *lengths, *nodes, ring.halo(source)])
    open_cells = sum(len(cells) - cells.count("#") for cells in maze.rows)
    caption = say_n(
        "{n:,} cell becomes {nodes} and {edges}.",
        "{n:,} cells become {nodes} and {edges}.",
        open_cells,
        nodes=say_n("{n:,} node", "{n:,} nodes", len(graph)),
        edges=say_n("{n:,} edge", "{n:,} edges", len(every)),
    )
    if len(edges) < len(every):
        node = node_name(maze, source)
        caption += " " + say("Too many to draw: here are {n} from {node}.", n=len(edges), node=node)
    return Scene(
        row(
            titled(say("the maze"), maze_picture(maze, size, under=overlay(lit))),
            titled(say("its graph"), network.sized(HEIGHT, HEIGHT)),
            titled(say("edges from {node}", node=node_name(maze, source)), card_list(cards, own)),
            gap=20,
        ),
        caption,
        legend=[
            *maze_legend(maze),
            edge_legend(False, say("no door")),
            edge_legend(True, say("through a door")),
        ],
        notes={0: say("Point at an edge to light its corridor. Click a node to list its edges.")},
        tips=tips,
        pointing=f"edge {picked}" if edges else None,
    )


def edge_legend(dashed: bool, meaning: str) -> tuple[Picture, str]:
    sample = line([(2, 10), (32, 10)], colours.ACCENT, thickness=3, dashed=dashed)
    return sample.sized(34, 20), meaning


def key_order(maze: Maze, route: Route) -> str:
    """The keys in the order in which a route picks them up."""
    return "".join(dict.fromkeys(maze[cell] for _, cell in route.moves if cell in maze.keys))


def compare_routes(maze: Maze, routes: dict[str, Route | None], caption: str = "") -> Scene:
    """Named routes through one maze, side by side, opening as the shortest of them finishes."""
    size = cell_size(maze.shape, 820 / len(routes), 280, largest=70)
    lengths = [route.steps for route in routes.values() if route]
    panels = []
    for name, route in routes.items():
        result = n_steps(route.steps) if route else say("no route")
        order = say("order: {keys}", keys=" ".join(key_order(maze, route))) if route else ""
        board = replay(maze, route.moves if route else (), size)
        title = text(f"{say(name)}: {result}", 18, bold=True)
        panels.append(column(title, board, paragraph(order, max(board.width, 220)), gap=6))
    return Scene(
        row(*panels, gap=40),
        caption,
        legend=[*maze_legend(maze), ROUTE_LEGEND],
        steps=max(lengths, default=0),
        step=min(lengths, default=0),
    )


_MOST_NODES = 60
BUDGET = 100_000


@lru_cache(4)
def _compressed(maze: Maze) -> Graph:
    return compress(maze, budget=4 * BUDGET, progress=progress)


def graph_dials(seed: int, most_keys: int = 6) -> tuple[Dial, ...]:
    return dials(size=(9, 5, 21), walls=(9, 0, 10), keys=(4, 2, most_keys), seed=(seed, 0, 50))


@dataclass(frozen=True, kw_only=True)
class GraphFigure(MazeFigure):
    """A maze whose graph is small enough to draw."""

    height = 345

    @property
    def graph(self) -> Graph:
        """The compressed graph of `.maze`."""
        return _compressed(self.maze)

    def made(self, **settings: Any) -> Maze:
        return random_collect(**settings)

    def read(self, source: Any) -> Maze:
        maze = Maze.parse(source)
        if not maze.keys:
            raise InputError(say("this maze has no key to collect; add a small letter"))
        if len(maze.keys) > _MOST_NODES:
            raise InputError(
                say_n(
                    "the picture has room for {n} key; `collect` takes more",
                    "the picture has room for {n} keys; `collect` takes more",
                    _MOST_NODES,
                )
            )
        return maze


@dataclass(frozen=True, kw_only=True)
class Edges(GraphFigure):
    chosen: tuple[Cell, int] | None = None  # a node, and the number of one of its edges

    hears_double_clicks = False

    @property
    def source(self) -> Cell:
        """The node whose edges are listed."""
        return self.chosen[0] if self.chosen else self.maze.starts[0]

    def with_maze(self, maze: Maze) -> Self:
        return self.but(maze=maze, chosen=None)

    def clicked(self, spot: Spot) -> Self:
        kind, number = spot.name.split()
        if kind == "node":
            return self.but(chosen=(list(self.graph)[int(number)], 0))
        edge = distinct_edges(self.graph, self.source)[int(number)]
        return self.but(chosen=(edge.source, self.graph[edge.source].index(edge)))

    def scene(self) -> Scene:
        usual = min(max(len(self.graph[self.source]) - 1, 0), 2)
        picked = self.chosen[1] if self.chosen else usual
        return corridors_scene(self.maze, self.graph, self.source, picked)


class Corridors(Explorer[Edges]):
    """Point at an edge and its corridor lights up. Click a node to list its edges."""

    def __init__(self, maze: Any = None, *, seed: int = 0) -> None:
        super().__init__(Edges(dials=graph_dials(seed)).starting_with(maze))


class ThreeRoutes(GraphFigure):
    def scene(self) -> Scene:
        maze = self.maze
        best = collect(maze, progress=progress)
        one_edge = key_dijkstra(maze, graph=one_edge_graph(maze), budget=BUDGET, progress=progress)
        routes: dict[str, Route | None] = {
            later("nearest"): nearest_first(maze),
            later("one edge"): one_edge.route,
            later("exact"): best,
        }
        caption = say("This maze cannot be solved.")
        if best:
            nearest, single, _ = (bool(it and it.steps == best.steps) for it in routes.values())
            caption = {
                (True, True): say("Here nearest-first is right, and the one-edge graph is right."),
                (True, False): say("Here nearest-first is right, and the one-edge graph is wrong."),
                (False, True): say("Here nearest-first is wrong, and the one-edge graph is right."),
                (False, False): say(
                    "Here nearest-first is wrong, and the one-edge graph is wrong."
                ),
            }[nearest, single]
        return compare_routes(maze, routes, caption)


class Shortcuts(Explorer[ThreeRoutes]):
    """The shortest route beside those of nearest-first and of the one-edge graph."""

    def __init__(self, maze: Any = None, *, seed: int = 0) -> None:
        super().__init__(ThreeRoutes(dials=graph_dials(seed)).starting_with(maze))
