"""A judge takes every valid step, and no other."""

import random
import re
from itertools import permutations, product

import pytest

from teachkit.errors import InputError
from teachkit.language import speaking
from teachkit.practice import TOPICS, question
from teachkit.practice._graphs import Lattice
from teachkit.practice._rows import read_operation
from teachkit.practice.dijkstra import Dijkstra
from teachkit.practice.protocol import Wrong
from tests.practice.test_questions import pressed, proofs, solutions
from tests.russian import english_in


def lines_before(it, name, last=False):
    worked = it.worked()
    places = [n for n, (step, _) in enumerate(worked) if step.name == name]
    return [line for _, line in worked[: places[-last]]]


def accepted(it, lines, candidates):
    return {each for each in candidates if not it.judge([*lines, each]).fault}


def written(vectors):
    return {"".join(map(str, it)) for it in vectors}


def every(length):
    return written(product("01", repeat=length))


# The steps that have several right answers. Each has a test of its own, below.
OPEN = "operation|step|settle|path|a solution|null space|y|press in row 0"


@pytest.mark.parametrize("topic", TOPICS)
def test_a_slip_in_any_step_is_caught_there_and_explained(topic):
    it, caught = question(topic, 1), 0
    worked = it.worked()
    for number, (step, line) in enumerate(worked):
        assert set(line) <= {*step.keys, " "}, "the keypad can type it"
        lines = [line for _, line in worked[:number]]
        for at, old in enumerate(line * (not re.fullmatch(OPEN, step.name))):
            others = [key for key in step.keys if key.isalnum() and key != old]
            for new in random.Random(at).sample(others, min(2, len(others))) * old.isalnum():
                try:
                    progress = it.judge([*lines, line[:at] + new + line[at + 1 :], "never read"])
                except InputError as error:
                    assert it.judge(lines).next and error.args[0]
                    with pytest.raises(InputError):  # the slip itself could not be read
                        it.judge([*lines, line[:at] + new + line[at + 1 :]])
                    continue
                assert len(progress.done) == number and progress.fault
                assert "{" not in progress.fault and "None" not in progress.fault
                caught += 1
    assert caught >= 8


@pytest.mark.parametrize("topic", TOPICS)
def test_nonsense_is_refused_and_is_not_called_wrong(topic):
    it = question(topic, 2, 1)
    lines = [line for _, line in it.worked()]
    for number, nonsense in product(range(len(lines)), ["", " ", "zz?", "1.5", "²", "9" * 5000]):
        with pytest.raises(InputError):
            it.judge([*lines[:number], nonsense])
    with pytest.raises(InputError):
        it.judge([*lines, "1"])


def test_new_neighbours_may_join_in_any_order_and_the_search_follows_it():
    it = question("bfs", 3)
    near = "".join(it.graph.roads["A"])
    orders = set(map("".join, permutations(near)))
    tried = {"".join(each) for size in (1, 2, 3, 4) for each in permutations(it.graph.nodes, size)}
    assert len(orders) > 1 and accepted(it, [], tried) == orders
    assert near[-1] in it.judge([near[::-1]]).next.name
    assert it.judge([line for _, line in it.worked([near[::-1]])]).next is None


def test_either_tie_and_either_cheapest_path_is_right():
    edges = ("A", "B", 2), ("A", "C", 2), ("A", "D", 9), ("B", "D", 3), ("C", "D", 3)
    it = Dijkstra(1, Lattice(("AB", "CD"), edges), "D")
    assert accepted(it, ["2 2 9"], "ABCD") == {"B", "C"}
    lines = ["2, 2, 9", "c", "5", "B", "5", "D"]
    paths = {"".join(each) for size in (1, 2, 3, 4) for each in permutations("ABCD", size)}
    assert accepted(it, lines, paths) == {"ABD", "ACD"}


