"""Breadth-first search over boards that hands on each layer before it starts on the next."""

from collections.abc import Iterator
from typing import Any

from teachkit.errors import TooLarge
from teachkit.language import later, say
from teachkit.lights._limits import BOARD_BUDGET
from teachkit.lights.game import Game
from teachkit.search._budget import Budget

Board = tuple[int, ...]  # the state of each light, in reading order
Path = tuple[Any, ...]  # the buttons pressed, in order

MAX_LIGHTS = 100


def board_layers(
    game: Game, lights: Any = 0, *, budget: int = BOARD_BUDGET
) -> Iterator[dict[Board, Path]]:
    """Yield the boards 0, 1, 2, ... presses away, each with a shortest path to it."""
    moves = _moves(game)
    start = tuple(game.light_vector(lights).tolist())
    visited, allowance = {start}, Budget(budget, hint=later("use game.solve"))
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
            allowance.spend(len(visited) - allowance.spent)
        layer = next_layer


def _moves(game: Game) -> dict[Any, list[tuple[int, int]]]:
    """For each button, the lights that it changes and by how much."""
    if max(game.is_light.sum(), game.is_button.sum()) > MAX_LIGHTS:
        cause = "a search takes at most {limit} lights and buttons; use game.solve"
        raise TooLarge(say(cause, limit=MAX_LIGHTS))
    moves = {}
    for button, column in zip(game.buttons, game.matrix.T.tolist(), strict=True):
        moves[button] = [(light, amount) for light, amount in enumerate(column) if amount]
    return moves


def _pressed(board: Board, changes: list[tuple[int, int]], states: int) -> Board:
    lights = list(board)
    for light, amount in changes:
        lights[light] = (lights[light] + amount) % states
    return tuple(lights)
