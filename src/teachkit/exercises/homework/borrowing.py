"""Does a student's code hand its job to a solver? The sheet's check and the marking ask alike."""

import sys
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from teachkit.maze import Maze, key_bit

_SOLVERS = ("galois", *(f"teachkit.{it}" for it in ("search", "maze", "lights", "exercises")))
_FREE = (Maze.__module__, key_bit.__module__, "teachkit.exercises.homework")
_CALLERS = ("teachkit.checker", "teachkit.course")  # they call whatever a student hands in
_RESULTS = ("Elimination", "Found")  # what the allowed functions give


@contextmanager
def borrowed_calls(allowed: Collection[str] = ()) -> Iterator[list[str]]:
    """A list that gains the name of each solver that is called from outside the package.

    Drawing is free, and so is whatever a drawing, a `Maze` or an `allowed` function calls in turn.
    """
    names: list[str] = []

    def note(frame: FrameType) -> None:
        name = frame.f_code.co_qualname
        is_allowed = name in allowed or allowed and name.partition(".")[0] in _RESULTS
        if not is_allowed and name not in names and not _is_called_by_us(frame):
            names.append(name)

    with _on_solver_calls(note):
        yield names


def _module(frame: FrameType) -> str:
    """Empty for a decorator's wrapper and the like, which only pass a call on."""
    module = str(frame.f_globals.get("__name__"))
    in_with = frame.f_back and frame.f_back.f_code.co_qualname.startswith("_GeneratorContext")
    is_wrapper = "<locals>" in frame.f_code.co_qualname or in_with
    return "" if is_wrapper and module != "__main__" else module


def _is_solver(frame: FrameType) -> bool:
    return _module(frame).startswith(_SOLVERS) and not _module(frame).startswith(_FREE)


def _is_called_by_us(frame: FrameType) -> bool:
    while frame.f_back:
        frame = frame.f_back
        module = _module(frame)
        package = module.partition(".")[0]
        if package in ("teachkit", "galois", "importlib", "_frozen_importlib"):
            return not module.startswith(_CALLERS)
        if package == "__main__":
            break
    return False


@contextmanager
def _on_solver_calls(note: Callable[[FrameType], None]) -> Iterator[None]:
    if sys.version_info >= (3, 12):  # which lets all other code run at its full speed

        def on_start(*_: Any) -> Any:
            frame = sys._getframe(1)
            return note(frame) if _is_solver(frame) else sys.monitoring.DISABLE

        tool = next(it for it in (4, 3, 2) if sys.monitoring.get_tool(it) is None)
        start = sys.monitoring.events.PY_START
        sys.monitoring.use_tool_id(tool, __name__)
        sys.monitoring.register_callback(tool, start, on_start)
        sys.monitoring.set_events(tool, start)
        try:
            yield
        finally:
            sys.monitoring.set_events(tool, 0)
            sys.monitoring.free_tool_id(tool)
    else:

        def on_event(frame: FrameType, event: str, _: Any) -> None:
            if event == "call" and _is_solver(frame):
                note(frame)

        before = sys.getprofile()
        threading.setprofile(on_event)
        sys.setprofile(on_event)
        try:
            yield
        finally:
            sys.setprofile(before)
            threading.setprofile(None)
