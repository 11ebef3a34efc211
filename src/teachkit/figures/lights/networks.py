"""Lights on the nodes of a graph."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, compress
from math import dist
from typing import Any, Self

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.figures import colours
from teachkit.figures.controls import Control, Slider, TextBox
from teachkit.figures.explorer import Explorer
from teachkit.figures.lights.boards import PARITY_LEGEND, parity_mark, press_mark
from teachkit.figures.lights.flat_figure import HEIGHT, FlatFigure
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Point, box, disc, label, line, text_width
from teachkit.language import later, say, say_n
from teachkit.lights import Game
from teachkit.lights._graphs import edges_text, read_edges

_MOST_NODES = 40
_LONGEST_NAME = 10  # letters drawn


def handshake_scene(game: Game, pattern: Any) -> Scene:
    """A parity pattern on a graph. Each marked node shows how many marked neighbours it has."""
    centres, radius = _layout(game, 640, 280)
    at = dict(zip(game.lights, centres, strict=True))
    marked = {game.lights[number] for number in np.flatnonzero(game.light_vector(pattern))}
    inside = [edge for edge in game.edges or () if marked.issuperset(edge)]
    parts = [line([at[a], at[b]], colours.MUTED, thickness=2) for a, b in game.edges or ()]
    parts += [line([at[a], at[b]], colours.PARITY, thickness=8) for a, b in inside]
    counts = []
    for node, centre in at.items():
        if node in marked:
            counts.append(sum(node in edge for edge in inside))
            parts.append(parity_mark(centre, 4 * radius))
            parts.append(label(counts[-1], centre, radius, colours.DARK, bold=True))
        else:
            parts.append(disc(centre, radius / 2, colours.UNLIT, stroke=colours.MUTED))
    thick = line([(2, 9), (22, 9)], colours.PARITY, thickness=6).sized(24, 18)
    return Scene(
        overlay(parts).sized(640, 280),
        say_n(
            "{terms} = {total}, twice the {n} thick edge.",
            "{terms} = {total}, twice the {n} thick edges.",
            len(inside),
            terms=" + ".join(map(str, counts)),
            total=sum(counts),
        ),
        legend=[
            (PARITY_LEGEND[0], later("marked, with its number of marked neighbours")),
            (thick, later("both ends marked")),
        ],
    )


def _layout(
    game: Game, width: float, height: float, positions: Any = None
) -> tuple[list[Point], float]:
    """The centre of each node, and a radius that leaves room between them."""
    radius = min(24.0, 0.2 * (width * height / len(game.lights)) ** 0.5)
    margin = radius + 10
    room = np.array([width - 2 * margin - 60, height - 2 * margin])
    if positions is None:
        places = _apart(_spread(game) * room, room, 2 * radius + 4)
    else:
        points = np.array(positions) * (1, -1)
        points -= (points.max(axis=0) + points.min(axis=0)) / 2
        places = room / 2 + points / max((np.ptp(points, axis=0) / room).max(), 1e-12)
    places += (margin + 30, margin)
    centres = [(x, y) for x, y in places.tolist()]
    nearest = min((dist(a, b) for a, b in combinations(centres, 2)), default=width)
    return centres, min(radius, max(10, 0.45 * nearest))


def _apart(places: np.ndarray, room: np.ndarray, gap: float) -> np.ndarray:
    """Push crowded nodes away from each other."""
    places = places + np.random.default_rng(0).uniform(0, 1e-3, places.shape)  # no two are equal
    for _ in range(200):
        away = places[:, None] - places
        far = np.maximum(np.linalg.norm(away, axis=2, keepdims=True), 1e-9)
        places = np.clip(places + (away / far * np.maximum(gap - far, 0)).sum(axis=1) / 3, 0, room)
    return np.round(places, 1)


def _names(game: Game, centres: list[Point], radius: float) -> list[str]:
    """Each name, cut to the room between its node and the next one at that height."""
    names = []
    for node, (x, y) in zip(game.lights, centres, strict=True):
        gaps = [abs(x - a) for a, b in centres if (a, b) != (x, y) and abs(y - b) < 2 * radius]
        room, name = min(gaps, default=999) - 12, str(node)
        cuts = [name[:end] + "…" for end in range(min(len(name), _LONGEST_NAME) - 1, 0, -1)]
        options = [name] * (len(name) <= _LONGEST_NAME) + cuts
        size = min(17.0, 0.85 * radius)
        fits = (it for it in options if len(name) < 3 or text_width(it, size, bold=True) <= room)
        names.append(next(fits, options[-1]))
    return names


def _node(words: str, state: int, centre: Point, radius: float) -> tuple[Picture, Picture]:
    """A rounded box, wide enough for the words, and a ring that fits round it."""
    size = min(17.0, 0.85 * radius)
    half = max(radius, text_width(words, size, bold=True) / 2 + 6)
    left, top = centre[0] - half, centre[1] - radius
    fill, ink = colours.light_colour(state), colours.DARK if state else colours.WHITE
    light = box(2 * half, 2 * radius, fill, stroke=colours.MUTED, corner=radius).at(left, top)
    ring = box(2 * half + 8, 2 * radius + 8, stroke=colours.PRESS, thickness=4, corner=radius + 4)
    return light + label(words, centre, size, ink, bold=True), ring.at(left - 4, top - 4)


def _spread(game: Game) -> np.ndarray:
    """A place in the unit square for each node, so that distance follows the number of edges."""
    count = len(game.lights)
    hops = np.where(game.matrix, 1.0, np.inf)
    for via in range(count):
        hops = np.minimum(hops, hops[:, [via]] + hops[[via], :])
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() + 1
    weights = (1 - np.eye(count)) / hops**2
    places = np.exp(2j * np.pi * np.arange(count) / count)  # complex numbers, round a circle
    for _ in range(150 * (count > 1)):  # each node moves to where the others would have it
        apart = places[:, None] - places
        wished = places + hops * apart / np.maximum(np.abs(apart), 1e-9)
        places = (places + (weights * wished).sum(axis=1) / weights.sum(axis=1)) / 2
    places -= places.mean()
    places *= np.exp(-0.5j * np.angle(np.round((places**2).sum(), 6)))  # the long way lies level
    points = np.column_stack([places.real, places.imag])
    extent = np.maximum(np.ptp(points, axis=0), 1)
    return np.round(0.5 + (points - (points.max(axis=0) + points.min(axis=0)) / 2) / extent, 3)


@dataclass(frozen=True, kw_only=True)
class LitGraph(FlatFigure):
    nodes: tuple[Any, ...] = ()  # in the order of the matrix
    edges: tuple[tuple[int, int], ...] = ()  # between places in `nodes`
    states: int = 2
    positions: tuple[tuple[float, float], ...] | None = None

    would_change = (disc((9, 9), 8, stroke=colours.PRESS, thickness=3), later("would change"))

    @property
    def game(self) -> Game:
        return _game(self.nodes, self.edges, self.states)

    def check(self) -> None:
        _check_size(len(self.nodes))

    def controls(self) -> Iterator[Control]:
        """The sliders say what the graph has: a small one has no room for many edges."""
        nodes = len(self.nodes)
        extra = max(len(self.edges) - nodes + 1, 0)
        yield Slider(
            later("nodes"), nodes, min(3, nodes), max(16, nodes), lambda it: self.made(it, extra)
        )
        yield Slider(later("extra edges"), extra, 0, max(8, extra), lambda it: self.made(nodes, it))
        yield from super().controls()
        yield TextBox(
            later("Edges as text"), edges_text(self.nodes, self.game.edges or ()), self.loaded
        )

    def on(self, game: Game) -> Self:
        """With this graph, all lit."""
        _check_size(len(game.lights))
        place = game.lights.index
        edges = tuple((place(one), place(other)) for one, other in game.edges or ())
        nodes = tuple(map(_storable, game.lights))
        moved = self.but(nodes=nodes, edges=edges, states=game.states, positions=None)
        return moved.changed(1, target=0)

    def made(self, nodes: int, extra: int) -> Self:
        return self.on(_random_graph(nodes, extra, self.states))

    def loaded(self, text: str) -> Self:
        """With the graph of this text. Nodes that were here before keep their order in A."""
        neighbours = read_edges(text)
        names = list(Game.graph(neighbours).lights)
        before = {str(node): place for place, node in enumerate(self.nodes)}
        if all(name.isdecimal() for name in names):
            names.sort(key=lambda name: (len(name), name))
        names.sort(key=lambda name: before.get(name, len(before)))
        moved = self.on(Game.graph(neighbours, nodes=names, states=self.states))
        if names != list(map(str, self.nodes)):
            return moved
        return self.but(edges=moved.edges)

    def spots(self) -> list[Any]:
        return [f"node {number}" for number in range(len(self.nodes))]

    def lights_picture(self, presses: np.ndarray | None) -> Picture:
        """Each node is a light, and a spot. Pointing at one rings the lights that it changes."""
        game, spots = self.game, self.spots()
        centres, radius = _layout(game, 580, HEIGHT, self.positions)
        parts = [line([centres[a], centres[b]], colours.MUTED, thickness=3) for a, b in self.edges]
        marks = []
        for at, name in enumerate(_names(game, centres, radius)):
            state = self.lights[at]
            words = f"{name}: {state}" if self.states > 2 else name
            light, ring = _node(words, state, centres[at], radius)
            parts.append(light.spot(spots[at]))
            marks.append(ring.when(*compress(spots, game.matrix[at])))
        for (x, y), times in zip(centres, [] if presses is None else presses, strict=False):
            if times:
                marks.append(press_mark((x + 0.7 * radius, y - 0.85 * radius), 1.6 * radius, times))
        return overlay([*parts, *marks]).sized(580, HEIGHT)


class GraphPlay(Explorer[LitGraph]):
    """Lights Out on a graph, given as `Game.graph` takes it. The sliders make random graphs.

    `positions` puts each node at its (x, y), with y upwards and in any units.

    >>> GraphPlay([("a", "b"), ("b", "c")])
    <picture: 3 lights still on. Exactly 1 solution. It takes 1 press.>
    """

    def __init__(
        self, edges: Any = None, *, board: Any = 1, states: int = 2, positions: Any = None
    ) -> None:
        game = _random_graph(8, 2, states) if edges is None else Game.graph(edges, states=states)
        first = LitGraph().on(game).changed(game.board(board))
        super().__init__(first.but(positions=_in_order(positions, game)))


@lru_cache(4)
def _game(nodes: tuple[Any, ...], edges: tuple[tuple[int, int], ...], states: int) -> Game:
    return Game.graph([(nodes[a], nodes[b]) for a, b in edges], nodes=nodes, states=states)


def _storable(node: Any) -> Any:
    """A node's label, or its name if a link could not hold it."""
    if isinstance(node, tuple):
        return tuple(map(_storable, node))
    return node if isinstance(node, int | str) else str(node)


