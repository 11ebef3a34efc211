"""Runaway code of every kind is stopped, and leaves Python as it found it."""

import builtins
import itertools
import queue
import sys
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from teachkit.checker import watch
from teachkit.checker.guard import guarded
from teachkit.course.run import read_notebook, run_notebook
from tests.browser.lab import write_notebook


def one_line():
    while True: pass  # fmt: skip  # noqa: E701


def bare_except():
    while True:
        try:
            while True:
                pass
        except:  # noqa: E722
            continue


def keeps_its_errors():
    errors = []
    while True:
        try:
            one_line()
        except BaseException as error:
            errors.append(error)


def returns_from_finally():
    try:
        one_line()
    finally:
        return 4  # noqa: B012


def endless_comprehension():
    return [n for n in itertools.count() if n < 0]


def no_visited_set():
    waiting = deque([0])
    while waiting:
        cell = waiting.popleft()
        waiting.extend([cell + 1, cell - 1])


def prints_for_ever():
    while True:
        print("here")


def waits_on_an_empty_queue():
    waiting = queue.Queue()
    while waiting:
        waiting.get()


ENDLESS = [
    one_line,
    bare_except,
    keeps_its_errors,
    returns_from_finally,
    endless_comprehension,
    no_visited_set,
    prints_for_ever,
    waits_on_an_empty_queue,
]


@pytest.mark.parametrize("code", ENDLESS)
def test_endless_code_is_stopped(code):
    before = (sys.gettrace(), sys.stdout, builtins.input)
    outcome = guarded(code, lines=20_000)
    assert outcome.endless and outcome.value is None
    assert (sys.gettrace(), sys.stdout, builtins.input) == before


@pytest.mark.parametrize("code", ENDLESS)
def test_endless_code_is_stopped_in_any_thread(code):
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(guarded, code, lines=20_000).result().endless


def test_hungry_code_is_stopped_by_its_memory(monkeypatch):
    monkeypatch.setattr(watch, "MEMORY_BYTES", 30_000_000)

    def copies_paths():
        paths = [[0]]
        for _ in range(9_000):
            paths.append(paths[-1] + [0])

    assert "30 MB of memory" in guarded(copies_paths).problem


@pytest.mark.parametrize(
    "limit, step",
    [("CPU_SECONDS", lambda: sum(range(10**5))), ("WALL_SECONDS", lambda: time.sleep(0.01))],
)
def test_few_slow_lines_are_stopped_by_the_clock(monkeypatch, limit, step):
    monkeypatch.setattr(watch, limit, 0.1)

    def slow():
        for _ in range(2_000):
            step()

    assert "for seconds" in guarded(slow).problem


def test_a_slow_import_is_not_held_against_the_learner(monkeypatch, tmp_path):
    (tmp_path / "slow_to_import.py").write_text("import time\ntime.sleep(1.2)\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(watch, "WALL_SECONDS", 1)

    def imports():
        import slow_to_import

        return slow_to_import.__name__

    assert guarded(imports).value == "slow_to_import"


def test_runaway_recursion_shows_its_line_once():
    def down(n):
        return down(n + 1)

    outcome = guarded(lambda: down(0))
    assert isinstance(outcome.error, RecursionError)
    assert outcome.where.count("return down(n + 1)") == 1


def test_input_is_refused_even_in_a_retry_loop():
    def asks():
        while True:
            try:
                return int(input("How many? "))
            except:  # noqa: E722
                pass

    outcome = guarded(asks)
    assert "input()" in outcome.problem and not outcome.endless


def test_exit_is_an_ordinary_error():
    assert "SystemExit" in guarded(sys.exit).problem


def test_the_stop_button_still_works():
    def interrupted():
        raise KeyboardInterrupt

    before = (sys.gettrace(), sys.stdout)
    with pytest.raises(KeyboardInterrupt):
        guarded(interrupted)
    assert (sys.gettrace(), sys.stdout) == before


def test_a_flood_of_print_is_cut(capsys):
    outcome = guarded(lambda: print("row\n" * 100_000))
    assert outcome.printed.startswith("row\nrow") and outcome.printed.endswith("more characters")
    assert len(outcome.printed) < 200
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "hungry", [lambda: list(itertools.product([0, 1], repeat=40)), lambda: sum(itertools.count())]
)
def test_one_call_that_never_leaves_compiled_code_is_stopped(hungry):
    real = itertools.product
    assert guarded(hungry).endless and itertools.product is real


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can refuse memory")
def test_one_huge_allocation_is_refused():
    assert "memory" in guarded(lambda: [0] * 10**9).stopped


def test_a_debuggers_warning_is_not_the_learners_output(monkeypatch):
    real = sys.settrace
    monkeypatch.setattr(sys, "settrace", lambda f: (print("WARNING", file=sys.stderr), real(f)))
    assert guarded(lambda: 1).printed == ""


def test_a_library_is_known_through_a_link(tmp_path):
    (tmp_path / "linked").symlink_to(Path(queue.__file__).parent)
    assert watch.is_library(str(tmp_path / "linked" / "queue.py"))
    assert not watch.is_library(str(tmp_path / "mine.py"))


@pytest.mark.slow
def test_a_kernel_outlives_exit_and_a_vast_list(tmp_path):
    cells = [
        "from itertools import product\nfrom teachkit.exercises.lesson09 import exercises",
        *(
            f"def find_taps(bits, size):\n    return {body}\n"
            "assert exercises.find_taps.check(find_taps).status == 'stopped'"
            for body in ("exit()", "quit()", "list(product([0, 1], repeat=40))")
        ),
        "print('alive')",
    ]
    notebook = read_notebook(write_notebook(tmp_path / "a.ipynb", cells))
    run_notebook(notebook, tmp_path / "a.ipynb")
    assert notebook.cells[-1].outputs[0].text == "alive\n"
