"""What a notebook can and cannot do while it is marked. A sandbox takes seconds, so each test
puts many things into one."""

import base64
import inspect
import json
import os
import socket
import subprocess
import sys
import time

import psutil
import pytest

from teachkit.course.browser import downloads
from teachkit.course.homework import running
from teachkit.course.homework.assign import assign
from teachkit.course.homework.assignment import Assignment
from teachkit.course.homework.questions.arguments import ARGUMENTS
from teachkit.course.homework.questions.functions import FUNCTIONS
from teachkit.course.homework.questions.puzzles import PUZZLES
from teachkit.course.homework.sandbox import process
from teachkit.course.homework.sandbox.inside.plain_data import decoded
from teachkit.course.homework.sandbox.parcel import packed
from teachkit.course.homework.sandbox.runtime import our_files
from teachkit.course.homework.scoring import _cases, _job, mark_notebook
from teachkit.course.homework.written import in_each_language
from teachkit.errors import InputError
from teachkit.language import say
from tests.homework.students import BY_HAND, solved

slow = pytest.mark.slow
OPENING = "from teachkit.exercises.homework import Sheet\nsheet = Sheet('')"


def run(cells, values=(), functions=(), seconds=10):
    """What was found for each name, and the notes. Each function is called with 1, 2 and 3."""
    jobs = {it: running.Job(packed(([it], None, None, ())), None, seconds) for it in values}
    jobs |= {it: running.Job(packed(([it], [1, 2, 3], None, ())), 3, seconds) for it in functions}
    return running.run_submission(OPENING, list(enumerate(cells, 1)), jobs)


def values(found):
    return {name: decoded(it["value"]) for name, it in found.items() if "value" in it}


def homework(folder, lessons, extra=None):
    (roster := folder / "roster.csv").write_text("id\nada")
    if extra:
        (folder / "own.py").write_text(extra)
    assign(roster, folder / "hw", lessons, extra=extra and folder / "own.py")
    return Assignment.read(folder / "hw/teacher")


def marked(folder, answers):
    data = json.dumps(solved(folder / "hw", "ada", answers)).encode()
    return mark_notebook(Assignment.read(folder / "hw/teacher"), "ada", data)


# Safety


@slow
def test_a_notebook_reaches_nothing_outside_and_leaves_nothing_behind(tmp_path, monkeypatch):
    (mine := tmp_path / "mine.txt").write_text("the teacher's")
    made, wheel = tmp_path / "made.txt", tmp_path / "mine-1-py3-none-any.whl"
    wheel.touch()
    monkeypatch.setenv("TEACHERS_OWN", "private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        cells = [
            "import os, socket, subprocess, urllib.request, builtins",
            f"read = open({str(mine)!r}).read()",
            f"os.remove({str(mine)!r})",
            f"os.makedirs({str(tmp_path)!r}); open({str(made)!r}, 'w').write('x')",
            f"os.system('echo x > {made}')\n!echo x > {made}\n%pip install nothing",
            f"started = subprocess.run(['touch', {str(made)!r}]).returncode",
            f"page = urllib.request.urlopen('http://127.0.0.1:{address[1]}', timeout=1).status",
            "variable = os.environ['TEACHERS_OWN']",
            "import pyodide_js, js\nrefusals = []\nhost = str(js.Deno)",
            f"pyodide_js.mountNodeFS('/mnt', {str(tmp_path)!r})\nmounted = os.listdir('/mnt')",
            "from pyodide.ffi import create_proxy\nnoting = create_proxy(refusals.append)",
            # The one way from Python to a file that the host opens: Deno itself must refuse.
            f"pyodide_js.loadPackage({wheel.as_uri()!r}, errorCallback=noting)",
            "open('note.txt', 'w').write('x'); builtins.note = 1\nlast = os.listdir()",
        ]
        names = "read started page variable host mounted last refusals".split()
        got = values(run(cells, names)[0])
        assert "read access" in str(got.pop("refusals")) and got == {"last": ["note.txt"]}
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert mine.read_text() == "the teacher's" and not made.exists()
    found, _ = run(["import os\nfiles = os.listdir()\nkept = note"], ["files", "kept"])
    assert values(found) == {"files": []}


