"""A seed keeps its puzzle: each digest is of what commit 394a23a makes from these arguments.

A failure means that somebody's homework has changed. Mend the code, never the digest.
"""

import hashlib
from itertools import product

import pytest

from teachkit.errors import InputError
from teachkit.figures.lights.networks import _random_graph
from teachkit.lights import RULES, Game
from teachkit.maze import collect_maze, escape_maze, homework_maze

SEEDS = (0, 1, 7, 2**40, "Ada", "Лена")
STUDENTS = ("Ada", "Alan", "Лена", *range(9))


def escape_mazes():
    yield escape_maze()
    yield escape_maze(200, keys=6, seed=1)
    for shape, keys, loops, seed in product(
        [(5,), (6, 9), (11,), (20, 31)], (0, 2, 7, 26), (0, 0.1, 1), SEEDS
    ):
        yield escape_maze(*shape, keys=keys, loops=loops, seed=seed)


def collect_mazes():
    yield collect_maze()
    yield collect_maze(81, keys=26, robots=4)
    for shape, keys, robots, sealed, (seed, loops) in product(
        [(5,), (8, 11), (21,)],
        (1, 4, 14),
        (1, 2, 3, 4),
        (True, False),
        zip(SEEDS, (0, 0.1, 1) * 2, strict=True),
    ):
        yield collect_maze(*shape, keys=keys, robots=robots, sealed=sealed, loops=loops, seed=seed)


def escape_homework():
    """Loops make routes tie, and these sizes send the solver to each of its methods."""
    for student, (steps, options) in product(
        STUDENTS,
        [
            (40, {}),
            (60, {"rows": 13, "keys": 3}),
            (20, {"keys": 0, "loops": 0.6}),
            (20, {"keys": 1, "loops": 1}),
            (30, {"loops": 0.5}),
            (50, {"loops": 0}),
            (90, {"rows": 21, "keys": 4, "loops": 0.8}),
            (200, {"rows": 31, "keys": 6, "loops": 0.3}),
        ],
    ):
        yield homework_maze(student, steps, **options)


def collect_homework():
    for student, (steps, options) in product(
        STUDENTS,
        [
            (60, {}),
            (12, {"keys": 2, "loops": 1}),
            (30, {"keys": 3, "loops": 0.5}),
            (40, {"robots": 2, "loops": 0.4}),
            (30, {"robots": 3, "sealed": False, "loops": 0.7}),
            (70, {"rows": 15, "keys": 6, "robots": 4}),
            (100, {"rows": 21, "keys": 8, "loops": 0.9}),
        ],
    ):
        yield homework_maze(student, steps, task="collect", **options)


def scrambles(*games):
    for game in games:
        yield game.max_scramble
        for seed, presses in product(SEEDS, (None, 0, 1, 3, game.max_scramble)):
            try:
                yield game.text(game.scramble(seed, presses=presses))
            except InputError:
                yield "refused"
        yield game.text(game.scramble(3, target=1))


def plus_scrambles():
    yield from scrambles(*(Game.grid(*shape) for shape in [(2, 3), (3, 3), (4, 4), (5, 5), (6, 6)]))
    yield Game.grid(9, 9).scramble("Ada", presses=20).tolist()
    yield Game.grid(39, 39).scramble("Ada").tolist()


def other_scrambles():
    return scrambles(
        *(Game.grid(3, 4, rule) for rule in RULES),
        Game.grid(3, 3, torus=True),
        Game.outline("###/_#_/_#_"),
        Game.graph([("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")]),
        Game.from_buttons([[0, 1], [1, 2], [0, 2]]),
        Game.merlin(),
    )


def three_state_scrambles():
    return scrambles(Game.grid(2, 2, states=3), Game.grid(3, 3, states=3))


def random_graphs():
    for nodes, extra in product(range(3, 17), range(9)):
        yield _random_graph(nodes, extra, 2).edges


DIGESTS = {
    escape_mazes: "85c8d4be9f8591ac",
    collect_mazes: "da4690c088679f38",
    escape_homework: "261a058a88c5cf9d",
    collect_homework: "09c639a68fab1f11",
    plus_scrambles: "28ef988f36e13531",
    other_scrambles: "ed9e56850fa1dc6f",
    three_state_scrambles: "e58a54378b3f8a86",
    random_graphs: "97ecb4c60eb4e836",
}


def digest(puzzles):
    return hashlib.sha256("\n\n".join(map(str, puzzles)).encode()).hexdigest()[:16]


@pytest.mark.parametrize("family", DIGESTS, ids=lambda family: family.__name__)
def test_a_seed_keeps_its_puzzle(family):
    assert digest(family()) == DIGESTS[family]
