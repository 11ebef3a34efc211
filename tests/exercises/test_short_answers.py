"""The lessons' predictions and constructions, and their right answers against brute force."""

import importlib
from itertools import product

import numpy as np
import pytest

from teachkit.exercises import judge, lesson01, lesson07, lesson08, lesson09, lesson10
from teachkit.lights import Game
from teachkit.maze import Maze, grid_bfs
from tests.exercises.test_every_exercise import english_of
from tests.lights.brute import plain_matrix
from tests.lights.test_lamplighter import Plain

RIGHT, WRONG = "passes", None  # WRONG: refused, with no known mistake
ANSWERS = {
    "01.fools_a_stack": {"S.../.##./.T..": RIGHT, "S..T": "no loop"}
    | dict.fromkeys(["S.#/..T", "S#T", "S..../.###./T....", "S../A#./T..", "S.a"], WRONG),
    "02.mask_acd": {"0b1101": RIGHT, 0b1011: "a on the left"},
    "02.too_long": {".../.#./TAS/##a": RIGHT, "aSAT": "dies", "aS.T": "no door"}
    | dict.fromkeys(["SaAT", "SAaT", "@aA"], WRONG),
    "02.four_visits": {"##a##/bASBc/##C##/##T##": RIGHT, "aSbABT": "too few keys"}
    | dict.fromkeys(["#a#/bSc/#A#/#B#/#T#", "abcS#T"], WRONG),
    "03.nearest_loses": {"c..b@.a": RIGHT, "@.a": "one key", "a.@b.c/######/######": WRONG},
    "03.one_edge_fails": {"..C.a/bc.@B": RIGHT, "a@Ab": "no loop", "@.a/...": "no door"},
    "04.sorting_saves_nothing": {"a@b/###/c@d": RIGHT}
    | dict.fromkeys(["a@b@c", "a@bc", "a@bc#@", "a@#@b"], WRONG),
    "05.same_effect": {(7, 4, 2): RIGHT, (4, 0, 7, 2): "kept once"},
    "06.cancelling": {"1010110101": RIGHT, "00000/00000": WRONG, "10100/10100": WRONG},
    "07.impossible": {(0, 25_165_824): RIGHT, (384, 0): "claims", (0, 4): "nullity"},
    "07.unsolvable": {"0100/0100/0000/0000": RIGHT}
    | dict.fromkeys(["1001/1111/1111/1001", "1000/0000/0000/0000"], WRONG),
    "08.over_eight": {0.8: "fraction", (79, 8): "comma", 20: "claim", 89.5: "too many"},
    "08.counterexample": {"00000/00000/00100/00000/00000": RIGHT}
    | dict.fromkeys(["00000/00100/01110/00100/00000", "10000/00000/00000/00000/00000"], WRONG),
    "08.top_row": {(1, 1, 0): RIGHT, "100": "copies leftover", "011": WRONG},
    "09.stubborn": {"101/010/101": "symmetric", "000/011/010": "full rank", "01110": WRONG},
    "09.undoing": {"120/000/010": "same again", "110/000/010": WRONG},
    "10.street": {"00000011000": RIGHT, "0001": "one solution", "10000": "unsolvable"}
    | {"00011": "too short", "11000000": "too near", "0000/1101/0110/0111": WRONG},
}


@pytest.mark.parametrize("label", ANSWERS)
def test_each_answer_gets_its_own_verdict(label, russian):
    lesson, name = label.split(".")
    module = importlib.import_module(f"teachkit.exercises.lesson{lesson}")
    results = {it: judge(getattr(module.exercises, name), it) for it in ANSWERS[label]}
    assert {it: RIGHT if r.passed else r.mistake for it, r in results.items()} == ANSWERS[label]
    assert [word for result in results.values() for word in english_of(result)] == []


def test_the_layers_of_an_open_room():
    room = Maze.parse(["." * 9] * 4 + ["....S...T"] + ["." * 9] * 4)
    steps = list(grid_bfs(room, flood=True).distance.values())
    assert judge(lesson01.exercises.layer_three, steps.count(3)).passed
    assert judge(lesson01.exercises.layer_three, sum(n <= 3 for n in steps)).mistake == "all layers"


def test_the_worked_solutions_of_lesson_7_agree_with_trying_every_x():
    chance = np.random.default_rng(0)
    for _ in range(30):
        A = chance.integers(0, 2, chance.integers(1, 6, 2))
        b = chance.integers(0, 2, len(A))
        every = [x for x in product([0, 1], repeat=A.shape[1]) if np.array_equal(A @ x % 2, b)]
        assert sorted(map(tuple, lesson07.all_solutions(A, b))) == every
        assert lesson07.is_solvable(A, b) == bool(every)


def test_a_sample_of_a_thousand_boards_passes():
    five = Game.grid(5, 5)
    over = sum(five.solve(five.scramble(seed)).minimum > 8 for seed in range(1000))
    assert judge(lesson08.exercises.over_eight, over / 10).passed


def test_stubborn_agrees_with_trying_every_set_of_presses():
    for arms in list(product((0, 1), repeat=8))[::11]:
        stencil = np.insert(arms, 4, 1).reshape(3, 3)
        boards = {0}
        for r, c in np.ndindex(4, 4):
            cells = np.argwhere(stencil) + (r - 1, c - 1)
            change = sum(1 << int(4 * y + x) for y, x in cells if 0 <= y < 4 and 0 <= x < 4)
            boards |= {board ^ change for board in boards}
        assert judge(lesson09.exercises.stubborn, stencil).passed == (2**16 - 1 not in boards)


@pytest.mark.parametrize("board", lesson10._BOARDS[:-1])
def test_the_worked_round_trip_against_brute_force(board):
    game = Game.outline(board)
    plus = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
    plain = Plain(game, plain_matrix(game.is_light, plus, False, False))
    expected = plain.cost((0, 0), plain.lit(game.light_vector(board)), home=True)
    trip = lesson10.round_trip(board)
    assert (None if trip is None else len(trip)) == expected
