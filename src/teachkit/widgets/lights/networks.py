"""Games to play that have no stencil: any graph, and Merlin's Magic Square."""

import csv
import io
import random
from itertools import combinations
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
from teachkit.errors import InputError, TooLarge
from teachkit.lights import Game
from teachkit.widgets.explorer import Explorer

_MOST_NODES = 40


class _FlatPlay(Explorer):
    """Play a game whose boards are flat vectors. A subclass says where its buttons are drawn."""

    would_change = frame_legend("would change")

    def __init__(self, game: Game, board: Any, target: Any) -> None:
        super().__init__()
        self.game, self.board, self.target = game, game.board(board), game.board(target)
        self._history: list[tuple[Game, np.ndarray, np.ndarray]] = []
        self._seed = 0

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
        self._seed += 1
        self._set(self.game.scramble(self._seed, target=self.target))

    def undo(self) -> None:
        if self._history:
            self.game, self.board, self.target = self._history.pop()

    def clicked(self, spot: Spot) -> None:
        number = [str(each) for each in self.spots()].index(str(spot))
        if self._editing.value:
            self._set((self.board + (np.arange(len(self.board)) == number)) % self.game.states)
        else:
            self._set(self.game.press(self.board, self.game.buttons[number]))

    def typed(self, key: str, spot: Spot | None) -> None:
        if key in ("Undo", "Backspace", "u"):
            self.undo()

    def scene(self) -> Scene:
        answer = self.game.solve(self.board, self.target)
        presses = answer.best if answer.best_is_known else answer.solution
        caption = outcome(self.game, self.board, self.target).capitalize() + "."
        if not answer.solvable:
            caption += " No presses solve this board."
        elif not np.array_equal(self.board, self.target):
            caption += " " + verdict(self.game, answer)
        lights = self.lights_picture(presses if self._showing.value else None)
        click = "change it alone" if self._editing.value else "press it"
        return Scene(
            row(lights, wiring_picture(self.game, self.spots()), gap=40),
            caption,
            legend=[*LIGHTS_LEGEND, self.would_change, PRESS_LEGEND],
            notes={0: f"Point at a light to see its column of A. Click to {click}."},
        )

    def _set(self, board: np.ndarray) -> None:
        self._history.append((self.game, self.board, self.target))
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

    >>> GraphPlay([("a", "b"), ("b", "c")])
    <picture: 3 lights still on. Exactly 1 solution. It takes 1 press.>
    """

    would_change = RING_LEGEND

    def __init__(self, edges: Any = None, *, board: Any = 1, states: int = 2) -> None:
        game = _random_graph(8, 2, states) if edges is None else Game.graph(edges, states=states)
        super().__init__(_drawable(game), board, 0)
        self._nodes = self.slider("nodes", 3, 3, 16, then=self._slid)
        self._extra = self.slider("extra edges", 0, 0, 8, then=self._slid)
        self._follow_graph()
        self.play_controls()
        self.text_box("Edges as text", self._edges_text, self.load)
        self.start(HEIGHT + 8)

    def load(self, text: str) -> None:
        """Take a graph with an edge on each line, as two names and a comma. "a," is a lone node."""
        neighbours: dict[str, list[str]] = {}
        for number, line in enumerate(text.lstrip("\ufeff").splitlines(), 1):
            try:
                names = [name.strip() for name in next(csv.reader([line], skipinitialspace=True))]
            except csv.Error as error:
                raise InputError(f"line {number}: {error}") from None
            if not any(names):
                continue
            if len(names) != 2 or not names[0]:
                raise InputError(f"line {number}: expected two names and a comma, as in Ada, Bo")
            neighbours.setdefault(names[0], []).extend(filter(None, names[1:]))
        self._set_graph(Game.graph(neighbours, states=self.game.states))
        self._follow_graph()

    def undo(self) -> None:
        game = self.game
        super().undo()
        if self.game is not game:
            self._follow_graph()

    def spots(self) -> list[Any]:
        return [node_spot(number) for number in range(len(self.game.lights))]

    def lights_picture(self, presses: np.ndarray | None) -> Picture:
        return graph_picture(self.game, self.board, presses=presses, width=580)

    def _set_graph(self, game: Game) -> None:
        self._set(_drawable(game).board(1))
        self.game, self.target = game, game.board(0)

    def _follow_graph(self) -> None:
        """Move the sliders to match a graph that they did not make."""
        nodes = len(self.game.lights)
        extra = max(len(self.game.edges or ()) - nodes + 1, 0)
        for slider, value in (self._nodes, nodes), (self._extra, extra):
            slider.min, slider.max = min(slider.min, value), max(slider.max, value)
            slider.value = value

    def _slid(self) -> None:
        self._set_graph(_random_graph(self._nodes.value, self._extra.value, self.game.states))

    def _edges_text(self) -> str:
        edges = self.game.edges or ()
        joined = {node for edge in edges for node in edge}
        lone = [(node, "") for node in self.game.lights if node not in joined]
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([*edges, *lone])
        return text.getvalue()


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