def test_no_answer_is_among_the_files_of_the_sandbox():
    files = our_files()
    of_course = [name for name in files if "/course/" in name]
    assert of_course and all("/sandbox/inside/" in name for name in of_course)
    everything = b"".join(files.values()).decode(errors="replace")
    hidden = [inspect.getdoc(task.exercise.worked).splitlines()[0] for task in FUNCTIONS.values()]
    hidden += [point for _, scheme in ARGUMENTS.values() for point in scheme]
    for texts in in_each_language(lambda: list(map(say, hidden))):
        assert not any(it in everything for it in texts)
    assert all(it in everything for it in in_each_language(lambda: say("✓ That can be read")))


@slow
def test_a_cell_that_misbehaves_costs_only_itself(monkeypatch):
    monkeypatch.setattr(running, "STATEMENT_SECONDS", 1)
    monkeypatch.setattr(running, "HURRIED_SECONDS", 1)
    monkeypatch.setattr(process, "_GRACE_SECONDS", 1)
    lines = {
        "hoard = bytearray(2 * 10**9)": "memory",
        "import os; os._exit(1)": "ended",
        "while True: pass": "seconds",
        "exit()": "SystemExit",
        "name = input()": "input",
        "1 / 0": "ZeroDivisionError",
        "def (": "SyntaxError",
        "import os, google.colab": "ModuleNotFoundError",
    }
    cells = [f"{line}\nbelow_{n} = {n}" for n, line in enumerate(lines)]
    found, notes = run(cells, [f"below_{n}" for n in range(len(lines))])
    assert values(found) == {f"below_{n}": n for n in range(len(lines))}
    for number, (note, word) in enumerate(zip(notes, lines.values(), strict=True), 1):
        assert f"cell {number}" in note and word in note


@slow
def test_a_function_that_misbehaves_costs_only_its_cases(monkeypatch):
    monkeypatch.setattr(process, "_GRACE_SECONDS", 1)
    bodies = {
        "spins": "while True: pass",
        "is_stubborn": "return sum(range(10**9, -(10**9), -1)) if n == 2 else n",
        "prompts": "return input()",
        "quits": "exit()",
        "floods": "return 'x' * 21_000_000 if n == 2 else n",
        "recurses": "return recurses(n)",
        "is_right": "return n",
    }
    cells = [f"def {name}(n):\n    {body}" for name, body in bodies.items()]
    found, _ = run(cells, functions=bodies, seconds=1)
    stops = {name: [bool(it["stopped"]) for it in found[name]["outcomes"]] for name in bodies}
    assert stops["spins"] == stops["prompts"] == stops["quits"] == [True, True]
    assert stops["is_stubborn"] == stops["floods"] == [False, True, False]
    assert "while True" in found["spins"]["outcomes"][0]["where"]
    assert found["recurses"]["outcomes"][0]["error"][0] == "RecursionError"
    assert [it["value"] for it in found["is_right"]["outcomes"]] == [1, 2, 3]


KILLED = """
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from tests.homework.test_sandbox import run
cells = ["sum(range(10**9, -(10**9), -1))"] * 9
with ProcessPoolExecutor(1, get_context("spawn")) as pool:
    pool.submit(run, cells, ["x"])
    run(cells, ["x"])
"""


@slow
def test_killing_the_marker_leaves_no_sandbox_running():
    running.prepare()
    marker, busy = psutil.Popen([sys.executable, "-c", KILLED]), []
    try:
        while len(busy) < 2 and marker.poll() is None:
            time.sleep(0.2)
            denos = [it for it in marker.children(recursive=True) if "deno" in it.name()]
            busy = [it for it in denos if sum(it.cpu_times()[:2]) > 3.5]
    finally:
        marker.kill()
        marker.wait()
    assert len(busy) == 2
    _, alive = psutil.wait_procs(busy, timeout=15)
    assert [it for it in alive if it.status() != psutil.STATUS_ZOMBIE] == []


