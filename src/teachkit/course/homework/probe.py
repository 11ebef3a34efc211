"""Runs in a student's kernel: calls their functions, and writes the results as plain data."""

import builtins
import json
import os
import sys
import threading
from pathlib import Path
from types import FrameType, SimpleNamespace
from typing import Any

import cloudpickle

import teachkit
from teachkit.checker.source import is_untouched
from teachkit.checker.trials import attempt
from teachkit.checker.values import plain, shown

MEMORY_BYTES = 1_500_000_000
_OURS = os.path.dirname(teachkit.__file__) + os.sep
_HARMLESS = tuple(
    _OURS + os.path.join(*it.split("/")) for it in ("maze/model", "maze/masks", "checker/")
)


def prepare(names: dict[str, Any]) -> None:
    """Before the student's cells: no output, no way to shut the kernel down, and limits."""
    sys.stdout = sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    names.update(exit=sys.exit, quit=sys.exit)
    vars(builtins)["display"] = lambda *_, **__: None
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (2 * MEMORY_BYTES, 2 * MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000_000, 100_000_000))


def encoded(value: Any) -> Any:
    if isinstance(value, dict):
        return {"dict": [[encoded(key), encoded(item)] for key, item in value.items()]}
    if isinstance(value, tuple | frozenset):
        return {type(value).__name__: list(map(encoded, value))}
    if isinstance(value, int | float | str | None):
        return value
    return str(value) if type(value).__name__ == "Maze" else shown(value)


def decoded(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    ((kind, items),) = data.items()
    if kind == "dict":
        return {plain(decoded(key)): decoded(item) for key, item in items}
    return list(map(decoded, items)) if kind == "tuple" else {plain(decoded(it)) for it in items}


def report(names: dict[str, Any], job: bytes, path: str) -> None:
    """`job` has the names to look for and, for functions, the cases. It holds no answers."""
    wanted, cases, run, lines, allowed = cloudpickle.loads(job)
    things = [names.get(name, ...) for name in wanted]
    found: dict[str, Any]
    if any(it is ... or cases is not None and is_untouched(it) for it in things):
        found = {}
    elif cases is None:
        found = {"value": encoded(plain(things[0]))}
    else:
        found = _outcomes(SimpleNamespace(run=run, lines=lines), things, cases, allowed)
    Path(path).write_text(json.dumps(found))


def _outcomes(
    exercise: Any, functions: list[Any], cases: list[Any], allowed: Any
) -> dict[str, Any]:
    borrowed: list[str] = []

    def listen(frame: FrameType, event: str, _: Any) -> None:
        """Note each call of a solver that is not made by the package itself."""
        if event != "call":
            return
        file, name = frame.f_code.co_filename, frame.f_code.co_qualname
        if (
            file.startswith(_OURS)
            and not file.startswith(_HARMLESS)
            or f"{os.sep}galois{os.sep}" in file
        ):
            caller = frame.f_back.f_code.co_filename if frame.f_back else ""
            by_us = caller.startswith(_OURS) and not caller.endswith("trials.py")
            if not by_us and not _inside(frame, allowed):
                borrowed.append(name)

    outcomes: list[dict[str, Any]] = []
    for case in cases:
        watcher = None if allowed is None else listen
        threading.setprofile(watcher)
        sys.setprofile(watcher)
        outcome = attempt(exercise, functions, case)
        sys.setprofile(None)
        error = outcome.error and [type(outcome.error).__name__, str(outcome.error)[:300]]
        outcomes.append(
            {
                "value": encoded(plain(outcome.value)),
                "error": error,
                "where": outcome.where,
                "stopped": outcome.stopped,
                "endless": outcome.endless,
                "changed": outcome.changed,
            }
        )
        if borrowed or sum(bool(each["stopped"]) for each in outcomes) > 1:
            break
    return {"outcomes": outcomes, "borrowed": borrowed[:1]}


def _inside(frame: FrameType | None, allowed: tuple[str, ...]) -> bool:
    """Is this an allowed function, a part of its result, or the work of `Maze` or of an import?"""
    assert frame
    name = frame.f_code.co_qualname
    if name in allowed or name.startswith(("Elimination.", "Found.", "_plain_errors")) and allowed:
        return True
    while frame := frame.f_back:
        if frame.f_code.co_filename.startswith(("<frozen importlib", _HARMLESS[0])):
            return True
        if frame.f_code.co_filename.startswith(_OURS) and frame.f_code.co_qualname in allowed:
            return frame.f_code.co_qualname != "breadth_first"  # which calls the student's own code
    return False
