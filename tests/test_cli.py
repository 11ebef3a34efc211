import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from teachkit.cli import main
from teachkit.course.lessons import DEFAULT_FOLDER
from teachkit.errors import InputError
from teachkit.lights import RULES, Game
from teachkit.maze import Maze
from tests.russian import english_in

CORNER = "10000/00000/00000/00000/00000"


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command in this process; return its exit status, output and error output."""

    def run(*words, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return main([str(word) for word in words]), *capsys.readouterr()

    return run


def start(*words, **environment):
    return subprocess.Popen(
        [sys.executable, "-m", "teachkit", *words],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
    )


@pytest.mark.parametrize(
    ("command", "maze", "steps"),
    [
        ("escape", "aSAT", 4),
        ("escape", "1 3\nSAT\n", -1),
        ("collect", "..C.a/bc.@B", 7),
        ("collect", "@Ba#@Ab", -1),
        ("collect", "S.a", 2),
        ("collect", "@", 0),
    ],
)
def test_a_maze_gives_the_number_alone(run, command, maze, steps):
    assert run(command, stdin=maze) == (0, f"{steps}\n", "")


def test_a_file_from_windows(run, tmp_path):
    file = tmp_path / "мой лабиринт.txt"
    file.write_bytes("aSA\r\n##T\r\n".encode("utf-8-sig"))
    assert run("escape", file) == (0, "4\n", "")
    assert run("escape", "-", stdin=file.read_bytes()) == (0, "4\n", "")


def test_show_draws_the_route_and_gives_directions(run):
    _, out, _ = run("escape", "--show", stdin="aS.#/#.#./#.AT")
    assert out.splitlines() == [
        "6",
        "aS.#",
        "#*#.",
        "#*AT",
        "left 1: key a",
        "right 1, down 2, right 2: target T",
    ]


def test_show_tells_robots_apart(run):
    _, out, _ = run("collect", "--show", stdin="@.a#b.A@")
    assert out.splitlines() == [
        "5",
        "@0a#b1A@",
        "robot 0: right 2: key a",
        "robot 1: left 3: key b",
    ]


def test_show_says_why_there_is_no_route(run):
    status, out, _ = run("escape", "--show", stdin="SATa")
    assert (status, out.splitlines()[:2]) == (0, ["-1", "SATa"])
    assert "key a" in out


def test_lights_prints_the_best_presses(run):
    expected = "Fewest presses: 5 (rank 9, 1 solution).\n010\n111\n010\n"
    assert run("lights", stdin="000/010/000") == (0, expected, "")


def test_lights_as_json(run):
    _, out, _ = run("lights", "--json", stdin="111/_1_")
    assert json.loads(out) == {
        "solvable": True,
        "rank": 3,
        "solutions": 2,
        "minimum": 1,
        "presses": ["010", "_0_"],
        "witness": None,
    }


def test_an_impossible_board_is_an_answer_with_a_proof(run):
    status, out, _ = run("lights", "--json", stdin=CORNER)
    fields = json.loads(out)
    witness = fields.pop("witness")
    assert status == 0
    assert fields == dict(solvable=False, rank=23, solutions=0, minimum=None, presses=None)
    game = Game.grid(5, 5)
    assert not (game.light_vector(witness) @ game.matrix % 2).any()
    assert witness[0][0] == "1"

    _, out, _ = run("lights", stdin=CORNER)
    assert "\n".join(witness) in out
    assert re.search("odd .* even", out)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("states", "torus"), [(2, False), (2, True), (3, False)])
def test_printed_presses_reach_the_target(run, rule, states, torus):
    game = Game.grid(4, 5, rule, states=states, torus=torus)
    target = "10001/01010/00100/00000"
    board = game.scramble(1, target=target)
    options = ["--rule", rule, "--states", states, "--target", target] + ["--torus"] * torus
    _, out, _ = run("lights", "--json", *options, stdin=game.text(board))
    assert (game.apply(board, json.loads(out)["presses"]) == game.board(target)).all()


def test_a_target_of_all_on_or_from_a_file(run, tmp_path):
    file = tmp_path / "target.csv"
    file.write_text("1,1,1,1,1\n" * 5)
    for target in "1", file:
        _, out, _ = run("lights", "--json", "--target", target, stdin="00000\n" * 5)
        assert json.loads(out)["minimum"] == 15


def test_too_many_solutions_give_one_and_no_minimum(run):
    board = ("1" * 79 + "\n") * 79
    status, out, err = run("lights", "--json", stdin=board)
    fields = json.loads(out)
    assert (status, fields["solutions"], fields["minimum"]) == (0, 2**64, None)
    assert not Game.grid(79, 79).apply(board, fields["presses"]).any()
    assert "may not be the shortest" in err
    assert "may not be the shortest" in run("lights", stdin=board)[1]


@pytest.mark.parametrize(
    ("words", "stdin", "cause"),
    [
        ("escape", "", "empty"),
        ("escape", "@a", "collect"),
        ("escape", "S.a", "no target"),
        ("escape", "aSAT".encode("utf-16"), "UTF-8"),
        ("escape missing.txt", "", "missing.txt"),
        ("escape .", "", "folder"),
        ("collect --budget 2", "abc/d@e/fgh", "budget"),
        ("collect --budget many", "@a", "--budget"),
        ("lights", "012", "column 2"),
        ("lights --rule knight", "01", "unknown rule"),
        ("lights --states 1", "01", "2 or more"),
        ("lights --target 2", "01", "--target"),
        ("lights --target 011", "01", "--target"),
        ("lights --target missing.txt", "01", "missing.txt"),
        ("lights --shiny", "01", "--shiny"),
        ("copy", "", "DIR"),
        ("solve", "", "invalid choice"),
    ],
)
def test_bad_input_gives_one_line_and_status_2(run, words, stdin, cause):
    status, out, err = run(*words.split(), stdin=stdin)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_python_and_the_command_use_the_same_words(run):
    with pytest.raises(InputError) as refusal:
        Maze.parse("S.Т")
    assert run("escape", stdin="S.Т")[2] == f"teachkit: {refusal.value}\n"


@pytest.mark.parametrize("words", [[], ["--help"], ["lab", "--help"], ["lights", "-h"]])
def test_help(run, words):
    status, out, _ = run(*words)
    assert status == 0
    assert "usage:" in out


@pytest.mark.parametrize(
    ("words", "directory", "options"),
    [
        ([], DEFAULT_FOLDER, []),
        (["--lang", "en", "here", "-y"], Path("here"), ["-y"]),
        (["my course", "--port", "9000"], Path("my course"), ["--port", "9000"]),
        (["--port", "9000", "-y", "--", "x"], DEFAULT_FOLDER, ["--port", "9000", "-y", "--", "x"]),
    ],
)
def test_lab_leaves_jupyters_options_alone(run, monkeypatch, words, directory, options):
    calls = []
    monkeypatch.setattr("teachkit.course.lab.open_lab", lambda *call: calls.append(call) or 7)
    assert run("lab", *words)[0] == 7
    assert calls == [(directory, options)]


def test_export_passes_its_options_on(run, monkeypatch):
    calls = []

    def export(directory, *, answers, live, lessons, language, progress):
        calls.append((directory, answers, live, lessons, language))
        progress(lessons / "a.ipynb")

    monkeypatch.setattr("teachkit.course.export.export", export)
    status, printed, _ = run("export", "site", "--answers", "--live", "--lessons", "mine")
    assert status == 0 and printed.startswith("running a.ipynb\n")
    assert calls == [(Path("site"), True, True, Path("mine"), None)]


def test_refresh_says_which_notebooks_changed(run, monkeypatch):
    monkeypatch.setattr("teachkit.course.refresh.refresh", lambda path: path.stem == "a")
    assert run("refresh", "a.ipynb", "b.ipynb")[1] == "refreshed a.ipynb\nunchanged b.ipynb\n"


def test_ctrl_c(run, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("teachkit.maze.escape", interrupted)
    assert run("escape", stdin="aSAT") == (130, "", "teachkit: interrupted\n")


def test_a_closed_pipe_is_silent():
    with start("escape") as process:
        process.stdout.close()
        process.stdin.write(b"aSAT")
        process.stdin.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_without_cyrillic(encoding, tmp_path):
    with start("escape", PYTHONIOENCODING=encoding) as process:
        _, err = process.communicate("S.Т".encode())
    assert process.returncode == 2
    assert b"U+0422" in err

    with start("copy", tmp_path / "курс", PYTHONIOENCODING=encoding) as process:
        out, err = process.communicate()
    assert (process.returncode, err) == (0, b"")
    assert rb"\u043a" in out


def test_importing_the_command_loads_nothing_heavy():
    code = "import sys, teachkit.cli; print({'numpy', 'galois', 'jupyterlab'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


MANUAL = Path(__file__).parents[1] / "docs" / "text-forms.md"


def test_the_manuals_commands(run):
    pattern = r'^\$ echo "(.*)" \| teachkit (.*)\n([^$`]*)'
    examples = re.findall(pattern, MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    assert examples
    for stdin, words, expected in examples:
        assert run(*words.split(), stdin=stdin) == (0, expected, "")


def test_closed_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["escape"]) == 2
    assert "name a file" in capsys.readouterr().err


@pytest.mark.parametrize(
    "words",
    [
        ["judge", "escape"],
        ["judge", "collect"],
        ["judge", "lights"],
        ["judge", "lights", "нет.py"],
        ["copy"],
        ["update", "нет"],
        ["lights", "нет"],
        ["exam", "нет", "--variants"],
        ["mark", "--help"],
    ],
)
def test_commands_answer_in_russian(run, words):
    _, out, err = run(*words, "--lang", "ru")
    assert re.search("[а-я]", out + err)
    assert {it for it in english_in(out + err) if not it.isupper()} <= {*words, "zip"}


@pytest.mark.parametrize("page", ["cp1251", "cp866", "cp1252", "ascii"])
def test_russian_is_printed_on_a_windows_code_page(page):
    for words, status in (["judge", "lights"], 0), (["copy"], 2):
        command = start(*words, "--lang=RU", PYTHONIOENCODING=page)
        printed = b"".join(command.communicate()).decode(page)
        assert command.returncode == status and "Traceback" not in printed
        assert bool(re.search("[а-я]", printed)) == (page in ("cp1251", "cp866"))


def test_an_unknown_language_is_refused_with_the_known_ones(run):
    status, _, err = run("judge", "lights", "--lang", "xx")
    assert status == 2 and "en, ru" in err
