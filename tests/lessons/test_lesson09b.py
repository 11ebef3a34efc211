"""What lesson 9b says without computing it on the page."""

from itertools import combinations, product

import numpy as np

from teachkit.lights import RULES, Game, nullity

COVERED = ["plus", "block", "diagonal", "row-column"]


def test_which_rules_the_all_on_proof_covers():
    games = {rule: Game.grid(5, 5, rule) for rule in RULES}
    covered = [
        rule
        for rule, game in games.items()
        if np.array_equal(game.matrix, game.matrix.T) and game.matrix.diagonal().all()
    ]
    assert covered == COVERED


def test_all_on_can_be_cleared_on_every_graph_of_five_nodes():
    pairs, presses = list(combinations(range(5), 2)), np.array(list(product((0, 1), repeat=5)))
    for edges in product((0, 1), repeat=len(pairs)):
        A = np.eye(5, dtype=int)
        for (a, b), joined in zip(pairs, edges, strict=True):
            A[a, b] = A[b, a] = joined
        assert (presses @ A % 2).all(axis=1).any()


def test_the_opening_size(page):
    (side,) = page.call("AllOn").args
    assert page.states(side, nullity(side, side)) and Game.grid(side, side).solve(1).solvable


def test_the_marked_neighbours_of_each_marked_node(page):
    network, marks = page.call("handshake_scene").args
    assert (network.matrix @ marks - 1)[marks == 1].tolist() == [1, 3, 1, 3, 1, 1]


def test_one_lopsided_stencil_in_five_cannot_light_four_by_four():
    lopsided = [it for it in product((0, 1), repeat=9) if it[4] and it != it[::-1]]
    solved = [Game.grid(4, 4, np.reshape(it, (3, 3))).solve(1).solvable for it in lopsided]
    assert round(len(solved) / solved.count(False)) == 5


def test_those_rules_light_a_torus_too():
    for rule, rows, columns in product(COVERED, range(1, 5), range(1, 5)):
        assert Game.grid(rows, columns, rule, torus=True).solve(0, target=1).solvable


def test_the_widget_that_the_text_suggests(page):
    assert len(page.suggested()) == 1
