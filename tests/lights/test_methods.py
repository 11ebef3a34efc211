"""The textbook forms, and the fast forms against them."""

from itertools import islice, product

import numpy as np
import pytest

from teachkit.errors import InputError, TooLarge
from teachkit.lights import (
    Game,
    board_layers,
    chasing,
    elimination,
    layer_counts,
    nullity,
    search_boards,
    shortest_solution,
)
from teachkit.search import breadth_first
from tests.lights.brute import plus_pressed, random_game


def test_recorded_steps_replay_by_hand():
    rng = np.random.default_rng(0)
    kinds = set()
    for _ in range(60):
        A = rng.integers(2, size=rng.integers(1, 7, size=2))
        b = rng.integers(2, size=len(A))
        done = elimination.eliminate(A, b)
        rows = np.column_stack([A, b]).tolist()
        assert done.start.tolist() == rows
        for step, matrix in zip(done.steps, done.matrices(), strict=True):
            if step.kind == "swap":
                rows[step.row], rows[step.source] = rows[step.source], rows[step.row]
            elif step.kind == "add":
                rows[step.row] = (np.add(rows[step.row], rows[step.source]) % 2).tolist()
            assert matrix.tolist() == rows
            kinds.add(step.kind)
        assert done.reduced.tolist() == rows
        assert np.array_equal(done.reduced[:, done.pivots], np.eye(len(A), done.rank))
        assert sorted(done.pivots + done.free) == list(range(A.shape[1]))
    assert kinds == {"swap", "add", "pivot", "free"}


def test_fast_forms_equal_textbook_elimination():
    rng = np.random.default_rng(0)
    games = [random_game(seed, side=6)[0] for seed in range(100)]
    games += [Game.grid(rows, columns) for rows, columns in product(range(1, 10), repeat=2)]
    for game in games:
        A = game.matrix
        if not A.size:
            continue
        assert np.array_equal(game.null_space, elimination.null_space(A))
        assert np.array_equal(game.left_null_space, elimination.null_space(A.T))
        for b in (rng.integers(2, size=len(A)), game.light_vector(game.scramble(0))):
            answer = game.solve(game.light_board(b))
            x, y = elimination.solve(A, b), elimination.witness(A, b)
            if answer.solvable:
                assert y is None and np.array_equal(answer.solution[game.is_button], x)
            else:
                assert x is None
                for proof in (y, answer.witness[game.is_light]):
                    assert not (proof @ A % 2).any() and proof @ b % 2 == 1


def test_fast_chasing_equals_textbook_chasing():
    rng = np.random.default_rng(0)
    for rows, columns in product(range(1, 10), repeat=2):
        game = Game.grid(rows, columns)
        table = chasing.first_row_table(rows, columns)
        assert len(table) == 2 ** (columns - game.nullity)
        for lights in (rng.integers(2, size=(rows, columns)), game.scramble(0)):
            first = chasing.chase(lights)
            boards = list(first.boards())
            assert not any(board[:row].any() for row, board in enumerate(boards))
            assert np.array_equal(boards[-1], lights ^ plus_pressed(first.presses))
            assert np.array_equal(boards[-1][-1], first.leftover)
            leftover = "".join(map(str, first.leftover))
            second = chasing.solve_by_chasing(lights)
            assert game.solve(lights).solvable == (second is not None) == (leftover in table)
            if second is not None:
                assert np.array_equal(plus_pressed(second.presses), lights)
                assert chasing.chase(lights, table[leftover]).solved


def test_polynomials_equal_chasing():
    for rows, columns in product(range(1, 41), repeat=2):
        assert nullity(rows, columns) == Game.grid(rows, columns).nullity


@pytest.mark.parametrize(
    "shape", [(1, 2000), (2000, 1), (2000, 3), (3, 2000), (2, 4999), (299, 419), (1000, 1000)]
)
def test_large_rectangles(shape):
    game = Game.grid(*shape)
    assert game.nullity == nullity(*shape)
    lights = game.scramble(0)
    answer = game.solve(lights)
    for presses in islice(answer, 3):
        assert np.array_equal(plus_pressed(presses), lights)
    if answer.best_is_known:
        assert answer.minimum == min(presses.sum() for presses in answer)
    for pattern in game.null_space:
        assert pattern.any() and not plus_pressed(pattern.reshape(shape)).any()
    if game.nullity:
        lights.flat[np.flatnonzero(game.null_space[-1])[-1]] ^= 1
        y = game.solve(lights).witness
        assert not plus_pressed(y).any() and (y * lights).sum() % 2 == 1


def test_a_null_space_too_large_to_hold_still_gives_answers():
    game = Game.grid(1279, 1279)
    with pytest.raises(TooLarge, match="1 GB"):
        _ = game.null_space
    _, second = islice(game.solve(1), 2)
    assert plus_pressed(second).all()
    corner = game.board()
    corner[0, 0] = 1
    y = game.solve(corner).witness
    assert y[0, 0] == 1 and not plus_pressed(y).any()


@pytest.mark.parametrize("states", [2, 3])
def test_search_agrees_with_algebra(states):
    for seed in range(15):
        game, _ = random_game(seed, states=states, side=3 if states == 2 else 2)
        assert layer_counts(game) == game.fewest_presses_histogram()
        for lights in (game.scramble(seed), game.board(1)):
            found, answer = search_boards(game, lights), game.solve(lights)
            if not answer.solvable:
                assert found.path is None and found.visited == states**game.rank
                continue
            assert len(found.path) == answer.minimum
            for button in found.path:
                lights = game.press(lights, button)
            assert not lights.any()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: layer_counts(Game.grid(6, 6), budget=1000), TooLarge, "budget of 1,000"),
        (lambda: search_boards(Game.grid(50, 50), 1), TooLarge, "game.solve"),
        (lambda: elimination.eliminate([[1, 2]]), InputError, "not 2"),
        (lambda: elimination.eliminate("1_/11"), InputError, "holes"),
        (lambda: elimination.eliminate([[1, 1]], [1, 0]), InputError, "b needs 1"),
        (lambda: elimination.eliminate(Game.grid(33, 33).matrix), TooLarge, "at most"),
        (lambda: chasing.chase("1_/11"), InputError, "holes"),
        (lambda: chasing.chase("10/11", "101"), InputError, "needs 2"),
        (lambda: chasing.first_row_table(5, 40), TooLarge, "first_row_for"),
        (lambda: chasing.chase_matrix(0, 3), InputError, "rows"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("game", [Game.grid(2, 3), Game.grid(3, 3), Game.grid(2, 2, states=3)])
def test_the_layers_of_boards_are_those_of_the_plain_search(game):
    def moves(board):
        return [tuple(game.press(np.reshape(board, game.shape), it).flat) for it in game.buttons]

    plain = breadth_first((1,) * len(game.lights), moves).layers
    assert list(map(list, board_layers(game, 1))) == plain


@pytest.mark.parametrize("shape", [(2, 3), (3, 3), (4, 4), (5, 5)])
def test_the_textbooks_shortest_solution_is_as_short_as_the_games(shape):
    game = Game.grid(*shape)
    for board in np.eye(*shape, dtype=int), *map(game.scramble, range(5)):
        x, answer = shortest_solution(game.matrix, board.ravel()), game.solve(board)
        assert (None if x is None else x.sum()) == answer.minimum
        assert x is None or not game.apply(board, x.reshape(shape)).any()
