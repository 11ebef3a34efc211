"""Marking a class. It adds to what was marked before, and no submission can stop it."""

from dataclasses import asdict
from pathlib import Path

from teachkit.course.files import check_writable, contents, make_folder, write_files
from teachkit.course.homework import lms, reports
from teachkit.course.homework.assignment import Assignment, file_name, read_record, record_bytes
from teachkit.course.homework.earlier import Earlier, recover
from teachkit.course.homework.gradebook import Gradebook, History, Line, with_result
from teachkit.course.homework.likeness import alike
from teachkit.course.homework.reports import Student
from teachkit.course.homework.results import Progress, best_of, results_of, standing, work_of
from teachkit.course.homework.running import prepare
from teachkit.course.homework.scoring import Marked
from teachkit.course.homework.submissions import FOLDER, Sent, kept, sort_out, take_in
from teachkit.language import say, speaking


class Books:
    """marks.csv as it is now, and what is remembered of it."""

    def __init__(self, assignment: Assignment, teacher: Path) -> None:
        self.path, self.memory = teacher / "marks.csv", teacher / FOLDER / "gradebook.json"
        check_writable(self.path)
        self.seen = {path: contents(path) for path in (self.memory, self.path)}
        self.book = Gradebook(assignment, self.path, self.seen[self.path])
        record = read_record(self.memory)
        self.history: History = {id: [] for id in assignment.students}
        self.earlier: dict[str, Earlier] = {}
        for id, lines in record.get("lines", {}).items():
            self.history[id] = [Line(**it) for it in lines]
        for id, it in record.get("earlier", {}).items():
            self.earlier[id] = Earlier(**it | {"marked": Marked.read(it["marked"])})
        for id in [] if record else self.book.rows:
            self.earlier[id], line = recover(self.book, teacher, id)
            self.history[id] = [line]
        self.lines = {id: self.book.read(id, self.history[id]) for id in assignment.students}

    def files(self, lines: dict[str, Line]) -> dict[Path, bytes]:
        """The memory goes first: after a kill between the two, marks.csv is only an old copy."""
        for id, line in lines.items():
            self.book.write(id, line)
            self.history[id] = [*(it for it in self.history[id] if it != line), line]
        memory = record_bytes(
            lines={id: list(map(asdict, lines)) for id, lines in self.history.items()},
            earlier={id: asdict(it) for id, it in self.earlier.items()},
        )
        return {self.memory: memory, self.path: self.book.table.saved()}


def mark(
    directory: Path, submissions: Path | None = None, progress: Progress = None
) -> tuple[dict[str, Student], list[str]]:
    """Write the gradebook and the reports. Returns the class, and what to tell the teacher.

    Feedback is in the language of each student's sheet, and the rest in the current language.
    """
    teacher = directory / "teacher"
    assignment = Assignment.read(teacher)
    Books(assignment, teacher)  # to find a slip in marks.csv now, and not after the long run
    if submissions:
        prepare()
        take_in(assignment, teacher, submissions)
    sorted_out = sort_out(assignment, teacher)
    sent, strays = {id: sorted_out[id] for id in assignment.students}, sorted_out[None]
    results = results_of(assignment, teacher, sent, progress)

    books = Books(assignment, teacher)  # the teacher may have been at work meanwhile
    students = _students(assignment, teacher, books, sent, results)
    totals = {id: it.line.total for id, it in students.items() if it.line.marks}
    upload, table, notices = lms.upload(assignment, teacher, totals)
    if (other := upload.with_suffix(".csv" if upload.suffix == ".xlsx" else ".xlsx")).exists():
        words = "upload {new}: {old} does not have the new totals"
        notices.append(say(words, new=upload.name, old=other.name))
    notices += _reminders(assignment, teacher, students, sent)
    notices += [say("matches nobody: {file}", file=it.told) for it in strays.problems]
    notices += [f"{assignment.who(id)}: {flag}" for id, it in students.items() for flag in it.flags]
    left_out = sorted(file for it in sorted_out.values() for file in it.unmarked)

    pages = {
        id: _feedback(assignment, id, it, books.earlier.get(id)) for id, it in students.items()
    }
    files = {teacher / "feedback" / f"{file_name(id)}.html": page for id, page in pages.items()}
    files[teacher / "arguments.html"] = reports.page("arguments", assignment, results=students)
    files[teacher / "class.html"] = reports.summary(assignment, students, notices, left_out)
    files[upload] = table
    numbers = assignment.moodle_numbers | {id: it.moodle for id, it in sent.items() if it.moodle}
    if numbers:
        feedback = {
            id: {"feedback.html": pages[id]}
            for id, it in students.items()
            if it.line.status != "missing" or it.line.marks or it.line.comment
        }
        files[teacher / "feedback.zip"] = lms.moodle_zip(assignment, numbers, feedback)
    seen = {path: contents(path) for path in files} | books.seen
    files = books.files({id: it.line for id, it in students.items()}) | files
    for folder in ("feedback", FOLDER):
        make_folder(teacher / folder)
    write_files({path: data for path, data in files.items() if data != seen[path]}, seen)
    return students, notices


def _students(
    assignment: Assignment,
    teacher: Path,
    books: Books,
    sent: dict[str, Sent],
    done: dict[str, dict[str, Marked]],
) -> dict[str, Student]:
    counted = {id: kept(teacher, best_of(some)).read_bytes() for id, some in done.items() if some}
    likenesses, questions, students = alike(assignment, counted), assignment.questions(), {}
    for id, versions in done.items():
        earlier = books.earlier[id].marked if id in books.earlier else None
        marked = standing(sent[id], versions, earlier)
        marked.flags += likenesses.get(id, [])
        versions = versions or ({"earlier": marked} if marked.scores else {})
        line, flags = with_result(books.lines[id], marked, work_of(questions, versions))
        students[id] = Student(marked, line, flags, list(versions.values()), bool(done[id]))
    return students


def _feedback(assignment: Assignment, id: str, student: Student, earlier: Earlier | None) -> bytes:
    if earlier and earlier.page and not (student.was_run or student.line.comment):
        if (earlier.typed, earlier.marked.status) == (student.line.typed, student.line.status):
            return earlier.page.encode()
    with speaking(student.marked.language or assignment.languages_of(id)[-1]):
        return reports.page("feedback", assignment, id=id, marked=student.marked, line=student.line)


def _reminders(
    assignment: Assignment, teacher: Path, students: dict[str, Student], sent: dict[str, Sent]
) -> list[str]:
    found = []
    waiting = sum(
        column in it.line.work and column not in it.line.typed  # in any of the versions
        for it in students.values()
        for column in it.marked.arguments
    )
    if waiting:
        words = "arguments that have no mark yet, and count as 0 in the totals: {n}"
        found.append(say(words, n=waiting))
    if any(sent[id].moodle not in ("", it) for id, it in assignment.moodle_numbers.items()):
        found.append(
            say(
                "the files' names have other numbers than the roster, and Moodle has new ones for "
                "each assignment: download this one's worksheet, and give it to assign again"
            )
        )
    for copy in sorted([*teacher.glob("marks.xls*"), *teacher.glob("marks.ods")]):
        words = "{file} is not read: save what you type there as marks.csv"
        found.append(say(words, file=copy.name))
    return found
