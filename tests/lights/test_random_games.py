"""Random games against brute force and galois."""

from collections import Counter
from itertools import combinations, product

import galois
import numpy as np
import pytest

from teachkit.lights import Game
from tests.lights.brute import every_press, random_game


def check_answer(game, matrix, lights, target):
    """Replay the solution, or check the proof that there is none."""
    answer = game.solve(game.light_board(lights), game.light_board(target))
    if answer.solvable:
        assert answer.witness is None
        x = answer.solution[game.is_button]
        assert np.array_equal((lights + matrix @ x) % game.states, target)
        after = game.apply(game.light_board(lights), answer.solution)
        assert np.array_equal(after[game.is_light], target)
    else:
        assert answer.solution is None and answer.best is None and answer.minimum is None
        assert answer.count == 0 and list(answer) == [] and not answer
        y = answer.witness[game.is_light]
        assert not (y @ matrix % game.states).any()
        assert y @ (target - lights) % game.states != 0
    return answer


def some_boards(matrix, states, seed):
    """Pairs of lights and target: one that is solvable, and two that may not be."""
    rng = np.random.default_rng(seed)
    lights, other, target = rng.integers(states, size=(3, len(matrix)))
    reached = (lights + matrix @ rng.integers(states, size=matrix.shape[1])) % states
    return [(lights, reached), (lights, target), (other, 0 * other)]


@pytest.mark.parametrize(("states", "side", "games"), [(2, 4, 250), (3, 3, 60), (5, 3, 40)])
def test_against_brute_force(states, side, games):
    met = Counter()
    for seed in range(games):
        game, matrix = random_game(seed, states=states, side=side)
        assert np.array_equal(game.matrix, matrix)
        if states ** matrix.shape[1] > 20_000:
            continue
        presses, effects = every_press(matrix, states)
        for lights, target in some_boards(matrix, states, seed):
            answer = check_answer(game, matrix, lights, target)
            right = presses[((lights + effects) % states == target).all(axis=1)]
            assert answer.count == len(right)
            assert sorted(x[game.is_button].tolist() for x in answer) == sorted(right.tolist())
            assert answer.histogram() == Counter(right.sum(axis=1).tolist())
            if answer.solvable:
                assert np.array_equal(answer.best, min(answer, key=np.sum))
            lopsided = not np.array_equal(matrix, matrix.T)
            met[answer.solvable, lopsided] += 1
        fewest = {}
        for total, effect in sorted(zip(presses.sum(axis=1), map(bytes, effects), strict=True)):
            fewest.setdefault(effect, total)
        assert game.fewest_presses_histogram() == np.bincount(list(fewest.values())).tolist()
    assert len(met) == 4


@pytest.mark.parametrize(("states", "games"), [(2, 40), (3, 15), (5, 10)])
def test_against_galois(states, games):
    field = galois.GF(states)
    for seed in range(games):
        game, matrix = random_game(seed, states=states, side=8)
        assert np.array_equal(game.matrix, matrix)
        if matrix.size:
            A = field(matrix)
            assert game.rank == np.linalg.matrix_rank(A)
            for ours, theirs in (
                (game.null_space, A.null_space()),
                (game.left_null_space, A.left_null_space()),
            ):
                assert ours.shape == theirs.shape
                assert not len(ours) or np.array_equal(field(ours).row_reduce(), theirs)
        for lights, target in some_boards(matrix, states, seed):
            check_answer(game, matrix, lights, target)


@pytest.mark.parametrize("states", [2, 3, 97])
def test_random_matrices(states):
    rng = np.random.default_rng(states)
    for seed in range(20):
        lights, buttons, rank = rng.integers(1, 9, size=3)
        factors = (
            rng.integers(states, size=(lights, rank)),
            rng.integers(states, size=(rank, buttons)),
        )
        matrix = factors[0] @ factors[1] % states
        game = Game.from_matrix(matrix, states=states)
        assert not (matrix @ game.null_space.T % states).any()
        for start, target in some_boards(matrix, states, seed):
            answer = check_answer(game, matrix, start, target)
            if 0 < answer.count < 10_000:
                assert answer.minimum == min(x.sum() for x in answer)


def test_all_on_is_solvable_on_every_graph():
    rng = np.random.default_rng(0)
    for _ in range(100):
        size = int(rng.integers(1, 12))
        edges = [pair for pair in combinations(range(size), 2) if rng.random() < 0.4]
        matrix = np.eye(size, dtype=int)
        for node, other in edges:
            matrix[node, other] = matrix[other, node] = 1
        game = Game.graph(edges, nodes=range(size))
        assert np.array_equal(game.matrix, matrix)
        assert check_answer(game, matrix, np.ones(size, int), np.zeros(size, int)).solvable


@pytest.mark.parametrize(("states", "nullity", "buttons"), [(2, 15, 300), (3, 8, 40)])
def test_best_among_many_blocks_of_solutions(states, nullity, buttons):
    rng = np.random.default_rng(1)
    rank = buttons - nullity
    tail = rng.integers(states, size=(rank, nullity))
    game = Game.from_matrix(np.hstack([np.eye(rank, dtype=int), tail]), states=states)
    b = rng.integers(states, size=rank)
    free = np.array(list(product(range(states), repeat=nullity)))
    solutions = np.hstack([(b - free @ tail.T) % states, free])
    answer = game.solve(0, target=b)
    assert np.array_equal(answer.best, solutions[solutions.sum(axis=1).argmin()])
    assert answer.histogram() == Counter(solutions.sum(axis=1).tolist())
    assert np.array_equal(answer.with_patterns(free[77]), solutions[77])
