"""Small random inputs for the exercises, from a `random.Random`."""

from itertools import permutations
from random import Random
from typing import Any

import numpy as np

from teachkit.lights import Game
from teachkit.maze import Cell, Maze


def shape(dice: Random, least: int = 1, most: int = 5) -> tuple[int, int]:
    return dice.randint(least, most), dice.randint(least, most)


def bits(dice: Random, *sides: int) -> np.ndarray:
    return np.array(dice.choices([0, 1], k=int(np.prod(sides)))).reshape(sides)


def maze(dice: Random, marks: str, walls: float = 0.25) -> Maze:
    """The marks and some walls, anywhere. It may have no route."""
    rows, columns = dice.randint(3, 5), dice.randint(3, 6)
    cells = [*marks, *dice.choices(".#", [1 - walls, walls], k=rows * columns - len(marks))]
    dice.shuffle(cells)
    return Maze(tuple("".join(cells[at : at + columns]) for at in range(0, len(cells), columns)))


def grid_and_cell(dice: Random) -> tuple[list[str], Cell]:
    grid = maze(dice, "ST")
    return list(grid.rows), grid.starts[0]


def roads(dice: Random) -> tuple[dict[str, dict[str, int]], str, str]:
    """No two paths cost the same. The goal is any other node."""
    nodes = dice.sample("ABCDEFGH", dice.randint(5, 8))
    pairs = [pair for pair in permutations(nodes, 2) if pair[0] < pair[1]]
    while True:
        graph: dict[str, dict[str, int]] = {node: {} for node in sorted(nodes)}
        for one, other in dice.sample(pairs, len(nodes) + dice.randint(1, 4)):
            graph[one][other] = graph[other][one] = dice.choice(
                [dice.randint(1, 9), dice.randint(1, 60)]
            )
        walks, costs = [(0, [nodes[0]])], set()
        for cost, path in walks:
            costs.add((cost, path[-1]))
            walks += [
                (cost + n, [*path, it]) for it, n in graph[path[-1]].items() if it not in path
            ]
        if len(costs) == len(walks):
            return graph, nodes[0], nodes[1]


def matrix(dice: Random) -> np.ndarray:
    return bits(dice, *shape(dice, 1, 6))


def system(dice: Random) -> tuple[np.ndarray, np.ndarray]:
    """A and b. Half of them are made to have a solution."""
    A = matrix(dice)
    return A, A @ bits(dice, A.shape[1]) % 2 if dice.random() < 0.5 else bits(dice, len(A))


def board(dice: Random) -> np.ndarray:
    sides = shape(dice, 2, 6)
    return (
        bits(dice, *sides)
        if dice.random() < 0.5
        else Game.grid(*sides).scramble(dice.getrandbits(30))
    )


def press(dice: Random) -> tuple[list[int], int, int]:
    rows, columns = shape(dice)
    return bits(dice, rows * columns).tolist(), columns, dice.randrange(rows * columns)


def rule(dice: Random) -> tuple[int, int, list[Cell]]:
    offsets = [(down, right) for down in range(-2, 3) for right in range(-2, 3) if down or right]
    return *shape(dice, 1, 4), dice.sample(offsets, dice.randint(1, 4))


def wiring(dice: Random) -> tuple[list[list[int]], list[int], list[int]]:
    A, b = system(dice)
    lights = bits(dice, len(A))
    return (
        [np.flatnonzero(column).tolist() for column in A.T],
        lights.tolist(),
        (lights ^ b).tolist(),
    )


def errand(dice: Random) -> tuple[Cell, list[Cell]]:
    cells: list[Any] = [divmod(number, 7) for number in dice.sample(range(49), dice.randint(4, 6))]
    return cells[0], cells[1:]


def town(dice: Random) -> str:
    game = Game.grid(*dice.choice([(2, 3), (3, 2), (1, 5), (2, 5), (1, 8), (3, 3)]))
    return game.text(game.scramble(dice.getrandbits(30))).replace("\n", "/")
