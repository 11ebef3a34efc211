"""Lesson 10's exercises, answered rightly and wrongly as a learner might."""

from collections import deque
from itertools import pairwise, permutations

import numpy as np
import pytest

from teachkit.exercises import lesson10
from teachkit.exercises.lesson10 import exercises
from teachkit.lights import Game, cheapest_tour
from teachkit.lights.lamplighter import Town, next_states, tour_through
from tests.lights.brute import plain_matrix
from tests.lights.test_lamplighter import Plain


@pytest.mark.parametrize(
    "guess, mistake",
    [(16 * 2**16, "every board"), (4096, "no robot"), (4112, "adds"), (256, "nullity"), (7, None)],
)
def test_wrong_counts(guess, mistake):
    result = exercises.reachable.check(guess)
    assert not result.passed and result.mistake == mistake


def walker(letters="LRUD", press="P", stays=False, origin=None):
    """Columns first, as a list: unlike the worked solution."""

    def moves_for(start, buttons):
        here, moves = origin or start, []
        for button in buttons:
            across, down = button[1] - here[1], button[0] - here[0]
            moves += letters[across > 0].strip() * abs(across)
            moves += letters[2 + (down > 0)].strip() * abs(down) + press
            here = here if stays else button
        return moves

    return moves_for


@pytest.mark.parametrize(
    "theirs, mistake",
    [
        (walker(press=""), "no press"),
        (walker("UDLR"), "rows and columns"),
        (walker("LRDU"), "upside down"),
        (walker(stays=True), "never moves on"),
        (walker(" R D"), "only forwards"),
        (walker(origin=(0, 0)), "start ignored"),
        (walker(press="PRL"), None),
    ],
)
def test_wrong_moves_are_named_and_drawn(theirs, mistake):
    result = exercises.moves_for.check(theirs)
    assert not result.passed and result.mistake == mistake
    assert "Yours" in result.scene.picture.svg


def gap(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def trying_all(cells_of, give=lambda steps, order: order):
    def best_order(start, buttons):
        scored = [
            (sum(gap(a, b) for a, b in pairwise(cells_of(start, order))), order)
            for order in permutations(buttons)
        ]
        return give(*max(scored, key=lambda pair: (-pair[0], pair[1])))

    return best_order


def nearest_first(start, buttons):
    left, order = list(buttons), [start]
    while left:
        order.append(min(left, key=lambda button: gap(order[-1], button)))
        left.remove(order[-1])
    return order[1:]


@pytest.mark.parametrize(
    "theirs, mistake",
    [
        (nearest_first, "nearest first"),
        (trying_all(lambda start, order: order), "first walk"),
        (trying_all(lambda start, order: [start, *order, start]), "returns"),
        (trying_all(lambda start, order: [start, *order], lambda steps, order: steps), "cost"),
        (lambda start, buttons: buttons, None),
        (lambda start, buttons: [start, *buttons], None),
    ],
)
def test_wrong_orders(theirs, mistake):
    result = exercises.best_order.check(theirs)
    assert not result.passed and result.mistake == mistake


@pytest.mark.parametrize(
    "street, mistake",
    [
        ("0001", "one solution"),
        ("10000", "unsolvable"),
        ("00011", "too short"),
        ("11000000", "too near"),
        ("0000/1101/0110/0111", None),
    ],
)
def test_wrong_streets(street, mistake):
    result = exercises.street.check(street)
    assert not result.passed and result.mistake == mistake and result.scene


def trip_by_recursion(town, buttons):
    known = {}

    def rest(cell, left):
        if (cell, left) not in known:
            trips = [town.walk(cell, it) + "P" + rest(it, left - {it}) for it in left]
            known[cell, left] = min(trips, key=len, default=town.walk(cell, town.start))
        return known[cell, left]

    return rest(town.start, frozenset(buttons))


def over(solutions_of, trip=trip_by_recursion, otherwise=None):
    def round_trip(board):
        town = Town(board)
        if not town.solutions():
            return otherwise
        return min((trip(town, buttons) for buttons in solutions_of(town)), key=len)

    return round_trip


def and_home(town, moves):
    *_, (cell, _) = town.replay(moves)
    return moves + town.walk(cell, town.start)


def one_way(board):
    tour = cheapest_tour(Town(board))
    return tour and tour.moves


def by_search(board):
    town = Town(board)
    moves_to = {(town.start, town.lit): ""}
    queue = deque(moves_to)
    while queue:
        state = queue.popleft()
        if state == (town.start, 0):
            return moves_to[state]
        for move, after in next_states(town, state):
            if after not in moves_to:
                moves_to[after] = moves_to[state] + move
                queue.append(after)


def eliminated(town):
    return [list(map(tuple, np.argwhere(town.game.solve(town.board).solution).tolist()))]


@pytest.mark.parametrize(
    "theirs, mistake",
    [
        (one_way, "not home"),
        (over(lambda town: town.solutions()[:1]), "fewest presses"),
        (over(eliminated), "first solution"),
        (
            over(Town.solutions, lambda t, x: and_home(t, tour_through(t, x).moves)),
            "home afterwards",
        ),
        (lambda board: one_way(board) and and_home(Town(board), one_way(board)), "home afterwards"),
        (over(Town.solutions, otherwise=""), "no solution"),
        (by_search, "too many states"),
        (over(Town.solutions, lambda town, x: and_home(town, town.moves_through(x))), None),
    ],
)
def test_wrong_round_trips(theirs, mistake):
    result = exercises.round_trip.check(theirs)
    assert not result.passed and result.mistake == mistake


def test_other_right_answers_pass():
    assert exercises.moves_for.check(walker()).passed
    as_array = trying_all(lambda start, order: [start, *order], lambda _, order: np.array(order))
    assert exercises.best_order.check(as_array).passed
    assert exercises.street.check("00000011000").passed
    assert exercises.round_trip.check(over(Town.solutions)).passed


@pytest.mark.parametrize("board", lesson10._BOARDS[:-1])
def test_the_worked_round_trip_against_brute_force(board):
    game = Game.outline(board)
    plus = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
    plain = Plain(game, plain_matrix(game.is_light, plus, False, False))
    expected = plain.cost((0, 0), plain.lit(game.light_vector(board)), home=True)
    trip = lesson10.round_trip(board)
    assert (None if trip is None else len(trip)) == expected
