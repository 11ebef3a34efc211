"""Each version's result, which is worked out once and kept; and the one that counts."""

import hashlib
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import asdict, replace
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from teachkit.course.files import make_folder, write_files
from teachkit.course.homework.assignment import Assignment, Question, read_record, record_bytes
from teachkit.course.homework.running import prepare
from teachkit.course.homework.scoring import Marked, Score, mark_notebook
from teachkit.course.homework.submissions import (
    COPIED,
    FOLDER,
    FOREIGN,
    NO_SHEET,
    Sent,
    kept,
    worth_telling,
)
from teachkit.errors import InputError

MOST_VERSIONS = 10  # of one student's, in one run
Progress = Callable[[int, int], object] | None


def marked_from(fields: dict[str, Any]) -> Marked:
    scores = {column: Score(**score) for column, score in fields["scores"].items()}
    return replace(Marked(**fields), scores=scores)


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def results_of(
    assignment: Assignment, teacher: Path, sent: Mapping[str, Sent], progress: Progress
) -> dict[str, dict[str, Marked | str]]:
    """By student and version: a result, or why there is none yet. A kill loses none of them."""
    extra = Path(assignment.extra).read_bytes() if assignment.extra else b""  # it may be corrected
    places = {
        (id, version): teacher / FOLDER / "results" / f"{_digest(id, version, extra)}.json"
        for id in sent
        for version in sent[id].versions
    }
    results: dict[str, dict[str, Marked | str]] = {id: {} for id in sent}
    waiting: dict[str, list[str]] = {id: [] for id in sent}
    for (id, version), place in places.items():
        if record := read_record(place):
            results[id][version] = marked_from(record["marked"])
        else:
            results[id][version] = f"only {MOST_VERSIONS} of a student's are run at a time"
            waiting[id].append(version)
    todo = [(id, version) for id in waiting for version in waiting[id][:MOST_VERSIONS]]
    if not todo:
        return results
    prepare()
    make_folder(teacher / FOLDER / "results")
    with ProcessPoolExecutor(os.cpu_count(), get_context("spawn")) as pool:
        try:
            jobs = {
                pool.submit(_run, assignment, id, kept(teacher, it)): (id, it) for id, it in todo
            }
            for number, job in enumerate(as_completed(jobs), 1):
                id, version = jobs[job]
                try:
                    results[id][version] = marked = job.result()
                except Exception as error:  # the computer's failure, and not the student's
                    results[id][version] = f"{type(error).__name__}: {error}"[:200]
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


def _run(assignment: Assignment, id: str, path: Path) -> Marked:
    return mark_notebook(assignment, id, path.read_bytes())


def best_of(versions: Mapping[str, Marked]) -> str:
    """Files' dates do not outlast a download, so of several versions the best counts."""

    def merit(version: str) -> tuple[float, int, str]:
        return versions[version].total, sum(map(len, versions[version].arguments.values())), version

    return max(versions, key=merit)


def standing(sent: Sent, results: Mapping[str, Marked | str], earlier: Marked | None) -> Marked:
    """Paths may name other students, so they go in the flags, which only the teacher reads."""
    versions = {version: it for version, it in results.items() if isinstance(it, Marked)}
    problems = worth_telling(sent)
    flags = [f"{it.path} {it.problem}" for it in problems] + sent.flags
    flags += [
        f"{sent.versions[version]} was not run ({reason}): mark again"
        for version, reason in results.items()
        if isinstance(reason, str)
    ]
    if versions:
        marked = versions[best := best_of(versions)]
        if len(versions) > 1:
            notes = [f"the best of {len(versions)} versions counts", *marked.notes]
            marked = replace(marked, status="several versions", notes=notes)
            paths = [
                f"{sent.versions[it]} earns {versions[it].total:g} (kept as {FOLDER}/{it}.ipynb)"
                for it in sorted(versions, key=lambda it: (it != best, it))
            ]
            doubt = ", though it cannot be told who sent each" * sent.is_in_doubt
            flags.insert(0, f"the first of these counts{doubt}: {', '.join(paths)}")
        if earlier and earlier.total > marked.total:
            flags.append(f"the checks give {marked.total:g}, and gave {earlier.total:g} before")
    elif earlier and (earlier.scores or not (results or problems)):
        marked = earlier
    elif results:
        marked = Marked("could not be run", ["the work has come, and is not marked yet"])
    elif wrong := [it for it in problems if it.problem in (COPIED, FOREIGN, NO_SHEET)]:
        marked = Marked("wrong sheet", [f"what was handed in {wrong[0].problem}"])
    elif sent.unmarked:
        marked = Marked(
            "unreadable", [f"what was handed in {(problems or sent.unmarked)[0].problem}"]
        )
    else:
        marked = Marked("missing", ["nothing was handed in"])
    return replace(marked, flags=marked.flags + flags)


def work_of(questions: list[Question], versions: Mapping[str, Marked]) -> dict[str, str]:
    """For each question, a digest that changes when there is something new to look at."""

    def work(question: Question) -> set[str]:
        if question.kind != "argument":
            return set(versions)
        return {it.arguments.get(question.column, "") for it in versions.values()} - {""}

    return {it.column: _digest(sorted(some)) for it in questions if (some := work(it))}
