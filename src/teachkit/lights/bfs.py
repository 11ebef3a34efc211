"""Lights Out as a maze of boards, solved by breadth-first search. Only tiny games fit."""

from dataclasses import dataclass
from typing import Any

from teachkit.lights._fast.boards import Board, Path, board_layers
from teachkit.lights._limits import BOARD_BUDGET
from teachkit.lights.game import Game

__all__ = ["Board", "board_layers", "layer_counts", "search_boards"]


def layer_counts(game: Game, lights: Any = 0, *, budget: int = BOARD_BUDGET) -> list[int]:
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


def search_boards(
    game: Game, lights: Any, target: Any = 0, *, budget: int = BOARD_BUDGET
) -> Search:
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
