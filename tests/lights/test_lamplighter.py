"""The three tour solvers against a search that shares no code with them."""

import random
from itertools import count, permutations

import numpy as np
import pytest

from teachkit.errors import InputError, TooLarge
from teachkit.lights import Game, at_least, cheapest_tour
from teachkit.lights.lamplighter import Town, tour_by_algebra, tour_by_search, tour_through
from tests.lights.brute import every_press, random_game

SOLVERS = [tour_by_search, tour_by_algebra, cheapest_tour]


class Plain:
    """A town as sets of cells, made from an independent matrix."""

    def __init__(self, game, matrix):
        self.shape, self.torus = game.shape, game.torus
        self.cells = [tuple(cell) for cell in np.argwhere(game.is_light).tolist()]
        self.buttons = [tuple(cell) for cell in np.argwhere(game.is_button).tolist()]
        self.changes = dict(zip(self.buttons, map(self.lit, matrix.T), strict=True))

    def lit(self, vector):
        return frozenset(cell for cell, on in zip(self.cells, vector, strict=True) if on)

    def after(self, cell, lit, move):
        if move == "P":
            return (cell, lit ^ self.changes[cell]) if cell in self.changes else None
        row = cell[0] + (move == "D") - (move == "U")
        column = cell[1] + (move == "R") - (move == "L")
        if self.torus:
            row, column = row % self.shape[0], column % self.shape[1]
        return ((row, column), lit) if (row, column) in self.cells else None

    def cost(self, start, lit, *, home=False):
        seen, layer = set(), {(start, lit)}
        for cost in count():
            if any(not on and (cell == start or not home) for cell, on in layer):
                return cost
            if not layer:
                return None
            seen |= layer
            layer = {self.after(*state, move) for state in layer for move in "UDLRP"}
            layer -= {None, *seen}

    def clears(self, start, lit, moves):
        state = (start, lit)
        for move in moves:
            state = self.after(*state, move)
        return not state[1]


def random_town(seed):
    """Any rule, with holes or a torus; mostly solvable, and at most 12 lights."""
    chance = random.Random(seed)
    game, matrix = next(
        pair for n in count() if len((pair := random_game(1000 * n + seed))[1]) <= 12
    )
    vector = matrix @ np.array([chance.randrange(2) for _ in matrix.T], dtype=int) % 2
    vector[0] ^= chance.random() < 0.2
    plain = Plain(game, matrix)
    town = Town(game.light_board(vector), game=game, start=chance.choice(plain.cells))
    return town, plain, matrix, vector


@pytest.mark.parametrize("seed", range(150))
def test_random_towns(seed):
    town, plain, matrix, vector = random_town(seed)
    lit = plain.lit(vector)
    expected = plain.cost(town.start, lit)
    tours = [solver(town) for solver in SOLVERS]
    assert [tour and tour.cost for tour in tours] == [expected] * 3
    fewest = cheapest_tour(town, fewest_presses=True)
    if expected is None:
        assert fewest is None
        return
    assert all(plain.clears(town.start, lit, tour.moves) for tour in [*tours, fewest])
    presses, changes = every_press(matrix, 2)
    if len(town.walks_from(town.start)) == len(plain.cells):
        assert fewest.presses == presses[(changes == vector).all(axis=1)].sum(axis=1).min()
    shortest = [x for x in town.solutions() if len(x) == fewest.presses]
    assert fewest.cost == min(tour_through(town, x).cost for x in shortest)


@pytest.mark.parametrize("seed", range(30))
def test_one_set_of_buttons_against_every_order(seed):
    chance, town = random.Random(seed), Town(0, game=Game.grid(6, 7))
    buttons = chance.sample(town.game.buttons, chance.randint(0, 6))
    steps = min(np.abs(np.diff([(0, 0), *order], axis=0)).sum() for order in permutations(buttons))
    tour = tour_through(town, buttons)
    assert (tour.steps, tour.presses) == (steps, len(buttons))
    assert at_least(town, (town.mask_of(buttons), town.start)) <= tour.cost


def test_the_fewest_presses_are_not_the_cheapest():
    town = Town("0000/1101/0110/0111")
    fewest = cheapest_tour(town, fewest_presses=True)
    assert (fewest.presses, fewest.cost) == (4, 13)
    assert {(tour.presses, tour.cost) for tour in (solve(town) for solve in SOLVERS)} == {(6, 11)}


@pytest.mark.parametrize("seed", range(4))
def test_a_star_agrees_with_dijkstra_beyond_the_reach_of_search(seed):
    game = Game.grid(5, 5)
    town = Town(game.scramble(seed, presses=9), game=game)
    assert cheapest_tour(town).cost == tour_by_algebra(town).cost


@pytest.mark.parametrize("solver", SOLVERS)
def test_edges(solver):
    assert solver(Town("00/00")).moves == ""
    assert solver(Town("0_1")) is None  # the algebra has a solution, but holes cut it off
    with pytest.raises(TooLarge, match="budget of 5 states"):
        solver(Town("111/111/111"), budget=5)


@pytest.mark.parametrize(
    "action, words",
    [
        (lambda: Town(0, game=Game.grid(2, 2, states=3)), "two states"),
        (lambda: Town(0, game=Game.graph([(0, 1)])), "on a grid"),
        (lambda: Town(0, game=Game.grid(21, 20)), "at most 400 cells"),
        (lambda: Town("00", start=3), "of a light, but got 3"),
        (lambda: Town("0_0", start=(0, 1)), r"of a light, but got \(0, 1\)"),
        (lambda: Town(0, game=Game.grid(11, 11, "row-column")).solutions(), "solutions"),
        (lambda: Town("0_0").walk((0, 0), (0, 2)), "cannot walk"),
        (lambda: Town("000").walk((4, 4), (0, 2)), "of a light"),
        (lambda: tour_through(Town("000"), [(1, 1)]), "of a light"),
        (lambda: tour_through(Town(0, game=Game.grid(2, 2, "square")), [(1, 1)]), "no button"),
        (lambda: list(Town("00").replay("RR")), r"move 2, 'R' at \(0, 1\), walks off"),
        (lambda: list(Town("00").replay("r")), "is not U, D, L, R or P"),
        (lambda: list(Town(0, game=Game.grid(2, 2, "square")).replay("RP")), "finds no button"),
    ],
)
def test_refusals(action, words):
    with pytest.raises(InputError, match=words):
        action()


def test_cells_may_be_lists_or_arrays():
    town = Town("000/000", start=np.array([1, 2]))
    assert town.moves_through([[0, 2]]) == tour_through(town, np.array([[0, 2]])).moves == "UP"
