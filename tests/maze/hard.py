"""Mazes that are hard for `collect`. The benchmarks use them too."""

import random
from itertools import product
from string import ascii_lowercase

from teachkit.maze import Maze, reach


def key_room(seed, size=41, keys=26, walls=0.0, robots=1):
    """Keys scattered over a room with no doors."""
    dice = random.Random(seed)
    while True:
        cells = ["#" if dice.random() < walls else "." for _ in range(size * size)]
        marks = "@" * robots + ascii_lowercase[:keys]
        for mark, place in zip(marks, dice.sample(range(len(cells)), len(marks)), strict=True):
            cells[place] = mark
        maze = Maze(["".join(cells[at : at + size]) for at in range(0, len(cells), size)])
        if not reach(maze).missing:
            return maze


def huddled(maze):
    """The same maze with its robots moved together, to the floor nearest its middle."""
    rows, columns = maze.shape
    floor = [cell for cell in product(range(rows), range(columns)) if maze[cell] == "."]
    floor.sort(key=lambda cell: abs(cell[0] - rows // 2) + abs(cell[1] - columns // 2))
    for start, cell in zip(maze.starts, floor, strict=False):
        maze = maze.with_cell(start, ".").with_cell(cell, "@")
    return maze


def with_doors(maze, doors, seed):
    """The same maze with doors for so many of its keys, anywhere on the floor."""
    dice = random.Random(seed)
    floor = [cell for cell in product(*map(range, maze.shape)) if maze[cell] == "."]
    keys = dice.sample(sorted(maze.keys.values()), doors)
    for cell, key in zip(dice.sample(floor, doors), keys, strict=True):
        maze = maze.with_cell(cell, key.upper())
    return maze


def key_lattice():
    """Keys 8 steps apart, so that routes tie by the million. Four robots are each 4 from a key."""
    maze = Maze(["." * 41] * 41)
    for key, cell in zip(ascii_lowercase, product(range(0, 41, 8), repeat=2), strict=False):
        maze = maze.with_cell(cell, key)
    for cell in (0, 4), (4, 40), (20, 16), (28, 0):
        maze = maze.with_cell(cell, "@")
    return maze


def door_row(doors):
    """A row of doors on the way to z, each with a way round."""
    letters = ascii_lowercase[:doors]
    return Maze.parse([
        "@." + "".join(f"{key.upper()}..." for key in letters)[:-1] + "z",
        "." + "...#" * doors + "#",
        "." + "####" * doors + "#",
        "." + "".join(f"{key}..." for key in letters) + ".",
    ])  # fmt: skip
