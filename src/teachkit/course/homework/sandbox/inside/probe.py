"""Answers the marker's requests: runs the notebook, calls its functions, and reports plain data."""

import base64
import json
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from typing import Any

from teachkit.checker.source import is_untouched
from teachkit.checker.values import Endless, copied, differs, drained
from teachkit.course.homework.sandbox.inside import stand_ins
from teachkit.course.homework.sandbox.inside.cells import Notebook
from teachkit.course.homework.sandbox.inside.plain_data import encoded
from teachkit.exercises.homework.borrowing import borrowed_calls
from teachkit.language import later, say

_STOPS = {
    stand_ins.Asked: later("it called `input()`, but a check passes everything as arguments"),
    SystemExit: later("it called `exit()`, which would shut Python down. Use `return`"),
}


class Probe:
    def __init__(self) -> None:
        self._is_theirs = False  # is a student's code running?
        sys.setrecursionlimit(3000)  # as in Jupyter
        signal.signal(signal.SIGINT, self._interrupt)

    def answer(self, line: str) -> str:
        request = json.loads(line)
        return json.dumps(getattr(self, f"_do_{request.pop('do')}")(**request))

    def _interrupt(self, *_: Any) -> None:
        if self._is_theirs:
            raise KeyboardInterrupt

    def _run(self, job: Callable[[], Any]) -> tuple[Any, BaseException | None]:
        try:
            try:
                self._is_theirs = True
                return job(), None
            finally:
                self._is_theirs = False
        except BaseException as error:
            return None, error

    def _do_open(self, opening: str, jobs: dict[str, Any]) -> Any:
        """No student's code has run yet, so whatever fails here is no fault of theirs."""
        try:
            self._jobs = {name: pickle.loads(base64.b64decode(it)) for name, it in jobs.items()}
            answers = [name for job in self._jobs.values() for name in job[0]]
            self._notebook = Notebook(answers, self._run)
            exec(opening, self._notebook.names)
        except Exception as error:
            return f"{type(error).__name__}: {error}"
        return ""

    def _do_load(self, cells: list[Any], skipped: list[Any]) -> Any:
        self._steps = self._notebook.steps(cells, set(map(tuple, skipped)))
        return self._do_step()

    def _do_step(self) -> Any:
        step, error = next(self._steps, None), self._notebook.error
        name = "input" if isinstance(error, stand_ins.Asked) else type(error).__name__
        return {"error": "" if error is None else name, "next": step}

    def _things(self, job: str) -> list[Any]:
        return [self._notebook.names.get(name, ...) for name in self._jobs[job][0]]

    def _do_value(self, job: str) -> Any:
        (thing,), (name,) = self._things(job), self._jobs[job][0]
        if thing is ...:
            return {}
        with borrowed_calls() as solvers:  # a generator runs only now
            value, error = self._run(lambda: encoded(thing))
        if error:
            return {"lost": later("it gave something that is not plain data")}
        return {"value": value, "borrowed": self._notebook.borrowed.get(name, []) + solvers}

    def _do_call(self, job: str, case: int) -> Any:
        functions, (_, cases, run, allowed) = self._things(job), self._jobs[job]
        if not case and any(map(is_untouched, functions)):
            return {}
        used = copied(cases[case])

        def call() -> Any:
            if run:
                return encoded(drained(run(used, *functions)))
            return encoded(drained(functions[0](*used if isinstance(used, tuple) else [used])))

        with borrowed_calls(allowed) as solvers:
            value, error = self._run(call)
        stopped = str(error) if isinstance(error, Endless) else _STOPS.get(type(error), "")  # type: ignore[arg-type]
        return {
            "value": value,
            "error": error and [type(error).__name__, (self._run(error.__str__)[0] or "")[:300]],
            "where": _own_lines(error),
            "stopped": stopped,
            "endless": isinstance(error, Endless),
            "changed": not error and bool(self._run(lambda: differs(cases[case], used))[0]),
            "borrowed": solvers,
        }


def _own_lines(error: BaseException | None) -> str:
    """The last few lines of the traceback that the student wrote, innermost last."""
    entries = traceback.extract_tb(error.__traceback__, limit=-60) if error else []
    own = [it for it in entries if it.filename.startswith("<cell")]
    places = (say("line {line}, in {function}", line=it.lineno, function=it.name) for it in own)
    lines = dict.fromkeys(f"{at}:  {it.line}"[:200] for at, it in zip(places, own, strict=True))
    return "\n".join(list(lines)[-4:])