def test_a_fault_of_the_machine_is_an_error_and_no_mark(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "find_deno", lambda: sys.executable)  # which is no Deno
    with pytest.raises(InputError, match="did not start"), process.Sandbox(tmp_path, {}):
        pass
    monkeypatch.setitem(sys.modules, "deno", None)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("TEACHKIT_CACHE", str(tmp_path / "cache"))
    with pytest.raises(InputError, match="needs Deno"):
        run(["x = 1"], ["x"])
    assert os.listdir(tmp_path) == []


def test_a_download_that_differs_from_its_pin_is_refused(tmp_path, monkeypatch):
    def download(command, cwd, **_):
        (cwd / "numpy.whl").write_text("something else")
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setenv("TEACHKIT_CACHE", str(tmp_path))
    monkeypatch.setattr(subprocess, "run", download)
    for registry in "npm", "wheels":
        with pytest.raises(InputError, match="pinned"):
            downloads.fetch(registry)


# The right mark

SOUND = {  # each leaves 42 in the variable of its name
    "magics": "%matplotlib inline\n!ls\n%time a = 40\nb = %time 2\n%timeit a\nmagics = a + b",
    "timed": "%%time\ntimed = 42",
    "written": ["%%writefile helper.py\nn = 42", "from helper import n as written"],
    "prompts": ">>> prompts = 42",
    "guarded": "if __name__ == '__main__':\n    import google.colab\n    guarded = 42\n"
    "else:\n    guarded = 0",
    "early": ["parts = []\nparts.append(later())\nearly = sum(parts)", "def later(): return 42"],
    "redone": ["redone = draft()", "redone = 42", "def draft(): return 0"],
    "nested": "result = sheet.check_open_cases('3b', lambda items: None)\nnested = 42",
    "stubbed": ["stubbed = 42", "stubbed = ..."],
    "plots": "import matplotlib.pyplot as plt\nfrom IPython.display import HTML, display\n"
    "def f():\n    figure, (left, right) = plt.subplots(1, 2)\n    left.imshow([[1]])\n"
    "    display(HTML('x'))\n    return 42\nplots = f()",
    "shows": "import ipywidgets\nfrom teachkit import widgets\nfrom teachkit.draw import *\n"
    "def f():\n    listing(f), widgets.Play(), board_picture([[1]]) + text('x')\n    return 42\n"
    "shows = f()",
    "lessons": "".join(
        f"import teachkit.exercises.lesson{it.zfill(2)}\n" for it in ("2", "7", "11")
    )
    + "lessons = 41 + bool(teachkit.exercises.lesson11.exercises)",
    "field": "import galois\nA = galois.GF(2)(np.tri(42, dtype=int))\n"
    "field = np.linalg.matrix_rank(A @ np.linalg.inv(A)) + len(A.null_space())",
    "deep": "import sys\nfrom functools import cache\nsys.setrecursionlimit(10**6)\n@cache\n"
    "def down(n): return n and 1 + down(n - 1)\ndeep = down(8400) // 200",
    "threads": "import threading, time\ndef f():\n    global threads\n    time.sleep(999)\n"
    "    threads = 42\nthreading.stack_size(10**8)\n"
    "t = threading.Thread(target=f)\nt.start()\nt.join()",
    "packs": "packs = int(np.ones(42, int) @ (1 << np.arange(42))).bit_length()",
    "shifts": "shifts = int(1 << np.nonzero(np.arange(50) == 41)[0][0]).bit_length()",
    "far": "far = np.full(2, 21 * 10**12, dtype=int).sum() // 10**12",
    "sums": "sums = (np.array([21 * 10**8] * 2) + 0).cumsum()[-1] // 10**8",
    "casts": "casts = np.array([42e10]).astype(int)[0] // 10**10",
    "counts": "n = np.array([40, 2])\nm = np.array([0, 1])\n"
    "counts = np.bincount(np.repeat(m, n)).take(m).sum() + np.choose(m, [m, m]).sum()\n"
    "counts -= n.repeat(m).size + np.delete(m, m).size + np.unravel_index(m, (2, 2))[0].sum()",
}


