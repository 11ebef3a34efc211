"""Call a learner's code so that it cannot hang the kernel, fill the memory or flood the page."""

import builtins
import contextlib
import io
import itertools
import linecache
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from types import CodeType
from typing import Any

from teachkit.checker.values import brief
from teachkit.checker.watch import Observer, Watch, is_library
from teachkit.language import say, say_n

LINES = 1_000_000
PRINTED_CHARACTERS = 1_500

_CEILING_BYTES = 2_000_000_000  # for one line, such as list(range(2**30)), unseen by the watch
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
    lines: int = 0  # of the learner's own that it ran

    @property
    def problem(self) -> str:
        """What the code did in place of returning, as a sentence; empty if it returned."""
        if self.stopped:
            return say("Your code was stopped: {reason}.", reason=self.stopped)
        if self.error is None:
            return ""
        error = traceback.format_exception_only(self.error)[-1].strip()[:300].replace("`", "'")
        return say("Your code raised `{error}`", error=error)


def guarded(
    job: Callable[[], Any], *, lines: int = LINES, observer: Observer | None = None
) -> Outcome:
    """Run `job()` within the limits, and keep the start of what it prints.

    >>> guarded(lambda: 6 * 7).value
    42
    >>> guarded(lambda: [n for n in range(10**12) if n < 0], lines=1000).problem
    'Your code was stopped: it ran 1,000 lines without finishing.'
    """
    watch, page = Watch(lines, observer), _Page()
    value, error, where = None, None, ""
    with _ONE_AT_A_TIME, _stand_ins(watch), _memory_ceiling():
        with contextlib.redirect_stdout(page), contextlib.redirect_stderr(page):
            try:
                value = watch.run(job)
            except KeyboardInterrupt:
                raise
            except BaseException as raised:
                where = _own_lines(raised, with_values=not watch.stopped)
                error = raised.with_traceback(None)  # lets go of the learner's variables
    if isinstance(error, MemoryError):
        watch.stopped, watch.endless = say("it asked for gigabytes of memory"), True
    if watch.stopped:
        value = error = None
    stopped, printed = watch.stopped, page.text()
    return Outcome(
        value, error, stopped, watch.endless, where, printed, False, watch.cpu, watch.lines_run
    )


class _Page(io.TextIOBase):
    """A stand-in for `sys.stdout` that keeps only the start of what is printed."""

    _kept, _length = "", 0

    def write(self, text: str) -> int:
        self._kept += text[: PRINTED_CHARACTERS - len(self._kept)]
        self._length += len(text)
        return len(text)

    def text(self) -> str:
        shown = "".join(self._kept.splitlines(keepends=True)[:15])
        rest = self._length - len(shown)
        more = say_n("… and {n:,} more character", "… and {n:,} more characters", rest)
        return shown.rstrip() + (f"\n{more}" if rest else "")


def _in_view(real: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
    """The same iterator with a line of Python for each item, at which the watch can stop it."""

    def stand_in(*arguments: Any, **options: Any) -> Iterator[Any]:
        items = real(*arguments, **options)
        return items if is_library(sys._getframe(1).f_code.co_filename) else (it for it in items)

    return stand_in


_VAST = "combinations combinations_with_replacement count cycle permutations product".split()
IN_VIEW = {getattr(itertools, name): _in_view(getattr(itertools, name)) for name in _VAST}


@contextlib.contextmanager
def _stand_ins(watch: Watch) -> Iterator[None]:
    """Replace `input`, and the iterators that can be vast, here and among the notebook's names."""
    swaps: list[tuple[dict[str, Any], str, Any]] = [(vars(builtins), "input", watch.refuse_input)]
    for names in vars(itertools), vars(sys.modules["__main__"]):
        found = ((name, names.get(name)) for name in _VAST)
        swaps += [(names, n, IN_VIEW[it]) for n, it in found if type(it) is type and it in IN_VIEW]
    with contextlib.ExitStack() as afterwards:
        for names, name, value in swaps:
            afterwards.callback(names.update, {name: names[name]})
            names[name] = value
        yield


@contextlib.contextmanager
def _memory_ceiling() -> Iterator[None]:
    """Only Linux can be told to refuse memory. There, asking for too much is a MemoryError."""
    if sys.platform != "linux":
        yield
        return
    import resource

    from teachkit.checker.watch import memory_in_use

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    ceiling = memory_in_use().data + _CEILING_BYTES
    resource.setrlimit(resource.RLIMIT_DATA, (min(soft, ceiling) if soft >= 0 else ceiling, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


def _own_lines(error: BaseException, with_values: bool) -> str:
    """The last few lines of a traceback that the learner wrote, innermost last."""
    frames = {
        (frame.f_code, line): frame
        for frame, line in traceback.walk_tb(error.__traceback__)
        if line and not is_library(file := frame.f_code.co_filename)
        if linecache.getline(file, line)
    }
    own = list(frames)[-4:]
    lines = [quoted(*it) for it in own[:-1]]
    lines += [quoted(*it, frames[it].f_locals if with_values else None) for it in own[-1:]]
    return "\n".join(lines)


def quoted(code: CodeType, line: int, values: Mapping[str, Any] | None = None) -> str:
    """A line of the learner's code under its number, with the values of the variables in it."""
    text = linecache.getline(code.co_filename, line).strip()
    names = dict.fromkeys(re.findall(r"(?<![.\w])\w+", text))
    known = [(name, values[name]) for name in names if values and name in values]
    rows = [f"    {name} = {brief(it)}" for name, it in known if not callable(it)]
    place = say("line {line}, in {function}", line=line, function=code.co_name)
    return "\n".join([f"{place}:  {text}", *rows])
