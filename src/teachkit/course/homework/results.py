"""Each version's result, which is worked out once and kept; and the one that counts."""

import hashlib
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import asdict, replace
from multiprocessing import get_context
from pathlib import Path

from teachkit.course.files import make_folder, write_files
from teachkit.course.homework.assignment import Assignment, Question, read_record, record_bytes
from teachkit.course.homework.running import prepare
from teachkit.course.homework.scoring import Marked, mark_notebook
from teachkit.course.homework.submissions import FOLDER, WRONG_SHEETS, Sent, kept
from teachkit.errors import InputError
from teachkit.language import current_language, later, say, set_language

MOST_VERSIONS = 10  # of one student's, in one run
Progress = Callable[[int, int], object] | None


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def results_of(
    assignment: Assignment, teacher: Path, sent: Mapping[str, Sent], progress: Progress
) -> dict[str, dict[str, Marked]]:
    """By student and version. A kill loses none of them. One that was not run gets a flag."""

    def not_run(id: str, version: str, reason: str) -> None:
        words = "{file} was not run ({cause}): mark again"
        sent[id].flags.append(say(words, file=sent[id].versions[version], cause=reason))

    extra = Path(assignment.extra).read_bytes() if assignment.extra else b""  # it may be corrected
    places = {
        (id, version): teacher / FOLDER / "results" / f"{_digest(id, version, extra)}.json"
        for id in sent
        for version in sent[id].versions
    }
    results: dict[str, dict[str, Marked]] = {id: {} for id in sent}
    todo: list[tuple[str, str]] = []
    for (id, version), place in places.items():
        if record := read_record(place):
            results[id][version] = Marked.read(record["marked"])
        elif sum(it == id for it, _ in todo) < MOST_VERSIONS:
            todo.append((id, version))
        else:
            not_run(
                id, version, say("only {most} of a student's are run at a time", most=MOST_VERSIONS)
            )
    if not todo:
        return results
    prepare()
    make_folder(teacher / FOLDER / "results")
    with ProcessPoolExecutor(os.cpu_count(), get_context("spawn")) as pool:
        try:
            jobs = {
                pool.submit(_run, assignment, id, kept(teacher, it), current_language()): (id, it)
                for id, it in todo
            }
            for number, job in enumerate(as_completed(jobs), 1):
                id, version = jobs[job]
                try:
                    results[id][version] = marked = job.result()
                except Exception as error:  # the computer's failure, and not the student's
                    not_run(id, version, f"{type(error).__name__}: {error}"[:200])
                else:
                    if not (place := places[id, version]).exists():
                        write_files({place: record_bytes(marked=asdict(marked))}, {})
                if progress:
                    progress(number, len(jobs))
        finally:
            pool.shutdown(cancel_futures=True)
    errors = [job.exception() for job in jobs]
    if errors[0] and all(isinstance(it, InputError) for it in errors):
        raise errors[0]
    return results


def _run(assignment: Assignment, id: str, path: Path, language: str) -> Marked:
    set_language(language)  # a worker starts in English
    return mark_notebook(assignment, id, path.read_bytes())


def best_of(versions: Mapping[str, Marked]) -> str:
    """Files' dates do not outlast a download, so of several versions the best counts."""

    def merit(version: str) -> tuple[float, int, str]:
        return versions[version].total, sum(map(len, versions[version].arguments.values())), version

    return max(versions, key=merit)


def standing(sent: Sent, versions: Mapping[str, Marked], earlier: Marked | None) -> Marked:
    """Paths may name other students, so they go in the flags, which only the teacher reads."""
    problems = sent.problems
    flags = [it.told for it in problems] + sent.flags
    if versions:
        marked = versions[best := best_of(versions)]
        if len(versions) > 1:
            notes = [later("the best of {n} versions counts", n=len(versions)), *marked.notes]
            marked = replace(marked, status=later("several versions"), notes=notes)
            paths = [
                say(
                    "{file} earns {total:g} (kept as {copy})",
                    file=sent.versions[it],
                    total=versions[it].total,
                    copy=f"{FOLDER}/{it}.ipynb",
                )
                for it in sorted(versions, key=lambda it: (it != best, it))
            ]
            label = say(
                "the first of these counts, though it cannot be told who sent each"
                if sent.is_in_doubt
                else "the first of these counts"
            )
            flags.insert(0, f"{label}: {', '.join(paths)}")
        if earlier and earlier.total > marked.total:
            words = "the checks give {now:g}, and gave {then:g} before"
            flags.append(say(words, now=marked.total, then=earlier.total))
    elif earlier and (earlier.scores or not (sent.versions or problems)):
        marked = earlier
    elif sent.versions:
        marked = Marked(
            later("could not be run"), [later("the work has come, and is not marked yet")]
        )
    elif sent.unmarked:
        wrong = [it for it in problems if it.problem in WRONG_SHEETS]
        cause = (wrong or problems or sent.unmarked)[0].problem
        note = later("what was handed in cannot be marked: {cause}", cause=cause)
        marked = Marked(later("wrong sheet" if wrong else "unreadable"), [note])
    else:
        marked = Marked(later("missing"), [later("nothing was handed in")])
    return replace(marked, flags=marked.flags + flags)


def work_of(questions: list[Question], versions: Mapping[str, Marked]) -> dict[str, str]:
    """For each question, a digest that changes when there is something new to look at."""

    def work(question: Question) -> set[str]:
        if question.kind != "argument":
            return set(versions)
        return {it.arguments.get(question.column, "") for it in versions.values()} - {""}

    return {it.column: _digest(sorted(some)) for it in questions if (some := work(it))}
