"""Call a learner's code so that it cannot hang the kernel or flood the page.

The guard is a trace function (`sys.settrace`): Python calls it before each line, and it raises
an exception there once a limit is passed. That needs no signal and no second process, so it works
on every operating system and in any thread. It cannot break into a single call that stays inside
compiled code, such as `sum(itertools.count())`.
"""

import builtins
import contextlib
import dis
import functools
import io
import queue
import site
import sys
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

import psutil

LINES = 1_000_000
CPU_SECONDS = 2.0
WALL_SECONDS = 8.0  # for code that sleeps; long enough not to blame it for a busy machine
MEMORY_BYTES = 300_000_000
PRINTED_CHARACTERS = 1_500

_GLANCE_SECONDS = 0.01  # how often the clocks and the memory are read
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
_HERE = Path(__file__).parents[1]
_LIBRARIES = (
    "<frozen",
    str(_HERE.parent),
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
    sysconfig.get_path("platlib"),
    site.getusersitepackages(),
)
_ONE_AT_A_TIME = threading.RLock()  # `sys.stdout` and `input` are shared by all threads


@dataclass(frozen=True)
class Outcome:
    """What came of one call: a `value`, or an `error`, or the reason why it was `stopped`."""

    value: Any = None
    error: BaseException | None = None
    stopped: str = ""
    endless: bool = False  # stopped at a limit, rather than for asking for input
    where: str = ""  # the learner's own lines that led to the error or the stop
    printed: str = ""
    changed: bool = False  # it changed its arguments
    seconds: float = 0.0  # of processor time, imports and compilation aside

    @property
    def problem(self) -> str:
        """A sentence that says why there is no value; empty if there is one."""
        if self.stopped:
            return f"Your code was stopped: {self.stopped}."
        if self.error is None:
            return ""
        error = traceback.format_exception_only(self.error)[-1].strip()
        return f"Your code raised {error[:300]}"


def guarded(job: Callable[[], Any], *, lines: int = LINES) -> Outcome:
    """Run `job()` within the limits, and keep the start of what it prints.

    >>> guarded(lambda: 6 * 7).value
    42
    >>> guarded(lambda: [n for n in range(10**12) if n < 0], lines=1000).problem
    'Your code was stopped: it ran 1,000 lines without finishing.'
    """
    watch, page = _Watch(lines), _Page()
    value, error, where = None, None, ""
    with _ONE_AT_A_TIME, _without_input(watch):
        with contextlib.redirect_stdout(page), contextlib.redirect_stderr(page):
            try:
                value = watch.run(job)
            except KeyboardInterrupt:
                raise
            except BaseException as raised:
                where = _own_lines(raised)
                error = raised.with_traceback(None)  # lets go of the learner's variables
    if watch.stopped:
        return Outcome(
            stopped=watch.stopped, endless=watch.endless, where=where, printed=page.text()
        )
    return Outcome(value=value, error=error, where=where, printed=page.text(), seconds=watch.cpu)


class _Stop(BaseException):
    """Ends the learner's code. `except Exception` does not catch it."""


