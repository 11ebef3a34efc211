"""Every student's puzzle has the properties that the key states, and every question is fair."""

import heapq
import json
import subprocess
import sys
from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from teachkit.course.homework.assignment import Assignment
from teachkit.course.homework.questions.arguments import ARGUMENTS
from teachkit.course.homework.questions.functions import FUNCTIONS
from teachkit.course.homework.questions.puzzles import PUZZLES, own_letters
from teachkit.course.homework.sheets import opening
from teachkit.course.lessons import shipped_lessons
from teachkit.course.run import read_notebook
from teachkit.draw import board_picture
from teachkit.errors import InputError
from teachkit.exercises import judge
from teachkit.exercises.homework import Sheet
from teachkit.exercises.homework.forms import FORMS
from teachkit.exercises.homework.tasks import TASKS
from teachkit.exercises.lesson11 import with_turns
from teachkit.lights import Game, Town, cheapest_tour, solve, tour_through
from teachkit.maze import Maze, collect, escape, nearest_first, visited_by_cell
from teachkit.maze.turns import take_turns
from tests.homework import by_hand

each_lesson = pytest.mark.parametrize("lesson", PUZZLES)
FOUR = Game.grid(4, 4)


def route(text, steps, keys):
    maze = Maze.parse(text)
    assert maze.shape == (9, 15) and escape(maze).steps == steps and len(maze.keys) == keys
    for key in maze.keys.values():
        assert escape(Maze.parse(text.replace(key, "."))) is None
    if keys:
        assert visited_by_cell(maze).route is None
    else:
        assert len(take_turns(maze, stack=True)[0].path) - 1 > steps


def order(text, steps, robots):
    maze = Maze.parse(text)
    assert (len(maze.starts), len(maze.keys)) == (robots, 6)
    assert collect(maze).steps == steps < nearest_first(maze).steps


def heap(text):
    items, entry = json.loads(text)
    assert len(items) == 11 and by_hand.heap_fault(items) is None
    heapq.heappush(items, entry)
    assert items.index(entry) == 2
    last = items[-1]
    heapq.heappop(items)
    assert items == PUZZLES["3b"].solve(text) and items.index(last) > 2


def calculator(text):
    start, goal, plus, times, minus = json.loads(text)
    numbers = {start}
    for _ in range(8):
        assert goal not in numbers
        numbers = {it for n in numbers for it in (n + plus, n * times, n - minus) if 0 <= it < 1000}
    assert goal in numbers


def pops(text):
    graph, bounds = json.loads(text)
    best, waiting, order = {"S": 0}, {"S"}, ""
    while not order.endswith("G"):
        totals = {best[node] + bounds[node]: node for node in waiting}
        assert len(totals) == len(waiting)
        waiting.remove(node := totals[min(totals)])
        order += node
        for after, length in graph[node].items():
            if best[node] + length < best.get(after, 1000):
                best[after] = best[node] + length
                waiting.add(after)
    assert order == PUZZLES["4b"].solve(text) and (len(order), len(set(order))) == (7, 6)
    assert by_hand.too_high(graph, bounds, "G") == []


def presses(text, game, fewest, solutions):
    answer = game.solve(text)
    assert (answer.minimum, answer.count) == (fewest, solutions)
    assert solutions == 1 or answer.solution.sum() >= fewest + 2


def impossible(text):
    assert text.count("1") == 8 and not Game.outline(text).solve(text).solvable
    assert text.count("_") == 5


def tour(text):
    cells = [tuple(cell) for cell in np.argwhere(FOUR.solve(text).solution).tolist()]
    assert cheapest_tour(Town(text)).cost == 12 < tour_through(Town(text), cells).cost


def turns(text):
    assert with_turns(Maze.parse(text)) == 20


