"""Copies are reported, and work that was done alone is not."""

import inspect
import json
import re

from teachkit.course.homework.assignment import Assignment
from teachkit.course.homework.likeness import alike
from teachkit.course.homework.questions.arguments import ARGUMENTS
from teachkit.course.homework.questions.functions import FUNCTIONS
from teachkit.course.homework.sheets import sheet
from tests.homework import by_hand

QUEUE = """
def farthest(grid):
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            if grid[r][c] == "S":
                start = (r, c)
    dist = {start: 0}
    queue = deque([start])
    while queue:
        r, c = queue.popleft()
        for dr, dc in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
            nr, nc = r + dr, c + dc
            if 0 <= nr < len(grid) and 0 <= nc < len(grid[0]):
                if grid[nr][nc] != "#" and (nr, nc) not in dist:
                    dist[(nr, nc)] = dist[(r, c)] + 1
                    queue.append((nr, nc))
    return max(dist.values())
"""
SAME_IDEA = """
def farthest(grid):
    rows, cols = len(grid), len(grid[0])
    for i in range(rows):
        for j in range(cols):
            if grid[i][j] == "S":
                start = (i, j)
    q = deque([start])
    d = {start: 0}
    while q:
        x, y = q.popleft()
        for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            a, b = x + dx, y + dy
            if 0 <= a < rows and 0 <= b < cols and grid[a][b] != "#" and (a, b) not in d:
                d[(a, b)] = d[(x, y)] + 1
                q.append((a, b))
    return max(d.values())
"""
WORDS = (
    "When we take out a cell at distance d we only put in cells at distance d + 1, and they go "
    "behind everything else, so nothing further can come in until the d cells have all gone."
)
OTHER_WORDS = (
    "The queue is first in, first out. A cell of layer d + 2 is added only by one of layer d + 1, "
    "and by the time that one is at the front, every cell of layer d has left the queue."
)


def flags(lesson, kind, **answers):
    students = {id: {"name": "", "puzzles": {lesson: ""}} for id in answers}
    assignment, notebooks = Assignment("secret", [lesson], students), {"damaged": b"{"}
    notebook = sheet(assignment, next(iter(answers)))
    (cell,) = [it for it in notebook.cells if it.metadata.get("question") == f"{lesson} {kind}"]
    for id, cell.source in answers.items():
        notebooks[id] = json.dumps(notebook).encode()
    return {id: " ".join(its) for id, its in alike(assignment, notebooks).items()}


def test_new_names_comments_and_prints_do_not_hide_a_copy():
    disguised = re.sub(r"\bdist\b", "steps", QUEUE).replace("queue", "todo")
    disguised = "%pip install x\n" + disguised.replace("    while", "    print(1)  # go\n    while")
    own = inspect.getsource(by_hand)
    found = flags("1", "function", ada=QUEUE, bob=disguised, cy=SAME_IDEA, di=own, ed="def (")
    assert set(found) == {"ada", "bob"} and "bob" in found["ada"] and "ada" in found["bob"]


def test_a_copy_is_found_in_the_helpers():
    own = inspect.getsource(by_hand)
    assert set(flags("2", "function", ada=own, bob=own.replace("reachable", "go"))) == {
        "ada",
        "bob",
    }


def test_a_short_function_that_everyone_writes_alike_is_not_reported():
    everyone = dict.fromkeys(map(str, range(30)), inspect.getsource(by_hand.heap_fault))
    assert flags("3b", "function", **everyone) == {}
    three_lines = inspect.getsource(by_hand.count_solutions) + inspect.getsource(by_hand.dot)
    assert flags("9", "function", **dict.fromkeys(everyone, three_lines)) == {}
    other = three_lines.replace("every", "xs").replace("row", "line")
    assert set(flags("9", "function", a=three_lines, b=three_lines, c=other)) == {"a", "b"}


def test_the_key_is_recognised():
    for lesson in "3b", "4", "11":
        key, own = FUNCTIONS[lesson].exercise.source, inspect.getsource(by_hand)
        found = flags(lesson, "function", ada=key, bob=own)
        assert list(found) == ["ada"] and "key" in found["ada"]
    scheme = " ".join(ARGUMENTS["1"][1])
    assert list(flags("1", "argument", ada=f"{WORDS} {scheme}", bob=OTHER_WORDS)) == ["ada"]


def test_a_copied_argument_is_reported_but_not_a_short_one_or_the_question_said_again():
    answers = {"ada": WORDS, "bob": WORDS.upper().replace("GONE", "left"), "cy": OTHER_WORDS}
    answers |= dict.fromkeys(
        ["di", "ed"], ARGUMENTS["1"][0] + " Because it is first in, first out."
    )
    assert set(flags("1", "argument", **answers)) == {"ada", "bob"}
