"""Games without a grid's rule: lights on the nodes of a graph, and Merlin's nine buttons."""

import random
from itertools import combinations, count
from math import dist
from typing import Any

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.figures import colours
from teachkit.figures._old.controls import show_on
from teachkit.figures._old.explorer import Explorer
from teachkit.figures._old.saved_work import Puzzle
from teachkit.figures.layout import column, row, titled
from teachkit.figures.lights.boards import (
    LIGHTS_LEGEND,
    PARITY_LEGEND,
    PRESS_LEGEND,
    board_picture,
    matrix_picture,
    parity_mark,
    press_mark,
)
from teachkit.figures.lights.presses import frame_legend, framed, outcome
from teachkit.figures.lights.solutions import verdict
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Point, Spot, box, cell_size, disc, label, line, text, text_width
from teachkit.figures.words import state_in_words
from teachkit.lights import Game
from teachkit.lights._graphs import edges_text, read_edges

HEIGHT = 330
_LONGEST_NAME = 10  # letters drawn


def node_spot(number: int) -> str:
    return f"node {number}"


def graph_picture(
    game: Game,
    lights: Any = 0,
    *,
    presses: Any = None,
    width: float = 520,
    height: float = HEIGHT,
    positions: Any = None,
) -> Picture:
    """Each node is a light, and a spot. Pointing at one rings the lights that it changes."""
    centres, radius = _layout(game, width, height, positions)
    names = _names(game, centres, radius)
    at = dict(zip(game.lights, centres, strict=True))
    parts = [line([at[a], at[b]], colours.MUTED, thickness=3) for a, b in game.edges or ()]
    rings = []
    for number, state in enumerate(game.light_vector(lights).tolist()):
        node = _node(names[number], state, centres[number], radius, game.states)
        changers = map(node_spot, np.flatnonzero(game.matrix[number]).tolist())
        rings.append(node["ring"].when(*changers))
        parts.append(node["light"].spot(node_spot(number)))
    for number, times in enumerate([] if presses is None else game.press_vector(presses)):
        x, y = centres[number]
        if times:
            rings.append(press_mark((x + 0.7 * radius, y - 0.85 * radius), 1.6 * radius, times))
    return overlay([*parts, *rings]).sized(width, height)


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
        f"{' + '.join(map(str, counts))} = {sum(counts)}, twice the {len(inside)} thick edges.",
        legend=[
            (PARITY_LEGEND[0], "marked, with its number of marked neighbours"),
            (thick, "both ends marked"),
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


def _node(name: str, state: int, centre: Point, radius: float, states: int) -> dict[str, Picture]:
    """A rounded box, wide enough for the name, and a ring that fits round it."""
    words = f"{name}: {state}" if states > 2 else name
    size = min(17.0, 0.85 * radius)
    half = max(radius, text_width(words, size, bold=True) / 2 + 6)
    left, top = centre[0] - half, centre[1] - radius
    fill, ink = colours.light_colour(state), colours.DARK if state else colours.WHITE
    light = box(2 * half, 2 * radius, fill, stroke=colours.MUTED, corner=radius).at(left, top)
    ring = box(2 * half + 8, 2 * radius + 8, stroke=colours.PRESS, thickness=4, corner=radius + 4)
    return {
        "light": light + label(words, centre, size, ink, bold=True),
        "ring": ring.at(left - 4, top - 4),
    }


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


def merlin_picture(game: Game, lights: Any, target: Any, presses: Any = None) -> Picture:
    """Nine lights as a 3×3 grid named "board", beside the target."""
    size = 104
    marks = None if presses is None else np.reshape(presses, (3, 3))
    board = board_picture(np.reshape(lights, (3, 3)), size, presses=marks, name="board")
    for number in range(9):
        changed = np.argwhere(game.matrix[:, number].reshape(3, 3)).tolist()
        board += framed(changed, size).when(Spot("board", divmod(number, 3)))
    return row(board, titled("target", board_picture(np.reshape(target, (3, 3)), 40)), gap=28)


def wiring_picture(game: Game, spots: list[Any]) -> Picture:
    """The matrix and its rank. Pointing at a button's spot frames its column."""
    size = cell_size(game.matrix.shape, 260, 260, largest=30)
    matrix = matrix_picture(game.matrix, size)
    frame = box(size, matrix.height, stroke=colours.PRESS, thickness=3)
    matrix += overlay(frame.at(n * size, 0).when(spot) for n, spot in enumerate(spots))
    facts = text(f"rank {game.rank}, nullity {game.nullity}", 18, bold=True)
    return column(text("A: a column for each button"), matrix, facts, gap=6, align="middle")


RING_LEGEND = (disc((9, 9), 8, stroke=colours.PRESS, thickness=3), "would change")


_MOST_NODES = 40


class _FlatPlay(Explorer):
    """Play a game whose boards are flat vectors. A subclass says where its buttons are drawn."""

    would_change = frame_legend("would change")
    remembers: tuple[str, ...] = ("game", "board", "target")

    def __init__(self, game: Game, board: Any, target: Any) -> None:
        super().__init__()
        self.game, self.board, self.target = game, game.board(board), game.board(target)
        self._seeds = count(1)

    def play_controls(self) -> None:
        self._editing = self.switch("edit lights")
        self._showing = self.switch("show a solution")
        self.button("Scramble", self.scramble)
        self.button("Undo", self.undo)

    def spots(self) -> list[Any]:
        """The spot of each button, in the order of the matrix."""
        raise NotImplementedError

    def lights_picture(self, presses: np.ndarray | None) -> Picture:
        raise NotImplementedError

    def scramble(self) -> None:
        self._set(self.game.scramble(next(self._seeds), target=self.target))

    def puzzle_data(self) -> Puzzle:
        return {"board": self.board.tolist(), "target": self.target.tolist()}

    def load_puzzle_data(self, data: Puzzle) -> None:
        self.board, self.target = self.game.board(data["board"]), self.game.board(data["target"])

    def clicked(self, spot: Spot) -> None:
        number = [str(each) for each in self.spots()].index(str(spot))
        if self._editing.value:
            self._set((self.board + (np.arange(len(self.board)) == number)) % self.game.states)
        else:
            self._set(self.game.press(self.board, self.game.buttons[number]))

    def scene(self) -> Scene:
        answer = self.game.solve(self.board, self.target)
        presses = answer.best if answer.best_is_known else answer.solution
        caption = outcome(self.game, self.board, self.target).capitalize() + "."
        if not answer.solvable:
            caption += " No presses solve this board."
        elif not np.array_equal(self.board, self.target):
            caption += " " + verdict(self.game, answer)
        lights = self.lights_picture(presses if self._showing.value else None)
        states = self.game.states
        click = "change it alone" if self._editing.value else "press it"
        return Scene(
            row(lights, wiring_picture(self.game, self.spots()), gap=40),
            caption,
            legend=[*LIGHTS_LEGEND, self.would_change, PRESS_LEGEND],
            notes={0: f"Point at a light to see its column of A. Click to {click}."},
            tips={
                spot: f"Light {light} is {state_in_words(state, states)}. Click to {click}."
                for spot, light, state in zip(
                    self.spots(), self.game.lights, self.board.tolist(), strict=True
                )
            },
        )

    def _set(self, board: np.ndarray) -> None:
        with self._undo_step():
            self.board = board


class Merlin(_FlatPlay):
    """Merlin's Magic Square: light every cell but the centre.

    >>> Merlin("001/011/111")
    <picture: 4 lights still wrong. Exactly 1 solution. It takes 1 press.>
    """

    def __init__(self, board: Any = "100/000/010", *, target: Any = "111/101/111") -> None:
        super().__init__(Game.merlin(), board, target)
        self.play_controls()
        self.text_box("Board as text", lambda: self.game.text(self.board), self.load)
        self.start(HEIGHT + 8)

    def load(self, text: str) -> None:
        self._set(self.game.board(text))

    def spots(self) -> list[Any]:
        return [Spot("board", divmod(number, 3)) for number in range(9)]

    def lights_picture(self, presses: np.ndarray | None) -> Picture:
        return merlin_picture(self.game, self.board, self.target, presses)


class GraphPlay(_FlatPlay):
    """Lights Out on a graph, given as `Game.graph` takes it. The sliders make random graphs.

    `positions` puts each node at its (x, y), with y upwards and in any units.

    >>> GraphPlay([("a", "b"), ("b", "c")])
    <picture: 3 lights still on. Exactly 1 solution. It takes 1 press.>
    """

    would_change = RING_LEGEND

    remembers = ("_positions",)

    def __init__(
        self, edges: Any = None, *, board: Any = 1, states: int = 2, positions: Any = None
    ) -> None:
        game = _random_graph(8, 2, states) if edges is None else Game.graph(edges, states=states)
        super().__init__(_drawable(game), board, 0)
        self._positions = _in_order(positions, game)
        self._nodes = self.slider("nodes", 3, 3, 16, then=self._slid)
        self._extra = self.slider("extra edges", 0, 0, 8, then=self._slid)
        self._follow_graph()
        self.play_controls()
        self.text_box(
            "Edges as text", lambda: edges_text(self.game.lights, self.game.edges or ()), self.load
        )
        self.start(HEIGHT + 8)

    def load(self, text: str) -> None:
        """Take a graph with an edge on each line, as two names and a comma. "a," is a lone node."""
        self._set_graph(Game.graph(read_edges(text), states=self.game.states))

    def puzzle_data(self) -> Puzzle:
        game = self.game
        return super().puzzle_data() | {
            "nodes": [str(node) for node in game.lights],
            "edges": [[game.lights.index(node) for node in edge] for edge in game.edges or ()],
            "states": game.states,
            "positions": self._positions,
        }

    def load_puzzle_data(self, data: Puzzle) -> None:
        nodes = [str(node) for node in data["nodes"]]
        edges = [(nodes[one], nodes[other]) for one, other in data["edges"]]
        self._set_graph(Game.graph(edges, nodes=nodes, states=data["states"]))
        if data["positions"]:
            self._positions = _in_order(dict(zip(nodes, data["positions"], strict=True)), self.game)
        super().load_puzzle_data(data)

    def spots(self) -> list[Any]:
        return [node_spot(number) for number in range(len(self.game.lights))]

    def lights_picture(self, presses: np.ndarray | None) -> Picture:
        return graph_picture(
            self.game, self.board, presses=presses, width=580, positions=self._positions
        )

    def _set_graph(self, game: Game) -> None:
        with self._undo_step():
            self.game, self.board, self.target = _drawable(game), game.board(1), game.board(0)
            self._positions = None
            self._follow_graph()

    def _follow_graph(self) -> None:
        """Make the sliders say what the graph has: a small one has no room for many edges."""
        nodes = len(self.game.lights)
        show_on(self._nodes, nodes)
        show_on(self._extra, max(len(self.game.edges or ()) - nodes + 1, 0))

    def _slid(self) -> None:
        self._set_graph(_random_graph(self._nodes.value, self._extra.value, self.game.states))


def _in_order(positions: Any, game: Game) -> list[list[float]] | None:
    if positions is None:
        return None
    try:
        places = np.array([positions[node] for node in game.lights], dtype=float)
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(f"positions must give each node its (x, y): {error!r}") from None
    if places.shape[1:] != (2,) or not np.isfinite(places).all():
        raise InputError("positions must give each node two finite numbers, (x, y)")
    return places.tolist()


def _drawable(game: Game) -> Game:
    if len(game.lights) > _MOST_NODES:
        raise TooLarge(
            f"this picture shows up to {_MOST_NODES} nodes, not {len(game.lights):,}; "
            "Game.graph(edges).solve(1) takes more"
        )
    return game


def _random_graph(nodes: int, extra: int, states: int) -> Game:
    """A random tree, and then more edges. Raising `extra` keeps the edges that were there."""
    chance = random.Random(nodes)
    tree = [(chance.randrange(max(0, node - 3), node), node) for node in range(1, nodes)]
    near = [(a, b) for a, b in combinations(range(nodes), 2) if b - a <= 4 and (a, b) not in tree]
    chance.shuffle(near)
    return Game.graph(tree + near[:extra], nodes=nodes, states=states)