class _Watch:
    """Counts the lines, time and memory that one call uses, and stops it at a limit."""

    def __init__(self, lines: int) -> None:
        self.stopped = ""
        self.endless = False
        self._lines = lines
        self._lines_run = 0
        self._running = False
        self._paused = False
        self.cpu = self._wall = 0.0
        self._memory = 0
        self._last = (time.thread_time(), time.monotonic(), _memory_in_use())
        self._next_glance = time.monotonic() + _GLANCE_SECONDS

    def run(self, job: Callable[[], Any]) -> Any:
        debugger = sys.gettrace()
        self._running = True
        sys.settrace(self._on_call)
        try:
            return job()
        finally:
            self._running = False
            sys.settrace(debugger)
            self.cpu += time.thread_time() - self._last[0]

    def refuse_input(self, prompt: object = "") -> str:
        self.stopped = "it called input(), but a check gives it everything through its arguments"
        raise _Stop

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if self._paused:
            return None
        code = frame.f_code
        if _is_counted(code.co_filename):
            # In Python 3.11, `while True: pass` on one line never starts a new line.
            frame.f_trace_opcodes = _JUMP_TO_ITSELF in code.co_code
            return self._on_line
        if str(frame.f_globals.get("__name__")).startswith(("importlib", "numba")):
            # Importing galois and compiling its arithmetic take seconds, once. That is free.
            self._paused = True
            frame.f_trace_lines = False
            return self._on_paused
        if code is threading.Condition.wait.__code__ and _waits_on_empty_queue(frame):
            self._stop(frame, "it called get() on an empty Queue, which waits for ever")
        if time.monotonic() > self._next_glance:
            self._glance(frame)
        return None

    def _on_paused(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "return":
            self._paused = False
            if time.monotonic() > self._next_glance + _GLANCE_SECONDS:
                self._used_since_last_glance()
        return self._on_paused

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event in ("line", "opcode") and self._running:
            self._lines_run += 1
            if self.stopped or self._lines_run > self._lines:
                self._stop(frame, f"it ran {self._lines:,} lines without finishing")
            if time.monotonic() > self._next_glance:
                self._glance(frame)
        return None  # keeps the frame's trace function

    def _used_since_last_glance(self) -> tuple[float, float, int]:
        cpu, wall, memory = self._last
        self._last = (time.thread_time(), time.monotonic(), _memory_in_use())
        self._next_glance = time.monotonic() + _GLANCE_SECONDS
        return self._last[0] - cpu, self._last[1] - wall, self._last[2] - memory

    def _glance(self, frame: FrameType) -> None:
        cpu, wall, memory = self._used_since_last_glance()
        self.cpu += cpu
        self._wall += wall
        self._memory += memory
        if self._memory > MEMORY_BYTES:
            self._stop(frame, f"it filled {MEMORY_BYTES // 10**6} MB of memory without finishing")
        if self.cpu > CPU_SECONDS or self._wall > WALL_SECONDS:
            self._stop(frame, "it ran for seconds on one small case without finishing")

    def _stop(self, frame: FrameType, reason: str) -> None:
        if not self.stopped:
            self.stopped, self.endless = reason, True
        # Python drops a trace function that raises, so a bare `except:` could carry on unwatched.
        # Dropping this one puts the watch back, and the handler's first line is stopped in turn.
        tripwire = _Tripwire(self._on_line)
        tripwire.on_drop = functools.partial(self._resume, frame)
        frame.f_trace = tripwire
        del tripwire  # the traceback keeps this frame's variables alive
        raise _Stop

    def _resume(self, frame: FrameType) -> None:
        if self._running:
            sys.settrace(self._on_call)
            if _is_counted(frame.f_code.co_filename):
                frame.f_trace = self._on_line


class _Tripwire(functools.partial):
    """A trace function that reports when Python lets go of it."""

    on_drop: Callable[[], None]

    def __del__(self) -> None:
        self.on_drop()


class _Page(io.TextIOBase):
    """A stand-in for `sys.stdout` that keeps only the start of what is printed."""

    def __init__(self) -> None:
        self._kept = ""
        self._length = 0

    def write(self, text: str) -> int:
        self._kept += text[: PRINTED_CHARACTERS - len(self._kept)]
        self._length += len(text)
        return len(text)

    def text(self) -> str:
        shown = "".join(self._kept.splitlines(keepends=True)[:15])
        rest = self._length - len(shown)
        return shown.rstrip() + (f"\n… and {rest:,} more characters" if rest else "")


@contextlib.contextmanager
def _without_input(watch: _Watch) -> Iterator[None]:
    real_input = builtins.input
    builtins.input = watch.refuse_input
    try:
        yield
    finally:
        builtins.input = real_input


def _memory_in_use() -> int:
    return _this_process().memory_info().rss


@functools.cache
def _this_process() -> psutil.Process:
    return psutil.Process()


def _waits_on_empty_queue(wait: FrameType) -> bool:
    caller = wait.f_back
    from_get = caller is not None and caller.f_code is queue.Queue.get.__code__
    return from_get and wait.f_locals["timeout"] is None


@functools.cache
def _is_counted(filename: str) -> bool:
    """Do this file's lines count? The learner's do, and so do a lesson's own functions."""
    return not filename.startswith(_LIBRARIES) or filename.startswith(str(_HERE / "lesson"))


def _own_lines(error: BaseException) -> str:
    """The last few lines of a traceback that the learner wrote, innermost last."""
    lines: list[str] = []
    for entry in traceback.extract_tb(error.__traceback__, limit=-60):
        line = f"line {entry.lineno}, in {entry.name}:  {entry.line}"
        if entry.line and not entry.filename.startswith(_LIBRARIES) and line not in lines:
            lines.append(line)
    return "\n".join(lines[-4:])
