"""What lesson 7 says without computing it on the page."""

import re
from itertools import product

import numpy as np

from teachkit.lights import Game
from teachkit.lights.bfs import layer_counts
from teachkit.lights.elimination import eliminate

FOUR = Game.grid(4, 4)


def test_two_of_the_four_solutions_of_the_opening_board_leave_the_corner_alone(page):
    oblong, (board,) = page["oblong"], page.call("Play").args
    solutions = [oblong.text(x).replace("\n", "/") for x in oblong.solve(board)]
    assert len(solutions) == 4
    assert sorted(x for x in solutions if x[0] == "0") == ["001/101", "011/010"]


def test_the_reduced_rows_of_two_by_three_and_its_two_bases(page):
    oblong = page["oblong"]
    done = eliminate(oblong.matrix)
    assert done.free == [4, 5]
    assert done.reduced[:4, 4:].tolist() == [[1, 1], [1, 0], [1, 1], [0, 1]]
    tee, corners = oblong.null_space
    assert (tee.tolist(), corners.tolist()) == ([1, 1, 1, 0, 1, 0], [1, 0, 1, 1, 0, 1])
    assert (tee ^ corners).tolist() == [0, 1, 0, 1, 1, 1]


def test_each_button_changes_two_corners_and_one_other_pattern_covers_the_corner(page):
    oblong = page["oblong"]
    assert (oblong.light_vector("101/101") @ oblong.matrix == 2).all()
    patterns = [y for y in product([0, 1], repeat=6) if not (y @ oblong.matrix % 2).any()]
    assert sum(y[0] for y in patterns) == 2


def test_search_reaches_every_three_by_three_board_and_a_plus_clears_the_centre(page):
    three = page["three"]
    assert sum(layer_counts(three)) == 512
    assert not three.apply("000/010/000", "010/111/010").any()


def test_five_lights_can_be_changed_without_losing_the_solutions(page):
    five, (board,) = page["five"], page.call("SolutionSets").args
    uncovered = ~five.light_board(five.left_null_space.any(axis=0)).astype(bool)
    assert np.argwhere(uncovered).tolist() == [[1, 1], [1, 3], [2, 2], [3, 1], [3, 3]]
    for start, cell in product([0, board], five.lights):
        changed = five.board(start)
        changed[cell] ^= 1
        assert five.solve(changed).solvable == uncovered[cell]


def test_the_example_of_the_text_form_does_not_answer_its_exercise(page):
    (example,) = re.findall(r'"((?:[01]{4}/){3}[01]{4})"', page.prose)
    assert FOUR.solve(example).solvable


def test_the_lengths_of_the_solutions_of_nineteen_by_nineteen(page):
    shown = page.call("SolutionSets", 1)
    counts = shown.keywords["game"].solve(*shown.args).histogram()
    assert min(counts) == 141 and counts[141] == 28 and page.states(141, 28, sum(counts.values()))
    assert sum(n for presses, n in counts.items() if abs(presses - 180) < 10) > 2**15


def test_homework_one_light_repairs_five_by_five_but_not_four_by_four(page):
    def repairs(game):
        return {tuple(tests) for tests in game.left_null_space.T if tests.any()}

    assert len(repairs(page["five"])) == 2 ** page["five"].nullity - 1
    assert len(repairs(FOUR)) < 2**FOUR.nullity - 1


def test_homework_a_quiet_pattern_beside_its_mirror_image_is_quiet():
    for q in map(FOUR.press_board, FOUR.null_space):
        doubled = np.hstack([q, np.zeros((4, 1), dtype=int), q[:, ::-1]])
        assert not Game.grid(4, 9).apply(0, doubled).any()


def test_every_small_board_has_solutions_or_a_proof_and_never_both():
    presses, boards = (np.array(list(product((0, 1), repeat=n))) for n in (2, 3))
    for entries in product((0, 1), repeat=6):
        A = np.reshape(entries, (3, 2))
        parity = boards[~(boards @ A % 2).any(axis=1)]
        for b in boards:
            solutions = (presses @ A.T % 2 == b).all(axis=1).sum()
            assert solutions == (0 if (parity @ b % 2).any() else 2 ** (2 - eliminate(A).rank))