def _in_order(positions: Any, game: Game) -> tuple[tuple[float, float], ...] | None:
    if positions is None:
        return None
    try:
        places = np.array([positions[node] for node in game.lights], dtype=float)
    except (LookupError, TypeError, ValueError) as error:
        words = "positions must give each node its (x, y): {error!r}"
        raise InputError(say(words, error=error)) from None
    if places.shape[1:] != (2,) or not np.isfinite(places).all():
        raise InputError(say("positions must give each node two finite numbers, (x, y)"))
    return tuple(map(tuple, places.tolist()))


def _check_size(nodes: int) -> None:
    if nodes > _MOST_NODES:
        raise TooLarge(
            say_n(
                "this picture shows up to {n} node, not {nodes:,}; "
                "Game.graph(edges).solve(1) takes more",
                "this picture shows up to {n} nodes, not {nodes:,}; "
                "Game.graph(edges).solve(1) takes more",
                _MOST_NODES,
                nodes=nodes,
            )
        )


def _random_graph(nodes: int, extra: int, states: int) -> Game:
    """A random tree, and then more edges. Raising `extra` keeps the edges that were there."""
    chance = random.Random(nodes)
    tree = [(chance.randrange(max(0, node - 3), node), node) for node in range(1, nodes)]
    near = [(a, b) for a, b in combinations(range(nodes), 2) if b - a <= 4 and (a, b) not in tree]
    chance.shuffle(near)
    return Game.graph(tree + near[:extra], nodes=nodes, states=states)
