"""The digging that the generators share: corridors first, then loops."""

import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import TypeVar

from teachkit.maze.model import Cell, Maze

Item = TypeVar("Item")
Tree = dict[Cell, Cell | None]  # each floor cell's parent; a parent comes before its children

BRANCHING = 0.1  # how often digging jumps to an older cell, which makes a side passage


class Dice:
    """Choices built on `random()` alone, the one method that Python keeps the same for ever."""

    def __init__(self, seed: int | str) -> None:
        self.roll = random.Random(str(seed)).random

    def below(self, limit: int) -> int:
        return int(self.roll() * limit)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.roll())


def around(cell: Cell) -> list[Cell]:
    """The four cells next to this one, on the grid or not."""
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def _lanes(span: range) -> list[int]:
    """Every second row or column. An even span gets one wall of double thickness."""
    lanes = list(span[::2])
    if len(span) == 2:
        return list(span)
    lanes[-1] = span[-1]
    return lanes


def dig(rows: range, columns: range, start: Cell, dice: Dice) -> Tree:
    """Corridors without loops that fill a rectangle, from the junction nearest to `start`."""
    down, across = _lanes(rows), _lanes(columns)
    i = min(range(len(down)), key=lambda i: abs(down[i] - start[0]))
    j = min(range(len(across)), key=lambda j: abs(across[j] - start[1]))
    tree: Tree = {(down[i], across[j]): None}
    undug = set(product(range(len(down)), range(len(across)))) - {(i, j)}
    active = [(i, j)]
    narrow = 2 in (len(rows), len(columns))  # no space for a wall, so corridors could touch
    while active:
        if dice.roll() < BRANCHING:
            active.append(active.pop(dice.below(len(active))))
        i, j = active[-1]
        choices = [junction for junction in around((i, j)) if junction in undug]
        if not choices:
            active.pop()
            continue
        k, m = dice.pick(choices)
        undug.remove((k, m))
        cell, end = (down[i], across[j]), (down[k], across[m])
        while cell != end:
            step = (cell[0] + k - i, cell[1] + m - j)
            if narrow and sum(other in tree for other in around(step)) > 1:
                break
            tree[step] = cell
            cell = step
        if cell == end:
            active.append((k, m))
    return tree


def dead_ends_first(tree: Tree, cells: Iterable[Cell], dice: Dice) -> list[Cell]:
    """The cells in random order, but with the ends of corridors in front."""
    parents = set(tree.values())
    return sorted(dice.shuffled(cells), key=lambda cell: cell in parents)


def zones_of(tree: Tree, gates: Iterable[Cell]) -> dict[Cell, Cell]:
    """Name each floor cell by the last gate on the way to it, or else by its root."""
    gates = set(gates)
    zones: dict[Cell, Cell] = {}
    for cell, parent in tree.items():
        zones[cell] = cell if parent is None or cell in gates else zones[parent]
    return zones


def add_loops(
    zones: dict[Cell, Cell], walls: Iterable[Cell], doors: Iterable[Cell], loops: float, dice: Dice
) -> None:
    """Knock down this share of the walls, but none that parts two zones or flanks a door."""
    jambs = {cell for door in doors for cell in around(door)}
    doomed = [cell for cell in walls if dice.roll() < loops and cell not in jambs]
    for cell in doomed + doomed:  # twice, since a wall may touch no floor until others have gone
        touching = {zones[other] for other in around(cell) if other in zones}
        if len(touching) == 1:
            zones[cell] = touching.pop()


def draw(rows: int, columns: int, floor: Iterable[Cell], marks: Mapping[Cell, str]) -> Maze:
    """The maze with this floor and these letters on it."""
    grid = [["#"] * columns for _ in range(rows)]
    for row, column in floor:
        grid[row][column] = marks.get((row, column), ".")
    return Maze(tuple("".join(line) for line in grid))
