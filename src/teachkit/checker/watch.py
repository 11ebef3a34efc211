"""Counting the lines, time and memory that a learner's code uses, and stopping it at a limit.

The watch is a trace function (`sys.settrace`): Python calls it before each line, and it raises an
exception there once a limit is passed. That needs no signal, thread or second process, so it works
on every system and in a browser. It cannot break into one call that stays in compiled code.
"""

import contextlib
import dis
import functools
import io
import os
import queue
import site
import sys
import sysconfig
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

from teachkit.language import say, say_n

CPU_SECONDS = 2.0
WALL_SECONDS = 8.0  # for code that sleeps; long enough not to blame it for a busy machine
MEMORY_BYTES = 300_000_000

Observer = Callable[[FrameType], None]  # is called before each line, and as a function ends

_GLANCE_SECONDS = 0.01  # how often the clocks and the memory are read
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
_FOLDERS = [Path(__file__).parents[1], Path(queue.__file__).parent, site.getusersitepackages()]
_FOLDERS += [sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
# Homebrew reaches its standard library through a link.
_LIBRARIES = tuple(os.path.realpath(str(folder)) + os.sep for folder in _FOLDERS if folder)

if sys.platform == "emscripten":  # A browser has one thread, and caps the memory itself.

    def _readings() -> tuple[float, float, int]:
        return time.monotonic(), time.monotonic(), 0
else:
    import psutil

    _process = functools.cache(psutil.Process)  # to find it takes longer than many a case

    def memory_in_use() -> Any:
        return _process(os.getpid()).memory_info()

    def _readings() -> tuple[float, float, int]:
        return time.thread_time(), time.monotonic(), memory_in_use().rss


@functools.cache
def is_library(filename: str) -> bool:
    return filename.startswith("<frozen") or os.path.realpath(filename).startswith(_LIBRARIES)


class _Stop(BaseException):
    """Ends the learner's code. `except Exception` does not catch it."""


class Watch:
    """Counts the lines, time and memory that one call uses, and stops it at a limit."""

    def __init__(self, lines: int, observer: Observer | None = None) -> None:
        self.stopped, self.endless = "", False
        self.lines_run, self.cpu, self._wall, self._memory = 0, 0.0, 0.0, 0  # used so far
        self._lines, self._observer = lines, observer
        self._running = self._paused = False
        self._last = _readings()
        self._next_glance = time.monotonic() + _GLANCE_SECONDS

    def run(self, job: Callable[[], Any]) -> Any:
        debugger = sys.gettrace()
        self._running = True
        _set_trace(self._on_call)
        try:
            return job()
        finally:
            self._running = False
            _set_trace(debugger)
            self.cpu += _readings()[0] - self._last[0]

    def refuse_input(self, prompt: object = "") -> str:
        self.stopped = say("it called `input()`, but a check passes everything as arguments")
        raise _Stop

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if self._paused or not self._running:
            return None
        code = frame.f_code
        if not is_library(code.co_filename):
            # In Python 3.11, `while True: pass` on one line never starts a new line.
            frame.f_trace_opcodes = _JUMP_TO_ITSELF in code.co_code
            return self._on_line
        if str(frame.f_globals.get("__name__")).startswith(("importlib", "numba")):
            # Importing galois and compiling its arithmetic take seconds, once. That is free.
            self._paused = True
            frame.f_trace_lines = False
            return self._on_paused
        if code.co_name == "ask_exit":  # what exit() and quit() come to in a notebook
            self.stopped = say("it called `exit()`, which would shut Python down. Use `return`")
            raise _Stop
        if code is threading.Condition.wait.__code__ and _waits_on_empty_queue(frame):
            self._stop(frame, say("it called `get()` on an empty `Queue`, which waits for ever"))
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
            self.lines_run += 1
            if self.stopped or self.lines_run > self._lines:
                self._stop(
                    frame,
                    say_n(
                        "it ran {n:,} line without finishing",
                        "it ran {n:,} lines without finishing",
                        self._lines,
                    ),
                )
            if time.monotonic() > self._next_glance:
                self._glance(frame)
        if self._observer and event in ("line", "return") and not self.stopped:
            self._observer(frame)
        return None  # keeps the frame's trace function

    def _used_since_last_glance(self) -> tuple[float, float, int]:
        cpu, wall, memory = self._last
        self._last = _readings()
        self._next_glance = time.monotonic() + _GLANCE_SECONDS
        return self._last[0] - cpu, self._last[1] - wall, self._last[2] - memory

    def _glance(self, frame: FrameType) -> None:
        cpu, wall, memory = self._used_since_last_glance()
        self.cpu += cpu
        self._wall += wall
        self._memory += memory
        if self._memory > MEMORY_BYTES:
            words = "it filled {size} MB of memory without finishing"
            self._stop(frame, say(words, size=MEMORY_BYTES // 10**6))
        if self.cpu > CPU_SECONDS or self._wall > WALL_SECONDS:
            self._stop(frame, say("it ran for seconds on one case without finishing"))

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
            if not is_library(frame.f_code.co_filename):
                frame.f_trace = self._on_line


class _Tripwire(functools.partial):
    """A trace function that reports when Python lets go of it."""

    on_drop: Callable[[], None]

    def __del__(self) -> None:
        self.on_drop()


def _waits_on_empty_queue(wait: FrameType) -> bool:
    caller = wait.f_back
    from_get = caller is not None and caller.f_code is queue.Queue.get.__code__
    return from_get and wait.f_locals["timeout"] is None


def _set_trace(function: Any) -> None:
    with contextlib.redirect_stderr(io.StringIO()):  # a debugger warns, and that is not news
        sys.settrace(function)