PROPERTIES = {
    "1": (route, 30, 0),
    "2": (route, 50, 3),
    "2b": (calculator,),
    "3": (order, 120, 1),
    "3b": (heap,),
    "4": (order, 80, 2),
    "4b": (pops,),
    "5": (presses, Game.grid(3, 4), 5, 1),
    "6": (presses, Game.grid(3, 4), 6, 1),
    "7": (impossible,),
    "8": (presses, Game.grid(5, 5), 9, 4),
    "9": (presses, Game.grid(3, 3, states=3), 9, 1),
    "10": (tour,),
    "11": (turns,),
}


def earns(lesson, text, answer):
    try:
        PUZZLES[lesson].cost(text, answer)
    except InputError:
        return False
    return True


def most_copies_that_earn(lesson, texts):
    """On how many of the others' puzzles does one student's answer earn full or half marks?"""
    answers = [FORMS[lesson].read(PUZZLES[lesson].solve(text)) for text in texts]
    return max(sum(earns(lesson, text, answer) for text in texts) - 1 for answer in answers)


def test_a_parity_pattern_proves_few_other_boards_and_no_other_pattern_proves_its_own():
    texts = [PUZZLES["7"].make(f"student {number}") for number in range(200)]
    every = np.array(list(product([0, 1], repeat=11)))
    proofs = Counter()
    for text in texts:
        game = Game.outline(text)
        (y,) = every[
            ~(every @ game.matrix % 2).any(axis=1) & (every @ game.light_vector(text) % 2 > 0)
        ]
        assert earns("7", text, FORMS["7"].read(game.text(game.light_board(y))))
        proofs[game.light_board(y).tobytes()] += 1
    assert max(proofs.values()) <= 200 / 20
    assert not earns("7", text, game.light_board(y) + ~game.is_light)


def test_an_order_of_keys_suits_few_others_even_in_the_same_maze():
    texts = [own_letters("@aAbBcdef", Random(number)) for number in range(200)]
    assert max(Counter(frozenset(text) for text in texts).values()) <= 200 / 20
    first, second = texts[:2]
    order = PUZZLES["3"].solve(first)
    assert earns("3", first, order) and not earns("3", second, order)
    assert not earns("3", first, order[::-1])  # the doors are shut


# The first two are slow to make. An answer to the others can suit many puzzles.
CLASSES = {"3": 6, "4": 6, "4b": 100, "11": 100}


@pytest.mark.parametrize("is_class", [False, pytest.param(True, marks=pytest.mark.slow)])
@each_lesson
def test_every_students_puzzle_is_as_hard_as_the_next_and_their_own(lesson, is_class):
    students = CLASSES.get(lesson, 40) if is_class else 2
    puzzle, (check, *figures) = PUZZLES[lesson], PROPERTIES[lesson]
    texts = [puzzle.make(f"student {number}") for number in range(students)]
    assert len(set(texts)) > 0.8 * students
    assert most_copies_that_earn(lesson, texts) <= students / 20
    for text in texts:
        check(text, *figures)
        assert puzzle.cost(text, FORMS[lesson].read(puzzle.solve(text))) == puzzle.best
        with pytest.raises(InputError):
            puzzle.cost(text, FORMS[lesson].read(json.loads(puzzle.example)))


def test_every_answer_that_works_is_accepted_in_any_form():
    puzzle, game = PUZZLES["8"], Game.grid(5, 5)
    text = puzzle.make("a")
    best = game.solve(text).best
    forms = best, best.tolist(), best.ravel().tolist(), "".join(map(str, best.ravel())), str(best)
    assert [puzzle.cost(text, FORMS["8"].read(form)) for form in forms] == [9] * 5
    text, proofs = "1111/1101/1000/0000", 0  # as sheets with no holes have it
    impossible = not FOUR.solve(text).solvable
    for top in product([0, 1], repeat=4):  # the first row decides a parity pattern
        rows = [np.zeros(4, int), np.array(top)]
        while len(rows) < 5:
            rows.append((np.convolve(rows[-1], [1, 1, 1], "same") + rows[-2]) % 2)
        if (rows[1:] * FOUR.board(text)).sum() % 2:
            proofs += PUZZLES["7"].cost(text, FORMS["7"].read(np.array(rows[1:]))) == 0
    assert impossible and proofs == 8


