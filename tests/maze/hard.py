"""Mazes that are hard for `collect`. The benchmarks use them too."""

import random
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


def door_row(doors):
    """A row of doors on the way to z, each with a way round."""
    letters = ascii_lowercase[:doors]
    return Maze.parse([
        "@." + "".join(f"{key.upper()}..." for key in letters)[:-1] + "z",
        "." + "...#" * doors + "#",
        "." + "####" * doors + "#",
        "." + "".join(f"{key}..." for key in letters) + ".",
    ])  # fmt: skip
