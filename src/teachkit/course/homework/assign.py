"""Setting a homework: a notebook for each student, and a record for the teacher."""

import os
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path

from teachkit.course.files import contents, make_folder, write_files
from teachkit.course.homework import lms, reports
from teachkit.course.homework.assignment import EXTRA, RECORD, Assignment, file_name
from teachkit.course.homework.questions.puzzles import PUZZLES
from teachkit.course.homework.roster import read_roster
from teachkit.course.homework.scoring import check_own_problems
from teachkit.course.homework.sheets import sheet
from teachkit.course.run import notebook_bytes
from teachkit.errors import InputError
from teachkit.language import say, speaking


def assign(
    roster: Path,
    directory: Path,
    lessons: Sequence[str],
    *,
    extra: Path | None = None,
    paper: bool = False,
    id_column: str = "",
    grade_column: str = "",
    language: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Path]:
    """Write what is missing, and return the new notebooks. No sheet is ever replaced.

    `language` is for those on this roster, and for the folder too if it is new.
    """
    teacher = directory / "teacher"
    wanted = {word.lstrip("0") for each in lessons for word in str(each).lower().split(",")}
    if unknown := wanted - set(PUZZLES):
        message = "there is no lesson {lesson!r}: choose from {known}"
        raise InputError(say(message, lesson=min(unknown), known=", ".join(PUZZLES)))
    chosen = [lesson for lesson in PUZZLES if lesson in wanted]
    seen = {teacher / name: contents(teacher / name) for name in (RECORD, EXTRA, "key.html")}
    files: dict[Path, bytes] = {}
    if seen[teacher / RECORD] is None:
        if any(directory.glob("students/*/*.ipynb")):
            message = "{folder} has sheets but no {file}: restore that file"
            raise InputError(say(message, folder=directory, file=teacher / RECORD))
        assignment = Assignment(secrets.token_hex(32), chosen, extra=str(extra or ""))
        assignment.language = language or "en"
        if extra:
            check_own_problems(assignment)
            files[teacher / EXTRA] = extra.read_bytes()
    else:
        assignment = Assignment.read(teacher)
        if chosen != assignment.lessons or extra and extra.read_bytes() != seen[teacher / EXTRA]:
            message = "{folder} holds another homework, on lesson {lessons}: choose a new folder"
            raise InputError(say(message, folder=directory, lessons=", ".join(assignment.lessons)))
    listed = read_roster(roster, id_column, assignment.roster.get("id_column", ""))
    entries = listed.students(assignment.students)
    if grade_column and listed.table.column(lms.grade_column(listed, grade_column)) is None:
        message = "{file} has no column called {name}: check --grade-column"
        raise InputError(say(message, file=roster, name=grade_column))
    for number, (id, name, known_as, _) in enumerate(entries, 1):
        if id not in assignment.students:
            puzzles = {lesson: _own_puzzle(assignment, id, lesson) for lesson in chosen}
            languages = [language or assignment.language]
            assignment.students[id] = {"name": name, "puzzles": puzzles, "languages": languages}
        student = assignment.students[id]
        student["name"] = name or student["name"]
        student["known_as"] = student.get("known_as", {}) | known_as
        if language and language != assignment.languages_of(id)[-1]:
            student["languages"] = [*assignment.languages_of(id), language]
        if progress:
            progress(number, len(entries))
    kept = lms.roster_to_keep(assignment, listed, lms.kept_roster(assignment, teacher))
    assignment.roster = {
        "file": f"roster-as-assigned{kept.table.suffix}",
        "id_column": kept.id_column,
        "title": grade_column or assignment.roster.get("title", ""),
    }
    make_folder(teacher)
    teacher.chmod(0o700)
    files[teacher / assignment.roster["file"]] = kept.table.saved()
    files[teacher / RECORD] = assignment.record()  # before the sheets, which are nothing without it
    with speaking(assignment.language):
        files[teacher / "key.html"] = reports.page("key", assignment)

    new = []
    handouts: dict[str, dict[str, bytes]] = {}
    for id in assignment.students:
        first, latest = assignment.languages_of(id)[0], assignment.languages_of(id)[-1]
        folder = directory / "students" / file_name(id) / ("" if latest == first else latest)
        make_folder(folder)
        notebook, page = paths = folder / "homework.ipynb", folder / "homework.html"
        with speaking(latest):
            if not os.path.lexists(notebook):
                files[notebook] = notebook_bytes(sheet(assignment, id))
                new.append(notebook)
            if paper and not os.path.lexists(page):
                files[page] = reports.page("paper", assignment, id=id)
        handouts[id] = {it.name: data for it in paths if (data := files.get(it) or contents(it))}
    if numbers := assignment.moodle_numbers:
        files[teacher / "sheets.zip"] = lms.moodle_zip(assignment, numbers, handouts)
    write_files(files, {it: contents(it) for it in files if it.parent == teacher} | seen)
    return new


def _own_puzzle(assignment: Assignment, id: str, lesson: str) -> str:
    """One that nobody has yet, unless the class has all but used up the puzzles of this kind."""
    taken = {student["puzzles"][lesson] for student in assignment.students.values()}
    for attempt in range(8):
        puzzle = PUZZLES[lesson].make(assignment.seed("puzzle", id, lesson, str(attempt)))
        if puzzle not in taken:
            break
    return puzzle