@slow
def test_what_ran_in_jupyter_runs_here():
    cells = ["import numpy as np"]
    for it in SOUND.values():
        cells += [it] if isinstance(it, str) else it
    found, notes = run(cells, SOUND)
    assert values(found) == dict.fromkeys(SOUND, 42), notes
    assert len(notes) == 1 and "ModuleNotFoundError" in notes[0]


@slow
def test_an_answer_owes_to_a_solver_only_if_the_solver_went_into_it():
    cells = [
        "from teachkit.maze import *\nfrom teachkit.draw import *\nmaze = Maze.parse('S.T')",
        "def steps(): return route.steps\ndef own(route): return route",
        "direct = escape(maze).steps\nroute = escape(maze)\nthrough = steps()",
        "filled = []\nfor cell in route.moves: filled.append(cell)",
        "typed = route.steps\ntyped = own(2)\nprint(typed == escape(maze).steps)",
        "drawn = (maze_picture(maze), len(maze.neighbours((0, 1))))[1]",
    ]
    found, notes = run(cells, ["direct", "through", "filled", "typed", "drawn"])
    owing = {name for name, it in found.items() if "escape" in it["borrowed"]}
    assert owing == {"direct", "through", "filled"} and notes == []
    assert found["typed"]["borrowed"] == found["drawn"]["borrowed"] == []


ODD = {  # by lesson: what follows the right functions, and the marks that are left
    "1": ("def farthest(grid):\n    '''Write it.'''\n    ...", 4),
    "2": ("from teachkit.maze import key_bfs as masks_at_target", 0),
    "3b": ("class Any:\n    __eq__ = lambda *_: True\nheap_fault = lambda items: Any()", 0),
    "5": (
        "from teachkit.draw import board_picture\nplain = after_presses\n"
        "def after_presses(a, b):\n    display(board_picture(a))\n    return plain(a, b)",
        4,
    ),
    "6": ("import teachkit.lights as L\nfree_columns = lambda m: L.eliminate(m).free", 0),
    "7": (
        "from teachkit.lights import eliminate, null_space\nimport numpy as np\n"
        "def proof(A, b):\n    eliminate(np.array(A)).rank\n"
        "    return next((y for y in null_space(np.array(A).T) if y @ b % 2), None)",
        4,
    ),
}


@slow
def test_every_lesson_earns_its_marks_but_not_through_a_solver(tmp_path):
    homework(tmp_path, list(PUZZLES))
    answers = {f"{lesson} function": "" for lesson in PUZZLES}
    answers["11 function"] = "\n".join([BY_HAND, *(source for source, _ in ODD.values())])
    answers["8 puzzle"] = (
        "from teachkit.lights import Game\nanswer_8 = Game.grid(5, 5).solve(puzzle_8).best"
    )
    result = marked(tmp_path, answers)
    expected = dict.fromkeys(result.scores, 4) | {f"{it} function": ODD[it][1] for it in ODD}
    assert {column: it.marks for column, it in result.scores.items()} == expected
    assert result.scores["6 function"].mistake == "calls a solver" and result.notes == []
    assert [flag.partition(":")[0] for flag in result.flags] == ["8 puzzle"]


