"""Marks for one notebook. Its code runs elsewhere; only plain data is judged here."""

import builtins
import re
from dataclasses import dataclass, field, replace
from typing import Any

from teachkit.checker.function import judge_outcomes
from teachkit.checker.values import shown
from teachkit.course.homework import written
from teachkit.course.homework.assignment import Assignment, Question
from teachkit.course.homework.questions.puzzles import PUZZLES
from teachkit.course.homework.running import Job, case_seconds, run_submission
from teachkit.course.homework.sandbox.inside.plain_data import decoded
from teachkit.course.homework.sandbox.parcel import packed
from teachkit.course.homework.sheets import opening
from teachkit.course.homework.written import cells_of
from teachkit.draw import Picture, Scene, titled
from teachkit.errors import InputError
from teachkit.exercises import Outcome, judge
from teachkit.exercises.homework.forms import FORMS
from teachkit.exercises.homework.tasks import TASKS, calls_a_solver
from teachkit.language import LANGUAGE_CALL, languages, later, say, say_n, speaking

CASES = 24
# A student who solves a board with their own code may still have the package write it down.
_SETS_UP = re.compile(r"Game\.(grid|outline|matrix|text|board|(light|press)_(vector|board))")


@dataclass
class Score:
    marks: float = 0
    words: str = ""  # in the student's language
    mistake: str = later("no answer")
    picture: str = ""  # an SVG document


@dataclass
class Marked:
    """Its status, notes and flags are said when they are shown, in that reader's language."""

    status: str
    notes: list[str]
    scores: dict[str, Score] = field(default_factory=dict)  # by column
    arguments: dict[str, str] = field(default_factory=dict)  # by column, in Markdown
    flags: list[str] = field(default_factory=list)  # sentences for the teacher alone
    language: str = ""  # of the sheet that came

    @classmethod
    def read(cls, fields: dict[str, Any]) -> "Marked":
        scores = {column: Score(**it) for column, it in fields["scores"].items()}
        return replace(cls(**fields), scores=scores)

    @property
    def total(self) -> float:
        return sum(score.marks for score in self.scores.values())


def _cases(assignment: Assignment, question: Question) -> list[Any] | None:
    exercise = question.exercise
    if not question.worked:
        return None
    unseen = exercise.random_cases(assignment.seed("cases", question.column), CASES)
    unseen = sorted(unseen, key=lambda it: len(repr(it)))
    return exercise._listed + unseen if question.kind == "extra" else unseen


def _job(assignment: Assignment, question: Question, cases: list[Any] | None) -> Job:
    allowed = TASKS[question.lesson].allowed if question.kind == "function" else ()
    run = getattr(question.exercise, "run", None)
    worked = [each for it in assignment.questions() if it.kind == "extra" for each in it.worked]
    try:
        parcel = packed((question.names, cases, run, allowed), worked)
    except InputError as error:
        message = "{question} cannot be marked: {cause}"
        raise InputError(say(message, question=question.column, cause=error)) from None
    return Job(parcel, None if cases is None else len(cases), case_seconds(question))


def check_own_problems(assignment: Assignment) -> None:
    """Raise an InputError if one of the teacher's own problems cannot go into the sandbox."""
    for question in assignment.questions():
        if question.kind == "extra":
            _job(assignment, question, _cases(assignment, question))


def mark_notebook(assignment: Assignment, id: str, data: bytes) -> Marked:
    cells = cells_of(data) or []
    questions = [it for it in assignment.questions() if it.kind != "argument"]
    cases = {it.column: _cases(assignment, it) for it in questions}
    code = [
        (n, it["source"])
        for n, it in enumerate(cells, 1)
        if it["kind"] == "code" and it["source"].strip()
    ]
    jobs = {it.column: _job(assignment, it, cases[it.column]) for it in questions}
    named = re.findall(LANGUAGE_CALL, "\n".join(source for _, source in code))
    language = next(filter(languages().__contains__, named), assignment.languages_of(id)[-1])
    found, notes = run_submission(opening(assignment, id, language), code, jobs)
    marked = Marked(
        later("marked with errors" if notes else "marked"), notes[:6], language=language
    )
    with speaking(language):
        for question in questions:
            column, puzzle = (
                question.column,
                assignment.students[id]["puzzles"].get(question.lesson),
            )
            try:
                score = _score(question, found[column], puzzle, cases[column] or [])
            except Exception:  # whatever a notebook writes in place of the probe's report
                score = Score(0, say("Your answer could not be read."), later("unreadable answer"))
            marked.scores[column] = score
            if question.kind == "puzzle":
                marked.flags += _solver_flags(question, found.get(column))
        _read_words(marked, assignment.questions(), cells)
    return marked