def test_a_star_takes_the_least_total_and_not_the_least_cost():
    differed = 0
    for it in (question("astar", seed) for seed in range(12)):
        g = it.graph.roads["A"]
        f = {node: g[node] + it.estimate(node) for node in g}
        best = {node for node in f if f[node] == min(f.values())}
        assert accepted(it, [it.worked()[0][1]], it.graph.nodes) == best
        differed += min(g, key=g.get) not in best
    assert differed


@pytest.mark.parametrize("topic", ["reduce", "solve", "impossible"])
def test_any_row_operations_can_be_followed_to_the_end(topic):
    it, dice, lines = question(topic, 4), random.Random(0), []
    rows = [[*row, *getattr(it, "b", ())[n : n + 1]] for n, row in enumerate(it.matrix)]
    for sign in "+↔++↔":
        one, other = dice.sample(range(len(rows)), 2)
        lines.append(f"{one} {sign} {other}")
        if sign == "+":
            rows[one] = [a ^ b for a, b in zip(rows[one], rows[other], strict=True)]
            lines.append(str(rows[one]))
        else:
            rows[one], rows[other] = rows[other], rows[one]
    assert len(it.judge(lines).done) == len(lines)
    assert it.worked(lines)[-1][1] == it.worked()[-1][1]
    assert it.judge(["1 + 1"]).fault


def test_row_operations_are_read_as_people_write_them():
    for typed in "2+0", "r2 += r0", "R2 = R2 + R0", "r2 ← r0 + r2", "Add row 0 to row 2", "2^=0":
        assert read_operation(typed, 3) == ("+", 2, 0)
    for typed in "0↔2", "r0 <-> r2", "swap rows 0 and 2", "0s2":
        assert read_operation(typed, 3) == ("↔", 0, 2)
    for typed in "2 0", "r2 = r0 + r1", "2+0+2", "3+0", "2=2+0+2", "12+0":
        with pytest.raises(InputError):
            read_operation(typed, 3)
    with pytest.raises(Wrong):
        read_operation("r1 += r1", 3)


def test_any_solution_and_any_basis_is_right():
    it = question("solve", 5)
    lines, found = lines_before(it, "a solution"), written(solutions(it.matrix, it.b))
    assert accepted(it, lines, every(5)) == found
    quiet = written(solutions(it.matrix, [0] * 4)) - {"00000"}
    assert accepted(it, [*lines, max(found)], every(5)) == quiet
    for one, other in permutations(quiet, 2):
        assert accepted(it, [*lines, max(found), one], every(5)) == quiet - {one}
        assert it.judge([*lines, max(found), one, other, " ".join(found)]).next is None
        assert it.judge([*lines, max(found), one, other, min(found)]).fault


def test_any_proof_is_right_whether_or_not_rows_are_reduced_first():
    it = question("impossible", 6, 3)
    right = written(proofs(it.matrix, it.b))
    assert len(right) > 1
    assert accepted(it, [], every(6)) == accepted(it, lines_before(it, "y"), every(6)) == right
    assert it.judge([min(right)]).next is None


def test_any_top_row_that_clears_the_board_is_right():
    it = question("chase", 7)
    lines = lines_before(it, "press in row 0")
    tops = accepted(it, lines, every(5))
    assert len(tops) == 4
    for top in tops:
        presses = [line for _, line in it.worked([*lines, top])[len(lines) :]]
        assert pressed(it.given()["board"], presses) == ["00000"] * 5


def test_a_mask_may_be_written_in_binary():
    it = question("masks", 8)
    m = it.answer()["masks"][0]
    forms = {f"{m}", f"{m:#b}", f"{m:06b}"}
    assert accepted(it, [], {*forms, f"{m + 1:#b}"}) == forms


@pytest.mark.parametrize("topic", TOPICS)
def test_in_russian_the_same_lines_are_right_and_no_step_is_english(topic):
    it = question(topic, 1)
    lines = [line for _, line in it.worked()]
    with speaking("ru"):
        worked = it.worked()
        assert [line for _, line in worked] == lines
        words = [it.text(), *(f"{step.name} {step.ask} {step.why}" for step, _ in worked)]
    assert not english_in(" ".join(words))