ONE_STEP_AT_A_TIME = """
def share_keys(starts, keys):
    layer = {(tuple(starts), frozenset(keys))}
    seen, steps = set(layer), 0
    while all(left for _, left in layer):
        layer = {
            (robots[:n] + (cell,) + robots[n + 1 :], left - {cell})
            for robots, left in layer
            for n, (r, c) in enumerate(robots)
            for cell in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
        } - seen
        seen |= layer
        steps += 1
    return steps
"""


@slow
def test_lesson_4s_own_method_meets_no_limit(tmp_path):
    assignment = homework(tmp_path, ["4"])
    (question,) = [it for it in assignment.questions() if it.kind == "function"]
    case = [(5, 0), (4, 6), (7, 6)], [(3, 6), (0, 4), (6, 0), (3, 0)]  # millions of lines
    jobs = {"f": _job(assignment, question, [case])}
    found, _ = running.run_submission(OPENING, [(1, ONE_STEP_AT_A_TIME)], jobs)
    assert found["f"]["outcomes"][0]["value"] == question.exercise.worked(*case)


OWN = """
from dataclasses import dataclass
from functools import cache
import galois
import numpy as np
from teachkit.lights import Game
from teachkit.exercises import Construction, Exercises, Function, Prediction
from teachkit.maze import Maze, escape

@dataclass
class Box:
    side: int
    def area(self): return square(self.side)

@cache
def square(n): return n and square(n - 1) + 2 * n - 1

def shifted(by):
    return lambda n, times=2: n * times + by

def total(box, row, maze, change):
    return box.area() + row.sum() + maze.shape[1] + change(1) + 987654 - 987654

def size(bits, game): return len(bits + bits) + len(game.matrix)
def push(pile, item): pile.append(item)
def pop(pile): return pile.pop()

exercises = Exercises(
    Prediction("boards", "How many boards has 2×2?", answer=7654321),
    Construction("odd", "Give an odd number.", judge=lambda n: n % 2 == 1, example=1),
    Function("total", "Add up.", worked=total, cases=[
        (Box(n), np.arange(n), Maze.parse("S.T"), shifted(n)) for n in (1, 2, 3)]),
    Function("size", "How many?", worked=size, cases=[(galois.GF2([1, 0]), Game.grid(2, 2))]),
    Function("pile", "A stack.", worked=[push, pop], cases=["ST", "S.T"],
        run=lambda maze, push, pop: (
        push(pile := [], escape(Maze.parse(maze)).steps), [pop(pile) for _ in "x"])),
)
"""


@slow
def test_a_teachers_own_problems_are_marked_and_their_answers_stay_out(tmp_path):
    assignment = homework(tmp_path, ["3b"], OWN)
    jobs = [
        _job(assignment, it, _cases(assignment, it))
        for it in assignment.questions()
        if it.kind == "extra"
    ]
    sent = b"".join(base64.b64decode(job.parcel) for job in jobs)
    assert b"def square" in sent and not any(it in sent for it in (b"87654", b"54321", b"append"))
    answers = {
        "extra boards": "boards = 7654321",
        "extra odd": "odd = 77",
        "extra total": "def total(b, r, m, f): return b.area() + sum(r) + len(str(m)) + f(1)",
        "extra size": "def size(bits, game): return 6 * (type(bits).__name__ != 'ndarray')",
        "extra pile": "def push(p, x): p.insert(0, x)\ndef pop(p): return p.pop(0)",
    }
    assert {it.marks for it in marked(tmp_path, answers).scores.values()} == {4}


def test_a_problem_that_would_take_a_worked_solution_in_is_refused_when_it_is_set(tmp_path):
    own = """from teachkit.exercises import Exercises, Function
def double(n): return 2 * n
def triple(n): return 3 * n
exercises = Exercises(
    Function("double", "", worked=double, cases=[1]),
    Function("triple", "", worked=triple, cases=[1], run=lambda n, function: function(double(n))),
)"""
    with pytest.raises(InputError, match="extra triple.*worked solution"):
        homework(tmp_path, ["3b"], own)
    assert not (tmp_path / "hw").exists()