def _read_words(marked: Marked, questions: list[Question], cells: list[dict[str, Any]]) -> None:
    """Add the arguments, and tell the teacher of answers that stand in cells that are not run."""
    found = list(written.passages(written.wording(questions), cells))
    for question in questions:
        if question.kind == "argument":
            parts, is_in_place = written.argument(question, found)
            marked.arguments[question.column] = written.markdown(parts)
            if parts and not is_in_place:
                marked.flags.append(
                    later(
                        "{question}: nothing is written under the question, so the words in "
                        "cell {cell} are shown as the argument.",
                        question=question.column,
                        cell=parts[0].number,
                    )
                )
        elif (score := marked.scores[question.column]).marks < question.marks:
            for part in written.not_run(question, found, answered=score.mistake != "no answer")[:3]:
                score.words += "\n" + say(
                    "Your cell {cell} is a text cell, which is not run. "
                    "Your teacher is shown what it says.",
                    cell=part.number,
                )
                flag = later(
                    "{question}: cell {cell} is a text cell, which is not run. It says:\n{text}",
                    question=question.column,
                    cell=part.number,
                    text=part.text[:3000],
                )
                marked.flags.append(flag)


def _solver_flags(question: Question, found: Any) -> list[str]:
    names = found.get("borrowed") if isinstance(found, dict) else None
    names = [str(it)[:60] for it in names] if isinstance(names, list) else []
    if not (calls := [f"`{it}`" for it in names if not _SETS_UP.fullmatch(it)]):
        return []
    return [
        later(
            "{question}: the answer was worked out with {calls}. No marks are taken off for that.",
            question=question.column,
            calls=", ".join(calls[:6]),
        )
    ]


def _score(question: Question, found: dict[str, Any], puzzle: str, cases: list[Any]) -> Score:
    if not found:
        return Score(0, say("No answer."))
    if "lost" in found:
        words = say("Your answer could not be had: {cause}.", cause=say(found["lost"]))
        return Score(0, words, later("could not be run"))
    if question.kind == "puzzle":
        return _puzzle(question, puzzle, decoded(found["value"]))
    if not question.worked:
        result = judge(question.exercise, decoded(found["value"]))
        mistake = "" if result.passed else result.mistake or later("wrong answer")
        words = say("Right.") if result.passed else result.feedback
        return Score(question.marks * result.passed, words, mistake, _svg(result.scene))
    if found["borrowed"]:
        return Score(0, calls_a_solver(str(found["borrowed"][0])[:60]), later("calls a solver"))
    outcomes = list(zip(cases, map(_outcome, found["outcomes"]), strict=False))
    right, result = judge_outcomes(question.exercise, outcomes)
    if right == len(cases):
        return Score(question.marks, result.message, "")
    words = say_n(
        "Right on {right} of {n} case.", "Right on {right} of {n} cases.", len(cases), right=right
    )
    words += f" {say('Half marks need three in four.')}\n{result.message}"
    kinds = {"raised": later("raises an error"), "stopped": later("never ends")}
    mistake = result.mistake or kinds.get(result.status, later("wrong results"))
    marks = question.marks / 2 if 4 * right >= 3 * len(cases) else 0
    return Score(marks, words, mistake, _svg(result.scene))


def _outcome(data: dict[str, Any]) -> Outcome:
    error = None
    if data["error"]:
        name, words = map(str, data["error"])
        kind = getattr(builtins, name, None)
        base = kind if name in ("IndexError", "KeyError", "TypeError", "ValueError") else Exception
        error = type(name, (base,), {"__module__": "builtins", "__str__": lambda _: words})()  # type: ignore[arg-type]
    return Outcome(
        decoded(data["value"]),
        error,
        str(say(data["stopped"])),
        bool(data["endless"]),
        str(data.get("where", ""))[:1000],
        changed=bool(data.get("changed")),
    )


def _puzzle(question: Question, text: str, answer: Any) -> Score:
    """The answer is replayed. One that works but is not the best earns half."""
    puzzle, form = PUZZLES[question.lesson], FORMS[question.lesson]
    yours = say("Your answer: {answer}", answer=shown(answer)) + "\n"
    alone = titled(say("Your puzzle"), form.draw(text))
    try:
        answer = form.read(answer)
    except InputError as error:
        return Score(0, f"{yours}{error}", later("wrong form"), _svg(alone))
    picture = _svg(puzzle.show(text, answer) if puzzle.show else alone)
    try:
        cost = puzzle.cost(text, answer)
    except InputError as error:
        return Score(0, f"{yours}{error}", later("does not work"), picture)
    if cost <= puzzle.best:
        return Score(question.marks, yours + say("Right."), "", picture)
    words = say(
        "That works, and takes {cost}. It can be done in {best}.", cost=cost, best=puzzle.best
    )
    return Score(question.marks / 2, yours + words, later("not the best"), picture)


def _svg(drawn: Picture | Scene | None) -> str:
    if isinstance(drawn, Scene):
        return drawn._still(drawn.opening_step)
    return drawn._still() if drawn else ""
