"""Lights Out as a maze of boards, solved by breadth-first search. Only tiny games fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from teachkit.errors import TooLarge
from teachkit.lights.game import Game
from teachkit.search import check_budget

Board = tuple[int, ...]  # the state of each light, in reading order
Path = tuple[Any, ...]  # the buttons pressed, in order

BUDGET = 200_000  # boards
MAX_LIGHTS = 100


def board_layers(
    game: Game, lights: Any = 0, *, budget: int = BUDGET
) -> Iterator[dict[Board, Path]]:
    """Yield the boards 0, 1, 2, ... presses away, each with a shortest path to it."""
    moves = _moves(game)
    start = tuple(game.light_vector(lights).tolist())
    visited = {start}
    layer: dict[Board, Path] = {start: ()}
    while layer:
        yield layer
        next_layer = {}
        for board, path in layer.items():
            for button, changes in moves.items():
                after = _pressed(board, changes, game.states)
                if after not in visited:
                    visited.add(after)
                    next_layer[after] = (*path, button)
            check_budget(len(visited), budget, "use game.solve")
        layer = next_layer


def layer_counts(game: Game, lights: Any = 0, *, budget: int = BUDGET) -> list[int]:
    """How many boards lie 0, 1, 2, ... presses away.

    >>> layer_counts(Game.grid(3, 3))
    [1, 9, 36, 84, 126, 126, 84, 36, 9, 1]
    """
    return [len(layer) for layer in board_layers(game, lights, budget=budget)]


@dataclass(frozen=True)
class Search:
    """A shortest list of buttons (None if there is none), and the size of each layer met."""

    path: Path | None
    layers: tuple[int, ...]

    @property
    def visited(self) -> int:
        return sum(self.layers)


def search_boards(game: Game, lights: Any, target: Any = 0, *, budget: int = BUDGET) -> Search:
    """Spread out from `lights`, a layer at a time, until a layer holds `target`.

    >>> search_boards(Game.grid(3, 3), "110/101/011")
    Search(path=((0, 0), (2, 2)), layers=(1, 9, 36))
    """
    goal = tuple(game.light_vector(target).tolist())
    sizes = []
    for layer in board_layers(game, lights, budget=budget):
        sizes.append(len(layer))
        if goal in layer:
            return Search(layer[goal], tuple(sizes))
    return Search(None, tuple(sizes))


def _moves(game: Game) -> dict[Any, list[tuple[int, int]]]:
    """For each button, the lights that it changes and by how much."""
    if max(game.is_light.sum(), game.is_button.sum()) > MAX_LIGHTS:
        raise TooLarge(f"a search takes at most {MAX_LIGHTS} lights and buttons; use game.solve")
    moves = {}
    for button, column in zip(game.buttons, game.matrix.T.tolist(), strict=True):
        moves[button] = [(light, amount) for light, amount in enumerate(column) if amount]
    return moves


def _pressed(board: Board, changes: list[tuple[int, int]], states: int) -> Board:
    lights = list(board)
    for light, amount in changes:
        lights[light] = (lights[light] + amount) % states
    return tuple(lights)
