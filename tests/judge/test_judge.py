"""The judge accepts right programs, and gives each wrong one a small input that it fails on."""

import json
import signal
import subprocess
import sys
import time
from itertools import product

import psutil
import pytest

from teachkit.cli import main
from teachkit.course.judge import judge, judging, running, source
from teachkit.course.judge.problems import PROBLEMS, cells, text_of
from teachkit.course.judge.samples import RIGHT, WRONG
from teachkit.course.judge.valid import is_valid
from tests.conftest import unavailable


def each(programs):
    pairs = [(problem, name) for problem in programs for name in programs[problem]]
    return pytest.mark.parametrize("problem, name", pairs)


@pytest.fixture
def judged(tmp_path, capsys):
    def judged(problem, name, text):
        if name.endswith(".cpp") and not running.compiler():
            unavailable("there is no C++ compiler")
        (path := tmp_path / name).write_text(text)
        status = main(["judge", problem, str(path), "--json"])
        said = json.loads(capsys.readouterr().out)
        assert status == (said["verdict"] != "AC")
        return said

    return judged


def output(text, given):
    done = subprocess.run([sys.executable, "-Sc", text], input=given.encode(), capture_output=True)
    return int(done.stdout)


@each(WRONG)
def test_a_known_wrong_program_gets_a_small_counterexample(judged, problem, name):
    said = judged(problem, name, source(problem, name))
    rows, columns = map(int, said["input"].split()[:2])
    assert said["verdict"] == "WA" and is_valid(problem, said["input"]) and rows * columns <= 40
    right = source(problem, next(iter(RIGHT[problem])))
    assert output(right, said["input"]) == said["expected"]
    assert output(source(problem, name), said["input"]) == said["got"] != said["expected"]


@pytest.mark.slow
@each({problem: [it for it in names if it.endswith(".cpp")] for problem, names in RIGHT.items()})
def test_a_right_program_is_accepted(judged, problem, name):
    assert judged(problem, name, source(problem, name))["verdict"] == "AC"


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_every_seed_gives_valid_tests_of_its_own(problem):
    tests = [problem.tests(seed) for seed in "abcd"]
    assert all(problem.allows(grid) for some in tests for grid in some + problem.examples)
    assert tests[0] == problem.tests("a") and len(set(tests[0]) - set(tests[1])) > 30
    assert {problem.answer(grid) < 0 for grid in problem.examples + tests[0][:20]} == {True, False}


def test_the_fewest_presses_agree_with_trying_every_set():
    for grid in (it for it in PROBLEMS["lights"].tests("") if cells(it) <= 10):
        spots = list(product(range(len(grid)), range(len(grid[0]))))
        counts = [
            sum(presses)
            for presses in product((0, 1), repeat=len(spots))
            if all(
                sum(
                    n
                    for n, (r, c) in zip(presses, spots, strict=True)
                    if abs(r - y) + abs(c - x) < 2
                )
                % 2
                == int(grid[y][x])
                for y, x in spots
            )
        ]
        assert PROBLEMS["lights"].answer(grid) == min(counts, default=-1)


@pytest.mark.parametrize(
    "problem, text",
    [
        ("escape", "1 3\nSTT\n"),
        ("escape", "2 2\nST\n"),
        ("escape", "1 3\nSgT\n"),
        ("escape", f"1 201\nS{'.' * 199}T\n"),
        ("collect", "1 2\n@b\n"),
        ("collect", "1 3\n@aB\n"),
        ("collect", "1 13\n@@@@abcdefghi\n"),
        ("lights", "01 1\n1\n"),
        ("lights", "1 1\n1"),
    ],
)
def test_an_input_outside_the_statement_is_not_valid(problem, text):
    assert not is_valid(problem, text)


def test_a_crash_on_a_large_input_is_shrunk_to_where_it_starts(judged):
    crashes = source("lights", "elimination.py").replace(
        "[int(light) << n", "[1 // (n < 37) * int(light) << n"
    )
    said = judged("lights", "mine.py", crashes)
    grid = said["input"].split()[2:]
    assert said["verdict"] == "RTE" and "ZeroDivisionError" in said["message"]
    assert 37 <= cells(grid) <= 45 and set("".join(grid)) == {"0"}


def test_four_robots_shrink_to_one_and_the_keys_are_named_afresh():
    problem, grid = PROBLEMS["collect"], ("@@.aA", "b@@Cc", "##.#B")
    small = judging.shrink(problem, grid, lambda it: "".join(it).islower() is False, lambda: True)
    assert sorted("".join(small).replace(".", "")) == ["@", "A", "a"] and cells(small) <= 6


@pytest.mark.parametrize(
    "name, text, verdict, cause",
    [
        ("a.py", "print(", "CE", "SyntaxError"),
        ("a.cpp", "int main() { return x; }", "CE", "a.cpp:1"),
        ("a.cpp", "int main() { return *(volatile int*) 0; }", "RTE", "Segmentation"),
        ("a.py", "while True: pass", "TLE", "stopped"),
        ("a.py", "import time; time.sleep(1000)", "TLE", "stopped"),
        ("a.py", "while True: print('x' * 999)", "WA", "printing"),
        ("a.py", "import sys\nwhile True: print('x' * 9999, file=sys.stderr)", "WA", "printing"),
        ("a.py", "x = b'x' * 10**8\nwhile True: pass", "RTE", "memory"),
        ("a.py", "print('steps:', 1)", "WA", "one number"),
    ],
)
def test_an_accident_gets_one_clear_message(judged, monkeypatch, name, text, verdict, cause):
    monkeypatch.setattr(judging, "SMALL_SECONDS", 0.3 if verdict == "TLE" else 5)
    monkeypatch.setattr(running, "MEMORY_BYTES", 8 * 10**7 if cause == "memory" else 10**9)
    said = judged("escape", name, text)
    assert said["verdict"] == verdict and cause in said["message"]


def test_a_missing_compiler_or_file_is_bad_input(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("CXX", raising=False)
    for name in "a.cpp", "a.java":
        (tmp_path / name).write_text("")
    for name, cause in ("a.cpp", "compiler"), ("a.java", ".cpp"), ("b.py", "no file"):
        assert main(["judge", "lights", str(tmp_path / name)]) == 2
        assert cause in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_no_process_outlives_the_judge(tmp_path):
    (program := tmp_path / "a.py").write_text(
        "import os, subprocess, time\nchild = subprocess.Popen(['sleep', '300'])\n"
        f"open({str(tmp_path / 'draft')!r}, 'w').write(f'{{os.getpid()}} {{child.pid}}')\n"
        f"os.rename({str(tmp_path / 'draft')!r}, {str(tmp_path / 'pids')!r})\ntime.sleep(300)"
    )
    command = subprocess.Popen([sys.executable, "-m", "teachkit", "judge", "escape", program])
    while not (tmp_path / "pids").exists():
        assert command.poll() is None
        time.sleep(0.05)
    started = [psutil.Process(int(it)) for it in (tmp_path / "pids").read_text().split()]
    command.send_signal(signal.SIGTERM)
    command.wait()
    assert all(it.status() == "zombie" for it in psutil.wait_procs(started, timeout=5)[1])


def test_the_report_has_the_input_both_answers_and_the_route(capsys):
    verdict = judge("escape", source("escape", "visited_by_cell.py"))
    assert text_of(verdict.grid) in repr(verdict) and "key a" in repr(verdict)
    assert verdict.problem.drawn(verdict.grid).steps == verdict.fields()["expected"] == 4
    assert main(["judge", "lights"]) == 0 and "3 3\n110" in capsys.readouterr().out
