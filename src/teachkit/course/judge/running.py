"""Compiling and running the user's own program, as the user. The limits only catch accidents."""

import os
import shutil
import signal
import subprocess
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from teachkit.errors import InputError
from teachkit.language import say

MEMORY_BYTES = 2_000_000_000
OUTPUT_BYTES = {"out": 1_000_000, "err": 100_000_000}
_COMPILE_SECONDS = 60
_GLANCE_SECONDS = 0.05


class Run(NamedTuple):
    output: str
    errors: str
    status: int
    seconds: float  # of processor time, so that a busy computer changes no verdict
    stopped: str  # for "time", "memory" or "output", if it had to be


class CompileError(Exception):
    pass


def compiler() -> str | None:
    return next(filter(None, map(shutil.which, [os.environ.get("CXX", "g++"), "clang++"])), None)


def build(program: Path, folder: Path) -> list[str]:
    """The command that runs it."""
    if program.suffix not in (".py", ".cpp", ".cc"):
        raise InputError(say("{path} is not a .py or .cpp file", path=program))
    if not program.is_file():
        raise InputError(say("there is no file {path}", path=program))
    if program.suffix == ".py":
        try:
            compile(program.read_bytes(), program.name, "exec")
        except (SyntaxError, ValueError) as error:
            raise CompileError("".join(traceback.format_exception_only(error))) from None
        return [sys.executable, "-B", str(program.resolve())]
    if not (found := compiler()):
        message = "there is no C++ compiler: install g++ or clang++, or name yours in CXX"
        raise InputError(say(message))
    binary = folder / "program.exe"
    command = [found, "-O2", "-std=gnu++2a", "-o", str(binary), str(program.resolve())]
    done = run(command, "", folder, _COMPILE_SECONDS)
    if done.status or done.stopped:
        words = done.errors.replace(str(program.resolve()), program.name)
        raise CompileError(
            words or say("The compiler took too much time or memory, and was stopped.")
        )
    return [str(binary)]


def run(command: list[str], text: str, folder: Path, limit: float) -> Run:
    """Its streams are files, so it can block on none. Nothing that it starts outlives it."""
    import psutil

    (folder / "in").write_bytes(text.encode())
    before = os.times()
    with (
        (folder / "in").open("rb") as source,
        (folder / "out").open("wb") as output,
        (folder / "err").open("wb") as errors,
    ):
        child = subprocess.Popen(
            command, stdin=source, stdout=output, stderr=errors, cwd=folder, start_new_session=True
        )
    family, seconds, idle, stopped = set(), 0.0, 0.0, ""
    try:
        while not stopped:
            with suppress(subprocess.TimeoutExpired):
                child.wait(_GLANCE_SECONDS)
                break
            with suppress(psutil.Error):
                alive = [(top := psutil.Process(child.pid)), *top.children(recursive=True)]
                family.update(alive)
                used = sum(sum(it.cpu_times()[:4]) for it in alive)
                seconds, idle = used, 0 if used > seconds else idle + _GLANCE_SECONDS
                stopped = "memory" * (sum(it.memory_info().rss for it in alive) > MEMORY_BYTES)
            stopped = stopped or "time" * (max(seconds, idle) > limit) or _flooded(folder)
    finally:
        with suppress(AttributeError, OSError):  # Windows has no groups, and it may be empty
            os.killpg(child.pid, signal.SIGKILL)
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        child.kill()
        child.wait()
    seconds = max(seconds, sum(os.times()[2:4]) - sum(before[2:4]))
    stopped = stopped or _flooded(folder)
    return Run(_read(folder / "out"), _read(folder / "err"), child.returncode, seconds, stopped)


def _flooded(folder: Path) -> str:
    return "output" * any((folder / it).stat().st_size > most for it, most in OUTPUT_BYTES.items())


def _read(path: Path) -> str:
    """Its last megabyte."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 10**6))
        return file.read().decode(errors="replace")
