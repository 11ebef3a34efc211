"""Any number of states, against trying every x, against galois, and against published figures."""

from itertools import product

import galois
import numpy as np
import pytest

from teachkit import widgets
from teachkit.errors import InputError
from teachkit.lights import RULES, Game, diagonal_form
from teachkit.lights._fast import span, split
from teachkit.lights._fast.modular import ModularSystem
from teachkit.lights._fast.trits import TritSystem


@pytest.mark.parametrize("states", [3, 4, 6, 8, 9, 12])
def test_small_systems_agree_with_trying_every_x(states):
    dice = np.random.default_rng(states)
    for trial in range(40):
        lights, buttons = dice.integers(1, 5), dice.integers(1, 5 if states < 9 else 4)
        A = dice.integers(0, states, (lights, buttons)) * dice.choice([1, 2, 3], buttons) % states
        game = (
            Game.from_matrix(A, states=states)
            if trial % 4
            else Game.grid(*dice.integers(1, 3, 2), states=states)
        )
        A = game.matrix
        U, D, V = diagonal_form(A, states)
        assert np.array_equal(U @ A @ V % states, D) and D.sum() == D.trace()
        every = np.array(list(product(range(states), repeat=A.shape[1])))
        for b in dice.integers(0, states, len(A)), A @ every[dice.integers(len(every))] % states:
            right = every[(every @ A.T % states == b).all(axis=1)]
            answer = game.solve(0, target=game.light_board(b))
            assert answer.count == len(right)
            assert sorted(x.ravel().tolist() for x in answer) == right.tolist()
            if len(right):
                assert answer.minimum == right.sum(axis=1).min() == min(answer.histogram())
            else:
                y = answer.witness.ravel()
                assert not (y @ A % states).any() and y @ b % states


@pytest.mark.parametrize(
    "board, states, count, fewest",
    [
        ("330/300/000", 4, 1, 1),
        ("111/111", 4, 8, 6),
        ("200/000", 4, 0, None),
        ("1111/" * 4, 4, 64, 12),
        ("44/40", 6, 3, 2),
        ("10/00", 6, 0, None),
        ("00000/" * 5, 4, 16, 0),
        ("00000/" * 5, 6, 108, 0),
    ],
)
def test_known_boards(board, states, count, fewest):
    game = Game.outline(board, states=states)
    assert (game.solve(board).count, game.solve(board).minimum) == (count, fewest)
    assert widgets.Sandbox(board, game=game).player.shown.caption
    with pytest.raises(InputError, match="prime"):
        _ = game.rank


@pytest.mark.parametrize("rule", RULES)
def test_many_panels_agree_with_galois_and_with_the_chinese_remainder_theorem(rule):
    games = {states: Game.grid(9, 11, rule, states=states) for states in (2, 3, 6, 100)}
    assert games[3].rank == np.linalg.matrix_rank(galois.GF(3)(games[3].matrix))
    assert games[6].solve(0).count == games[2].solve(0).count * games[3].solve(0).count
    for states, game in games.items():
        assert not (game.matrix @ game.null_space.T % states).any()
        assert not (game.left_null_space @ game.matrix % states).any()
        board = game.scramble(1)
        assert not game.apply(board, game.solve(board).solution).any()
        assert Game.from_matrix(game.matrix, states=states).solve(0).count == game.solve(0).count


def test_the_plus_rule_reaches_300_by_300():
    game = Game.grid(300, 300, states=3)
    board = game.scramble(0)
    assert not game.apply(board, game.solve(board).solution).any()


@pytest.mark.parametrize(
    "shape, rule",
    [
        ((4, 4), "plus"),
        ((9, 9), "plus"),
        ((19, 19), "plus"),
        ((23, 23), "plus"),
        ((17, 13), "plus"),
        ((8, 8), "block"),
    ],
)
def test_the_split_search_finds_what_comparing_every_solution_does(shape, rule):
    game = Game.grid(*shape, rule)
    patterns = game.null_space.astype(np.uint8)
    for seed in range(8):
        x = game.press_vector(game.solve(game.scramble(seed) if seed else 0).solution)
        wanted = span.lightest_amounts(x, patterns, 2, game.quiet_orders)
        assert split.lightest_amounts(x, patterns, np.argwhere(game.is_button)) == wanted


def test_all_on_39_by_39():
    game = Game.grid(39, 39)
    answer = game.solve(1)
    assert answer.minimum == 561 and not game.apply(1, answer.best).any()  # OEIS A075464
    assert "561" in repr(widgets.SolutionSets(1, game=game))


def test_the_two_fast_forms_agree_on_three_states():
    dice = np.random.default_rng(3)
    for _ in range(200):
        A = dice.integers(3, size=dice.integers(1, 12, 2)) * (dice.random() < 0.9)
        trits, general = TritSystem(A.T), ModularSystem(A, 3)
        b = dice.integers(3, size=len(A))
        assert np.array_equal(trits.null_space, general.null_space)
        assert np.array_equal(trits.solution(b), general.solution(b))
        assert len(trits.left_null_space) == len(A) - general.rank
        assert not (trits.left_null_space @ A % 3).any()