@each_lesson
def test_a_function_can_be_written_without_a_solver_and_not_guessed(lesson):
    exercise = FUNCTIONS[lesson].exercise
    function = getattr(by_hand, exercise.name)
    assert judge(exercise, function).passed
    results = Counter(repr(function(*case)) for case in exercise.random_cases("secret", 24))
    assert max(results.values()) < 18  # which would earn half marks
    assert all(exercise.worked(*case) == result for case, result in TASKS[lesson].examples)
    sheet = Sheet("")
    assert sheet.check_open_cases(lesson, function).passed
    assert sheet.check_open_cases(lesson, lambda *_: -1).status == "wrong"


@each_lesson
def test_a_question_names_a_section_of_its_lesson(lesson):
    (path,) = shipped_lessons().glob(f"{lesson.zfill(2 + lesson.endswith('b'))}_*.ipynb")
    lines = "\n".join(cell.source for cell in read_notebook(path).cells).splitlines()
    headings = {line.lstrip("# ") for line in lines if line.startswith("##")}
    assert {PUZZLES[lesson].section, FUNCTIONS[lesson].section} <= headings
    assert len(ARGUMENTS[lesson][1]) == 3


@each_lesson
def test_the_check_of_form_tells_nothing_else(lesson):
    puzzle, sheet = PUZZLES[lesson], Sheet("")
    right = sheet.check_form(lesson, puzzle.solve(puzzle.make("a")))
    assert repr(right) == repr(sheet.check_form(lesson, json.loads(puzzle.example)))
    assert [repr(sheet.check_form(lesson, it))[0] for it in (..., 7, "?", None)] == list("○✗✗✗")


def test_a_failing_open_case_is_shown_with_all_its_arguments():
    said = Sheet("").check_open_cases("2b", lambda size, turns, target: -1).message
    assert all(name in said for name in ("size", "turns", "target"))


def test_a_sheet_imports_no_answers():
    code = "import sys, teachkit.exercises.homework; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "teachkit.exercises.homework.sheet" in loaded
    assert not [it for it in loaded if it.startswith(("teachkit.course", "teachkit.exercises.les"))]


@each_lesson
def test_the_sheets_own_solution_knows_only_the_open_cases(lesson):
    sheet, exercise = Sheet(""), FUNCTIONS[lesson].exercise
    sheet.check_open_cases(lesson, ...)
    (case,) = exercise.random_cases("secret", 1)
    assert sheet.exercise.attempt(sheet.exercise.worked, case=case).problem


@pytest.mark.parametrize(
    "body, passes",
    [
        ("next((y for y in null_space(np.array(A).T) if y @ b % 2), None)", True),
        ("next((y for y in null_space(list(zip(*A))) if y @ b % 2), None)", True),
        ("[board_picture(A), eliminate(A).rank] and by_hand.proof(A, b)", True),
        ("by_hand.proof(A, b) if solve(np.array(A), np.array(b)) is None else None", False),
    ],
)
def test_a_sheet_has_the_helpers_that_it_allows_and_refuses_other_solvers(body, passes):
    names = dict(__name__="__main__", by_hand=by_hand, solve=solve, board_picture=board_picture)
    exec(opening(Assignment("secret", ["7"]), "ada", "en"), names)
    result = names["sheet"].check_open_cases("7", eval(f"lambda A, b: {body}", names))
    assert (result.passed, result.mistake) == (passes, None if passes else "calls a solver")


@each_lesson
def test_no_picture_of_a_case_is_passed_off_as_a_result(lesson):
    exercise = FUNCTIONS[lesson].exercise
    for function in (lambda *_: 1 / 0), (lambda *_: []):
        scene = judge(exercise, function).scene
        assert ("A right one" in (scene.picture.svg if scene else "")) == (
            lesson in ("5", "6", "8")
        )
