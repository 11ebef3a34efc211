"""The `teachkit` command. Each subcommand imports what it needs, so that all start quickly."""

import argparse
import io
import json
import os
import re
import secrets
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from teachkit._text import MAX_CHARACTERS, Form, Symbols, split_cases
from teachkit._text.symbols import pair_symbols
from teachkit.course.files import reason
from teachkit.errors import InputError, OverBudget, in_case
from teachkit.language import current_language, languages, later, say, say_n, set_language

__all__ = ["main"]

BAD_INPUT = 2
INTERRUPTED = 130  # as a shell reports Ctrl-C
PIPE_CLOSED = 141  # and a reader, such as `head`, that has seen enough


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status: 0 for any answer, "impossible" included."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a folder's name may not fit cp1252
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except OverBudget as error:
        why, enough = error.args
        words = "{reason}, or, with memory to spare, pass --budget {enough}"
        _warn(say(words, reason=why, enough=enough))
    except InputError as error:
        _warn(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit
        return PIPE_CLOSED
    except OSError as error:
        _warn(f"{error.filename}: {reason(error)}" if error.filename else str(error))
    except MemoryError:
        _warn(say("out of memory: use a smaller maze or board"))
    except KeyboardInterrupt:
        _warn(say("interrupted"))
        return INTERRUPTED
    return BAD_INPUT


def _warn(message: str) -> None:
    print("teachkit:", *message.splitlines(), file=sys.stderr)


def _language(words: list[str]) -> tuple[str | None, list[str]]:
    """The language comes out of the words first, so that help and errors are in it."""
    parser = _Parser(prog="teachkit", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", type=str.lower)
    chosen, rest = parser.parse_known_args(words)
    set_language(chosen.lang or "en")
    return chosen.lang, rest


def _run(words: list[str]) -> int:
    language, words = _language(words)
    if words[:1] == ["lab"] and words[1:] not in (["-h"], ["--help"]):
        return _lab(words[1:], language)  # argparse would take Jupyter's options apart
    symbols = None
    if "--symbols" in words[:-2]:  # argparse would take a pair such as -+ for an option
        at = words.index("--symbols")
        symbols = pair_symbols(*words[at + 1 : at + 3])
        words[at + 1 : at + 3] = "THEIRS", "OURS"
    try:
        arguments = _parser().parse_args(words or ["--help"])
    except SystemExit:  # after --help or --version
        return 0
    arguments.symbols, arguments.lang = symbols, language
    return arguments.run(arguments) or 0


# argparse asks gettext for its own words, and these are the ones that our commands can show.
vars(argparse)["_"] = say
_ARGPARSE_SAYS = (
    later("usage: "),
    later("options"),
    later("positional arguments"),
    later("show this help message and exit"),
    later("argument %(argument_name)s: %(message)s"),
    later("expected one argument"),
    later("expected at least one argument"),
    later("invalid %(type)s value: %(value)r"),
    later("invalid choice: %(value)r (choose from %(choices)s)"),
    later("the following arguments are required: %s"),
    later("unrecognized arguments: %s"),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(say("{fault}; see '{command} --help'", fault=message, command=self.prog))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="teachkit",
        description=say("Keys and Lights: a Jupyter course. To begin, run 'teachkit lab'."),
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version",
        action="version",
        version=f"teachkit {version('teachkit')}",
        help=say("print the version"),
    )
    commands = parser.add_subparsers(title=say("commands"), metavar="COMMAND", required=True)

    def command(name: str, summary: str, **defaults: Any) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(**defaults)
        added.add_argument("--lang", choices=languages(), help=say("the language to work in"))
        return added

    lab = command(
        "lab", say("open the course in JupyterLab, copying any missing lessons to DIR first")
    )
    lab.usage = say("teachkit lab [DIR] [--lang CODE] [Jupyter options]")
    lab.epilog = say("Other options go to JupyterLab, such as --no-browser or --port 8890.")

    copy = command("copy", say("copy the lessons to DIR, never overwriting a file"), run=_copy)
    copy.add_argument("directory", metavar="DIR", type=Path)

    update = command("update", say("bring a copy of the lessons up to date, with your work in it"))
    update.set_defaults(run=_update)
    update.add_argument("directory", metavar="DIR", type=Path, nargs="?")

    export = command("export", say("write the course as HTML pages that work offline"), run=_export)
    export.add_argument("directory", metavar="DIR", type=Path)
    export.add_argument("--answers", action="store_true", help=say("include the worked solutions"))
    export.add_argument("--live", action="store_true", help=say("run Python in the pages, too"))
    export.add_argument(
        "--lessons", metavar="FOLDER", type=Path, help=say("export your own notebooks")
    )

    refresh = command("refresh", say("run notebooks and store their outputs in them"), run=_refresh)
    refresh.add_argument("notebooks", metavar="NOTEBOOK", type=Path, nargs="+")

    assign = command("assign", say("write a homework notebook for each student"), run=_assign)
    assign.add_argument("roster", metavar="ROSTER", type=Path, help=say("from an LMS, or a table"))
    assign.add_argument("directory", metavar="DIR", type=Path)
    assign.add_argument(
        "--lesson", metavar="N", nargs="+", action="extend", required=True, help=say("one or more")
    )
    assign.add_argument("--extra", metavar="FILE", type=Path, help=say("add exercises of your own"))
    assign.add_argument("--paper", action="store_true", help=say("also write sheets to print"))
    assign.add_argument("--id-column", metavar="NAME", default="", help=say("where the ids are"))
    assign.add_argument(
        "--grade-column", metavar="NAME", default="", help=say("where totals will go")
    )

    mark = command("mark", say("add submissions, and your edits, to a gradebook"), run=_mark)
    mark.add_argument("directory", metavar="DIR", type=Path)
    mark.add_argument(
        "submissions",
        metavar="SUBMISSIONS",
        type=Path,
        nargs="?",
        help=say("a folder, a zip or a notebook"),
    )

    exam = command("exam", say("write numbered papers to print, and their worked key"), run=_exam)
    exam.add_argument("directory", metavar="DIR", type=Path)
    exam.add_argument(
        "--topics",
        metavar="T",
        nargs="+",
        action="extend",
        help=say(
            "a question on each: bfs, masks, escape, compress, dijkstra, heap, astar, "
            "equations, reduce, solve, impossible, chase"
        ),
    )
    exam.add_argument("--variants", metavar="N", type=int, help=say("default: 1, a tutorial sheet"))
    exam.add_argument("--level", metavar="1|2|3", type=int, help=say("default: 2"))
    exam.add_argument("--seed", metavar="S", help=say("default: one that cannot be guessed"))
    exam.add_argument("--title", metavar="TEXT", help=say("the heading of each paper"))
    exam.add_argument("--paper", metavar="a4|letter", type=str.lower, help=say("default: a4"))

    judge = command(
        "judge", say("judge your own Python or C++ program on a contest problem"), run=_judge
    )
    judge.add_argument("problem", choices=["escape", "collect", "lights"])
    judge.add_argument(
        "program", metavar="PROGRAM", type=Path, nargs="?", help=say("none: the statement")
    )
    judge.add_argument("--json", action="store_true", help=say("print the verdict as JSON"))
    judge.add_argument(
        "--package", metavar="DIR", type=Path, help=say("write it as a Kattis package")
    )
    judge.add_argument("--seed", metavar="S", help=say("draw other tests"))

    def solver(name: str, summary: str, **defaults: Any) -> argparse.ArgumentParser:
        added = command(name, summary, **defaults)
        added.add_argument("file", metavar="FILE", nargs="?", help=say("default: standard input"))
        added.add_argument("--cases", action="store_true", help=say("read several puzzles"))
        added.add_argument(
            "--symbols",
            nargs=2,
            metavar=("THEIRS", "OURS"),
            help=say("translate cells, as tr does"),
        )
        return added

    for name, summary in (
        ("escape", say("print the fewest steps from S to a T, or -1")),
        ("collect", say("print the fewest steps to collect every key, or -1")),
    ):
        maze = solver(name, summary, run=_maze, task=name)
        maze.add_argument("--show", action="store_true", help=say("also draw the route as text"))
        maze.add_argument(
            "--budget", metavar="N", type=int, help=say("store at most N search states")
        )
    maze.add_argument("--split", action="store_true", help=say("first make four robots of the one"))

    lights = solver(
        "lights", say("print the fewest presses, or a proof that none work"), run=_lights
    )
    lights.add_argument(
        "--rule",
        default="plus",
        help=say(
            "plus (the default), block, ring, diagonal, row-column, square, "
            "a rectangle such as 2x3, or a drawing such as 101/010/101"
        ),
    )
    lights.add_argument(
        "--target",
        metavar="0|1|BOARD",
        default="0",
        help=say("all off (the default), all on, or a board, written as 010/111/010 or in a file"),
    )
    lights.add_argument("--states", metavar="N", type=int, default=2, help=say("default: 2"))
    lights.add_argument("--torus", action="store_true", help=say("join opposite edges"))
    lights.add_argument("--json", action="store_true", help=say("print the answer as JSON"))
    return parser


# The course


def _speak_for(copy: Path, chosen: str | None) -> str:
    """With no --lang, a copy of the lessons keeps its language. Returns the copy's."""
    from teachkit.course.lessons import language_of

    theirs = language_of(copy) or current_language()
    set_language(chosen or theirs)
    return theirs


def _lab(words: list[str], language: str | None) -> int:
    from teachkit.course.lab import open_lab
    from teachkit.course.lessons import DEFAULT_FOLDER

    directory = Path(words.pop(0)) if words and not words[0].startswith("-") else DEFAULT_FOLDER
    _speak_for(directory, language)
    return open_lab(directory, words)


def _copy(arguments: argparse.Namespace) -> None:
    from teachkit.course.lessons import copy_lessons, old_copy_notice

    if (theirs := _speak_for(arguments.directory, arguments.lang)) != current_language():
        words = (
            "the lessons in {folder} are in another language ({theirs}): name a new folder, or "
            'carry your work over with: teachkit update "{folder}" --lang {ours}'
        )
        raise InputError(say(words, folder=arguments.directory, theirs=theirs, ours=arguments.lang))
    written = copy_lessons(arguments.directory)
    for path in written:
        print(say("wrote {path}", path=path))
    if not written:
        print(say("nothing to copy: {folder} has every lesson", folder=arguments.directory))
    if notice := old_copy_notice(arguments.directory):
        print(notice)


def _update(arguments: argparse.Namespace) -> None:
    from teachkit.course.lessons import DEFAULT_FOLDER
    from teachkit.course.update import update

    here = Path() if Path("00_start_here.ipynb").exists() else DEFAULT_FOLDER
    _speak_for(arguments.directory or here, arguments.lang)
    print(*update(arguments.directory or here), sep="\n")


def _export(arguments: argparse.Namespace) -> None:
    from teachkit.course.export import export

    running = say("running {notebook}")  # now, since each edition runs in its own language
    export(
        arguments.directory,
        answers=arguments.answers,
        live=arguments.live,
        lessons=arguments.lessons,
        language=arguments.lang,
        progress=lambda it: print(running.format(notebook=it.name) + "\n", end="", flush=True),
    )
    if arguments.live:
        command = f'python -m http.server --directory "{arguments.directory}"'
        print(say("to try it, run: {command}", command=command))
    else:
        print(say("open {page}", page=arguments.directory / "index.html"))


def _refresh(arguments: argparse.Namespace) -> None:
    from teachkit.course.refresh import refresh

    for path in arguments.notebooks:
        print(
            say("refreshed {path}" if refresh(path) else "unchanged {path}", path=path), flush=True
        )


def _assign(arguments: argparse.Namespace) -> None:
    from teachkit.course.homework.assign import assign

    folder = arguments.directory
    _speak_as_homework(arguments)
    new = assign(
        arguments.roster,
        folder,
        arguments.lesson,
        extra=arguments.extra,
        paper=arguments.paper,
        id_column=arguments.id_column,
        grade_column=arguments.grade_column,
        language=arguments.lang,
        progress=_so_far,
    )
    print(say("new sheets in {folder}: {n}", folder=folder / "students", n=len(new)))
    if second := [it for it in new if it.parents[1] != folder / "students"]:
        print(say("a sheet in another language is beside the first, as {file} is", file=second[0]))
    if (zipped := folder / "teacher" / "sheets.zip").exists():
        moodle = 'to hand them out, give {file} to Moodle\'s "Upload multiple feedback files"'
        print(say(moodle, file=zipped))
    print(say("keep {folder} to yourself: it has the secret and the key", folder=zipped.parent))


def _mark(arguments: argparse.Namespace) -> None:
    from teachkit.course.homework.mark import mark

    _speak_as_homework(arguments)
    students, notices = mark(arguments.directory, arguments.submissions, _so_far)
    for status, count in Counter(each.line.status for each in students.values()).most_common():
        print(f"{say(status)}: {count}")
    for notice in notices:  # a student's file name must not steer the terminal
        print("".join(it if it.isprintable() else " " for it in notice))
    marks, page = (arguments.directory / "teacher" / it for it in ("marks.csv", "class.html"))
    print(say("the marks are in {marks}; start at {page}", marks=marks, page=page))


def _speak_as_homework(arguments: argparse.Namespace) -> None:
    from teachkit.course.homework.assignment import RECORD, read_record

    record = read_record(arguments.directory / "teacher" / RECORD)
    set_language(arguments.lang or record.get("language", "en"))


def _exam(arguments: argparse.Namespace) -> None:
    from teachkit.course.exam import OPTIONS, exam

    options = {name: getattr(arguments, name) for name in OPTIONS}
    print(*exam(arguments.directory, **options), sep="\n")


def _judge(arguments: argparse.Namespace) -> int:
    from teachkit.course.judge import judge
    from teachkit.course.judge.package import write_package
    from teachkit.course.judge.problems import PROBLEMS

    problem, folder = PROBLEMS[arguments.problem], arguments.package
    if folder and arguments.program:
        raise InputError(say("give a PROGRAM to judge or --package to write, but not both"))
    if folder:
        seed = arguments.seed or secrets.token_hex(8)
        write_package(problem, folder, seed)
        words = "wrote {folder}; --seed {seed} gives the same secret tests again"
        print(say(words, folder=folder, seed=seed))
        if not re.fullmatch("[a-z0-9]+", folder.resolve().name):
            _warn(
                say("a judge wants the folder's name in small letters and digits alone: rename it")
            )
        return 0
    if not arguments.program:
        print(problem)
        return 0
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):  # the program must end with us
        signal.signal(getattr(signal, name), signal.default_int_handler)
    with _status_line() as show:
        verdict = judge(problem.name, arguments.program, seed=arguments.seed or "", progress=show)
    assert verdict
    print(json.dumps(verdict.fields()) if arguments.json else verdict)
    return verdict.verdict != "AC"


def _so_far(done: int, of: int) -> None:
    """On one line of a terminal; elsewhere, a line for each tenth."""
    if sys.stdout.isatty() or 10 * done // of > 10 * (done - 1) // of:
        end = "\r" if sys.stdout.isatty() and done < of else "\n"
        print(say("{done} of {of}", done=done, of=of), end=end, flush=True)


# The solvers


def _each_case(
    arguments: argparse.Namespace, form: Form, read: Callable[[Any], Any]
) -> list[tuple[int | None, Any]]:
    """Each puzzle with its number in the batch. All are read first: bad input prints no answers."""
    text = _read(arguments.file)
    if not arguments.cases:
        return [(None, read(text))]
    cases = split_cases(text, form, arguments.symbols)
    puzzles: list[tuple[int | None, Any]] = []
    for number, case in enumerate(cases, 1):
        with in_case(number):
            puzzles.append((number, read(case.text)))
    for number, case in enumerate(cases, 1):
        if case.note:
            _warn(say("case {number}: {note}", number=number, note=case.note))
    return puzzles


def _size_note(text: str | bytes, shape: Sequence[int]) -> str:
    """The size, where another may have been meant: a last column is empty, or a list wraps."""
    data = text.encode() if isinstance(text, str) else text
    doubt = re.search(rb"[,;\t] *([\r\n/]|\Z)", data) and (b"[" not in data or shape[0] == 1)
    words = "Read as {rows}x{columns} (rows x columns)."
    return say(words, rows=shape[0], columns=shape[1]) if doubt else ""


def _maze(arguments: argparse.Namespace) -> None:
    from teachkit.maze import Maze, collect, escape
    from teachkit.maze._reader import maze_form, read_maze
    from teachkit.report import route_text

    def read(text: str | bytes) -> Maze:
        maze = Maze(read_maze(text, arguments.symbols, needs_goal=not arguments.cases))
        if note := _size_note(text, maze.shape):
            _warn(note)
        return maze.split() if getattr(arguments, "split", False) else maze

    solve = escape if arguments.task == "escape" else collect
    options = {} if arguments.budget is None else {"budget": arguments.budget}
    for number, maze in _each_case(arguments, maze_form(), read):
        if number and solve is escape and not maze.targets and not maze.has_robots:
            _warn(
                say("case {number}: the maze has no target T, so its answer is -1", number=number)
            )
            print(f"-1\n{maze}\n{say('There is no target.')}" if arguments.show else -1)
            continue
        with (
            in_case(number),
            _status_line(lambda n: say_n("{n:,} state", "{n:,} states", n)) as progress,
        ):
            route = solve(maze, progress=progress, **options)
        print(-1 if route is None else route.steps)
        if arguments.show:
            print(route_text(maze, route))


def _lights(arguments: argparse.Namespace) -> None:
    import numpy as np

    from teachkit.lights import Game
    from teachkit.lights._limits import checked_states
    from teachkit.lights._reader import board_form, read_board
    from teachkit.report import NOT_SHORTEST, answer_fields, answer_text

    states, symbols = checked_states(arguments.states), arguments.symbols

    def read(text: str | bytes) -> tuple[Game, Any, Any, str]:
        board = np.ma.masked_less(read_board(text, states=states, symbols=symbols), 0)
        game = Game.outline(board, arguments.rule, states=states, torus=arguments.torus)
        try:
            target = game.board(_target(arguments.target, symbols), symbols=symbols)
        except InputError as error:
            raise InputError(f"--target: {error}") from None
        return game, board, target, _size_note(text, game.shape)

    for number, (game, board, target, note) in _each_case(arguments, board_form(states), read):
        if arguments.json:
            answer = game.solve(board, target)
            print(json.dumps(answer_fields(game, answer)))
            if not answer.best_is_known:
                _warn(say(NOT_SHORTEST))
            if note:
                _warn(note)
        else:
            first, rest = answer_text(game, board, target).split("\n", 1)
            print("\n" * (number not in (None, 1)) + f"{first} {note}".rstrip(), rest, sep="\n")


def _target(word: str, symbols: Symbols) -> int | str | bytes:
    """One state for every light, a board written out, or the contents of a file."""
    if len(word) == 1 and word in "0123456789":
        return int(word)
    if set(word) <= {*"0123456789.#*xX_/", *(symbols or ())}:
        return word
    is_file = os.path.exists(word) or re.search(r"\.[a-z]{3,4}$", word)
    return _read(word) if is_file else word


def _read(file: str | None) -> bytes:
    """Read a file or standard input, stopping as soon as it is known to be too long."""
    if file is not None and file != "-":
        if os.path.isdir(file):  # Windows would say "permission denied"
            raise InputError(say("{path} is a folder: name a text file", path=file))
        with open(file, "rb") as stream:
            return stream.read(MAX_CHARACTERS + 1)
    if sys.stdin is None:
        raise InputError(say("standard input is closed: name a file"))
    if sys.stdin.isatty():
        end = "Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"
        _warn(say("type or paste the rows, then press {keys} on an empty line", keys=end))
    return sys.stdin.buffer.read(MAX_CHARACTERS + 1)


@contextmanager
def _status_line(words: Callable[[Any], str] = str) -> Iterator[Any]:
    """Show progress on one line of a terminal, and wipe the line afterwards. None elsewhere."""
    if not sys.stderr.isatty():
        yield None
        return
    try:
        yield lambda it: print(words(it).ljust(50), end="\r", file=sys.stderr, flush=True)
    finally:
        print(" " * 50, end="\r", file=sys.stderr, flush=True)
