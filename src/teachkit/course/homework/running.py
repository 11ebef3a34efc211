"""Running one notebook in the sandbox: how long each part may take, and what follows a stop.

All seconds are of processor time in the sandbox. Notes are for teacher and student, so `later`.
"""

from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from teachkit.checker.guard import LINES
from teachkit.course.homework.assignment import Question
from teachkit.course.homework.sandbox.process import FULL, Lost, Sandbox, too_long
from teachkit.course.homework.sandbox.runtime import new_sandbox
from teachkit.errors import InputError
from teachkit.language import later, say

CASE_SECONDS = 10
STATEMENT_SECONDS = 45
HURRIED_SECONDS = 2  # for a self-test once one has been stopped, and for all once time is short
ALL_CELLS_SECONDS = 360
MOST_RESTARTS = 8
_ROBOTS_SECONDS = 300  # lesson 4's own method, a BFS over (positions, keys), visits millions


class Job(NamedTuple):
    parcel: str  # the names to look for, the cases, `run`, and what may be called. No answers
    cases: int | None  # how many; None if the answer is a value
    seconds: float  # for each


@cache
def prepare() -> None:
    """Download and build whatever the sandbox lacks, and see that it starts."""
    with new_sandbox():
        pass


def case_seconds(question: Question) -> int:
    """How long a function may take on one case."""
    if question.kind == "function" and question.lesson == "4":
        return _ROBOTS_SECONDS
    return CASE_SECONDS * max(1, getattr(question.exercise, "lines", 0) // LINES)


def run_submission(
    opening: str, cells: list[tuple[int, str]], jobs: dict[str, Job]
) -> tuple[dict[str, Any], list[str]]:
    """What was found for each job, and a note on each numbered cell that went wrong.

    A fault of the machine raises an InputError, and never stands in for a result.
    """
    run = _Run([(number, source) for number, source in cells if source != opening], jobs)
    parcels = {name: job.parcel for name, job in jobs.items()}
    for _ in range(MOST_RESTARTS + 1):
        with new_sandbox() as sandbox:
            try:
                fault = sandbox.ask({"do": "open", "opening": opening, "jobs": parcels}, 300)
            except Lost as lost:
                fault = lost.why
            if fault:
                message = "the sandbox could not take the questions: {cause}"
                raise InputError(say(message, cause=fault))
            with suppress(Lost):
                run.go_on(sandbox)
        if not run.waiting:
            break
    for name in run.waiting:
        run.found[name] = {"lost": later("too much of the notebook had to be stopped before it")}
    first_of_cell = {cell: note for (cell, _), note in sorted(run.notes.items())[::-1] if note}
    return run.found, list(first_of_cell.values())[::-1]


class _Run:
    """What outlasts a sandbox. Whatever loses one is left out of the next."""

    def __init__(self, cells: list[tuple[int, str]], jobs: dict[str, Job]) -> None:
        self.waiting = dict(jobs)
        self.found: dict[str, Any] = {}
        self.notes: dict[tuple[int, int], str] = {}  # by cell and statement
        self._cells = cells
        self._stopped: list[tuple[int, int]] = []

    def go_on(self, sandbox: Sandbox) -> None:
        try:
            self._run_cells(sandbox)
            for name, job in list(self.waiting.items()):
                (self._read if job.cases is None else self._call)(sandbox, name, job)
        except InputError:
            raise
        except (TypeError, ValueError, LookupError, AttributeError):
            raise Lost from None  # the notebook has replied in the probe's place

    def _run_cells(self, sandbox: Sandbox) -> None:
        request = {"do": "load", "cells": self._cells, "skipped": self._stopped}
        step = sandbox.ask(request, STATEMENT_SECONDS)["next"]
        while step:
            cell, index, line, is_test = map(int, step)
            where = later(
                "cell {cell}, line {line}" if line else "cell {cell}", cell=cell, line=line
            )
            if sandbox.seconds > 2 * ALL_CELLS_SECONDS:
                self.notes[cell, index] = later(
                    "cells from {cell} on were not run: time was up", cell=cell
                )
                break
            is_hurried = is_test and self._stopped or sandbox.seconds > ALL_CELLS_SECONDS
            seconds = HURRIED_SECONDS if is_hurried else STATEMENT_SECONDS
            try:
                reply = sandbox.ask({"do": "step"}, seconds)
                step, error = reply["next"], str(reply["error"])[:60]
                if error.endswith("MemoryError"):  # and what it has hoarded is still there
                    raise Lost(FULL)
            except Lost as lost:
                self._stopped.append((cell, index))
                self.notes[cell, index] = later(
                    "{where} was left out: {cause}", where=where, cause=lost.why
                )
                raise
            note = later(
                "{where} asked for input" if error == "input" else "{where} raised {error}",
                where=where,
                error=error,
            )
            if error == "KeyboardInterrupt":
                self._stopped.append((cell, index))
                note = later("{where} was stopped: {cause}", where=where, cause=too_long(seconds))
            self.notes[cell, index] = error and note

    def _read(self, sandbox: Sandbox, name: str, job: Job) -> None:
        del self.waiting[name]
        try:
            self.found[name] = sandbox.ask({"do": "value", "job": name}, job.seconds)
        except Lost as lost:
            self.found[name] = {"lost": lost.why}
            raise

    def _call(self, sandbox: Sandbox, name: str, job: Job) -> None:
        """Case by case, until it has borrowed a solver or has been stopped twice."""
        found = self.found.setdefault(name, {"outcomes": [], "borrowed": []})
        outcomes, lost = found["outcomes"], None
        while name in self.waiting and not lost:
            outcome = {}
            try:
                outcome = sandbox.ask(
                    {"do": "call", "job": name, "case": len(outcomes)}, job.seconds
                )
                if not outcome:
                    self.found[name] = {}
                    del self.waiting[name]
                    return
                error = outcome["error"] and outcome["error"][0]
                if error == "KeyboardInterrupt":
                    outcome |= _stop(too_long(job.seconds))
                elif error and error.endswith("MemoryError"):
                    raise Lost(FULL)
            except Lost as raised:
                outcome, lost = outcome | _stop(raised.why), raised
            outcomes.append(outcome)
            found["borrowed"] = outcome.pop("borrowed", [])
            stops = sum(bool(it["stopped"]) for it in outcomes)
            if found["borrowed"] or stops > 1 or len(outcomes) == job.cases:
                del self.waiting[name]
        if lost:
            raise lost


def _stop(reason: str) -> dict[str, Any]:
    return {"value": None, "error": None, "stopped": reason, "endless": True}
