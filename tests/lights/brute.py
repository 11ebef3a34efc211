"""Slow, plain Lights Out that shares no code with the solvers: the tests' judge."""

import random
from itertools import product

import numpy as np

from teachkit.lights import RULES, Game, Stencil

REACHES = {
    "plus": lambda down, right: abs(down) + abs(right) <= 1,
    "block": lambda down, right: max(abs(down), abs(right)) <= 1,
    "ring": lambda down, right: max(abs(down), abs(right)) == 1,
    "diagonal": lambda down, right: abs(down) == abs(right) <= 1,
    "row-column": lambda down, right: down == 0 or right == 0,
    "square": lambda down, right: down in (0, 1) and right in (0, 1),
}


def plain_matrix(is_light, offsets, must_fit, torus):
    """matrix[light, button], a cell at a time."""
    height, width = is_light.shape
    lights = [(r, c) for r in range(height) for c in range(width) if is_light[r, c]]
    columns = []
    for r, c in lights:
        covered = {(r + down, c + right) for down, right in offsets}
        if torus:
            covered = {(r % height, c % width) for r, c in covered}
        if not must_fit or covered <= set(lights):
            columns.append([light in covered for light in lights])
    return np.array(columns, dtype=int).reshape(len(columns), len(lights)).T


def random_game(seed, *, states=2, side=4):
    """A random grid game, and its matrix worked out independently."""
    chance = random.Random(seed)
    height, width = chance.randint(1, side), chance.randint(2, side)
    holes = chance.choice([0, 0, 0.25])
    is_light = np.array([[chance.random() >= holes for _ in range(width)] for _ in range(height)])
    is_light[chance.randrange(height), chance.randrange(width)] = True
    torus = chance.random() < 0.3
    rule = chance.choice([*RULES, "plus", "drawn", "drawn", "drawn", "1x3"])
    must_fit = rule in ("square", "1x3")
    if rule == "drawn":
        drawing = [[chance.randrange(2) for _ in range(4)] for _ in range(3)]
        offsets = [(r - 1, c - 2) for r, c in product(range(3), range(4)) if drawing[r][c]]
        rule = Stencil.drawn(drawing, anchor=(1, 2))
    elif rule == "1x3":
        offsets = [(0, 0), (0, 1), (0, 2)]
    else:
        offsets = [o for o in product(range(-side, side + 1), repeat=2) if REACHES[rule](*o)]
    outline = ["".join("#" if light else "_" for light in row) for row in is_light]
    game = Game.outline(outline, rule, states=states, torus=torus)
    return game, plain_matrix(is_light, offsets, must_fit, torus)


def every_press(matrix, states):
    """Every way to press, one in each row, and what each adds to the lights."""
    buttons = matrix.shape[1]
    presses = np.arange(states**buttons)[:, None] // states ** np.arange(buttons) % states
    return presses, presses @ matrix.T % states


def plus_pressed(presses):
    """The lights that board-shaped presses turn on under the two-state plus rule."""
    lights = presses.copy()
    lights[1:] += presses[:-1]
    lights[:-1] += presses[1:]
    lights[:, 1:] += presses[:, :-1]
    lights[:, :-1] += presses[:, 1:]
    return lights % 2
