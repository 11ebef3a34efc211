"""Marking a class: every student gets a status, and no submission can stop the run."""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context
from pathlib import Path

from teachkit.course.files import check_writable, contents, make_folder, write_files
from teachkit.course.homework import reports
from teachkit.course.homework.assignment import Assignment, file_name
from teachkit.course.homework.gradebook import gradebook, read_typed, total
from teachkit.course.homework.scoring import Marked, cells_of, mark_notebook
from teachkit.course.homework.submissions import Submission, find_submissions


def mark(
    directory: Path, submissions: Path, progress: Callable[[int, int], object] | None = None
) -> tuple[dict[str, Marked], list[str]]:
    """Write the gradebook and the reports. Returns the results, and the files that match nobody."""
    teacher = directory / "teacher"
    assignment, book = Assignment.read(teacher), teacher / "marks.csv"
    check_writable(book)
    read_typed(book, assignment)  # to find a slip in it now, and not after the long run
    sent: dict[str | None, list[Submission]] = {id: [] for id in [None, *assignment.students]}
    for each in find_submissions(assignment, submissions):
        sent[each.sender or each.owner].append(each)
    unmatched = [each.path for each in sent.pop(None)]
    chosen = {id: _to_mark(id, sent[id]) for id in assignment.students}

    tries: dict[str, list[tuple[str, Marked]]] = {id: [] for id in chosen}
    with ProcessPoolExecutor(os.cpu_count(), get_context("spawn")) as pool:
        try:
            jobs = {
                pool.submit(_safely, assignment, id, each.data): (id, each.path)
                for id, some in chosen.items()
                for each in some
            }
            for number, job in enumerate(as_completed(jobs), 1):
                tries[jobs[job][0]].append((jobs[job][1], job.result()))
                if progress:
                    progress(number, len(jobs))
        finally:
            pool.shutdown(cancel_futures=True)
    results = {id: _best(tries[id]) if tries[id] else _unmarked(id, sent[id]) for id in chosen}

    typed = read_typed(book, assignment)  # the teacher may have been at work meanwhile
    files = {
        book: gradebook(assignment, results, typed),
        teacher / "arguments.html": reports.arguments(assignment, results, typed),
        teacher / "class.html": reports.summary(assignment, results, unmatched),
    }
    make_folder(teacher / "feedback")
    for id, marked in results.items():
        page = reports.feedback(
            assignment, id, marked, typed.get(id, {}), total(assignment, marked, typed.get(id, {}))
        )
        files[teacher / "feedback" / f"{file_name(id)}.html"] = page
    write_files(files, {path: data for path in files if (data := contents(path)) is not None})
    return results, unmatched


def _safely(assignment: Assignment, id: str, data: bytes) -> Marked:
    try:
        return mark_notebook(assignment, id, data)
    except Exception as error:
        return Marked("could not be run", [f"{type(error).__name__}: {error}"[:200]])


def _to_mark(id: str, sent: list[Submission]) -> list[Submission]:
    """Their own sheets. A file under their name goes before one that anybody could have sent."""
    own = [it for it in sent if it.owner in (id, None) and not it.is_foreign and cells_of(it.data)]
    own = [it for it in own if it.owner] or own
    own = [it for it in own if it.sender] or own
    return list({it.data: it for it in own}.values())[-5:]


def _best(tries: list[tuple[str, Marked]]) -> Marked:
    """Files' dates do not outlast a download, so of several versions the best counts."""
    path, marked = max(
        tries, key=lambda it: (it[1].total, sum(map(len, it[1].arguments.values())), it[0])
    )
    if len(tries) > 1:
        marked.status = "several versions"
        marked.notes.insert(0, f"the best of {len(tries)} is {path}")
    return marked


def _unmarked(id: str, sent: list[Submission]) -> Marked:
    for each in sent:
        if each.is_foreign or each.owner not in (id, None):
            whose = "another homework's" if each.is_foreign else "another student's"
            return Marked(
                "wrong sheet",
                [f"{each.path} is {whose} sheet" + f" ({each.owner})" * bool(each.owner)],
            )
    if sent:
        return Marked(
            "unreadable", [f"{sent[0].path} is not a notebook, is damaged, or is too large"]
        )
    return Marked("missing", ["nothing was handed in"])
