"""Games to play that have no stencil: any graph, and Merlin's Magic Square."""

import random
from itertools import combinations, count
from typing import Any

import numpy as np

from teachkit.draw import Picture, Scene, Spot, row
from teachkit.draw.lights.boards import LIGHTS_LEGEND, PRESS_LEGEND
from teachkit.draw.lights.networks import (
    HEIGHT,
    RING_LEGEND,
    graph_picture,
    merlin_picture,
    node_spot,
    wiring_picture,
)
from teachkit.draw.lights.presses import frame_legend, outcome
from teachkit.draw.lights.solutions import verdict
from teachkit.draw.words import state_in_words
from teachkit.errors import InputError, TooLarge
from teachkit.lights import Game
from teachkit.lights.graphs import edges_text, read_edges
from teachkit.widgets.controls import show_on
from teachkit.widgets.explorer import Explorer
from teachkit.widgets.saved_work import Puzzle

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
