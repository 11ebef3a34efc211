"""Call a learner's code so that it cannot hang the kernel, fill the memory or flood the page."""

import builtins
import contextlib
import io
import itertools
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from teachkit.checker.watch import Watch, is_counted, is_library

LINES = 1_000_000
PRINTED_CHARACTERS = 1_500

_CEILING_BYTES = (
    2_000_000_000  # for one line, such as list(range(2**30)), that the watch cannot see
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
    watch, page = Watch(lines), _Page()
    value, error, where = None, None, ""
    with _ONE_AT_A_TIME, _stand_ins(watch), _memory_ceiling():
        with contextlib.redirect_stdout(page), contextlib.redirect_stderr(page):
            try:
                value = watch.run(job)
            except KeyboardInterrupt:
                raise
            except BaseException as raised:
                where = _own_lines(raised)
                error = raised.with_traceback(None)  # lets go of the learner's variables
    if isinstance(error, MemoryError):
        watch.stopped, watch.endless = "it asked for gigabytes of memory", True
    if watch.stopped:
        return Outcome(
            stopped=watch.stopped, endless=watch.endless, where=where, printed=page.text()
        )
    return Outcome(value=value, error=error, where=where, printed=page.text(), seconds=watch.cpu)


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


def _in_view(real: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
    """The same iterator with a line of Python for each item, at which the watch can stop it."""

    def stand_in(*arguments: Any, **options: Any) -> Iterator[Any]:
        items = real(*arguments, **options)
        return (
            (item for item in items) if is_counted(sys._getframe(1).f_code.co_filename) else items
        )

    return stand_in


_VAST = (
    "combinations",
    "combinations_with_replacement",
    "count",
    "cycle",
    "permutations",
    "product",
)
IN_VIEW = {getattr(itertools, name): _in_view(getattr(itertools, name)) for name in _VAST}


@contextlib.contextmanager
def _stand_ins(watch: Watch) -> Iterator[None]:
    """Replace `input`, and the iterators that can be vast, here and among the notebook's names."""
    swaps: list[tuple[dict[str, Any], str, Any]] = [(vars(builtins), "input", watch.refuse_input)]
    for names in vars(itertools), vars(sys.modules["__main__"]):
        found = ((name, names.get(name)) for name in _VAST)
        swaps += [(names, n, IN_VIEW[it]) for n, it in found if type(it) is type and it in IN_VIEW]
    before = [(names, name, names[name]) for names, name, _ in swaps]
    try:
        for names, name, value in swaps:
            names[name] = value
        yield
    finally:
        for names, name, value in before:
            names[name] = value


@contextlib.contextmanager
def _memory_ceiling() -> Iterator[None]:
    """Only Linux can be told to refuse memory. There, asking for too much is a MemoryError."""
    if sys.platform != "linux":
        yield
        return
    import resource

    import psutil

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    ceiling = psutil.Process().memory_info().data + _CEILING_BYTES
    resource.setrlimit(resource.RLIMIT_DATA, (min(soft, ceiling) if soft >= 0 else ceiling, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


def _own_lines(error: BaseException) -> str:
    """The last few lines of a traceback that the learner wrote, innermost last."""
    lines: list[str] = []
    for entry in traceback.extract_tb(error.__traceback__, limit=-60):
        line = f"line {entry.lineno}, in {entry.name}:  {entry.line}"
        if entry.line and not is_library(entry.filename) and line not in lines:
            lines.append(line)
    return "\n".join(lines[-4:])
