"""All that was ever handed in, kept under teacher/, and sorted out by student."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from teachkit.course.files import contents, make_folder, write_files
from teachkit.course.homework.archives import LEFT_OUT, File, files_in
from teachkit.course.homework.assignment import CODE, Assignment, read_record, record_bytes
from teachkit.course.homework.senders import MOODLE, Senders
from teachkit.course.homework.written import cells_of
from teachkit.errors import InputError
from teachkit.exercises.homework.forms import LATIN
from teachkit.language import later, say

FOLDER, INDEX = "handed-in", "files.json"
NO_NOTEBOOK = later("it is not a notebook")
NO_SHEET = later("it is a notebook, but not the homework")
FOREIGN = later("it is another homework's sheet")
COPIED = later("it is another student's sheet")
WRONG_SHEETS = NO_SHEET, FOREIGN, COPIED


class Handed(NamedTuple):
    """One file. It has a digest if it is kept to be marked, and otherwise a problem."""

    path: str
    digest: str = ""
    codes: str = ""  # of the sheets in it, with spaces between
    problem: str = ""

    @property
    def told(self) -> str:
        return f"{self.path}: {say(self.problem)}"


@dataclass
class Sent:
    """What concerns one student."""

    versions: dict[str, str] = field(default_factory=dict)  # digest: path
    unmarked: list[Handed] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)  # for the teacher
    is_in_doubt: bool = False  # some version has no known sender
    moodle: str = ""  # their number in the names of Moodle's files

    @property
    def problems(self) -> list[Handed]:
        """Those worth telling. Beside a notebook that was marked, a PDF is no news."""
        quiet = (LEFT_OUT, NO_NOTEBOOK) if self.versions else (LEFT_OUT,)
        return [it for it in self.unmarked if it.problem not in quiet]


def kept(teacher: Path, digest: str) -> Path:
    return teacher / FOLDER / f"{digest}.ipynb"


def handed_in(teacher: Path) -> list[Handed]:
    """To withdraw a notebook, the teacher deletes its copy."""
    files = [Handed(*it) for it in read_record(teacher / FOLDER / INDEX).get("files", [])]
    return [it for it in files if not it.digest or kept(teacher, it.digest).exists()]


def take_in(assignment: Assignment, teacher: Path, top: Path) -> None:
    """Add these files to those that are kept."""
    if not top.exists():
        message = "there is no {path}: name the folder or the zip file of submissions"
        raise InputError(say(message, path=top))
    if teacher.resolve().is_relative_to(top.resolve()):
        message = "{path} holds the homework itself: name a folder of submissions alone"
        raise InputError(say(message, path=top))
    codes, new = {assignment.code(id) for id in assignment.students}, []
    names = [name for it in assignment.questions() for name in it.names]
    answer = re.compile(rf"^(def +)?({'|'.join(map(re.escape, names))}) *[(=:]", re.MULTILINE)
    for file in files_in(top):
        new.append(handed := _examined(file, codes, answer))
        if handed.digest and not (copy := kept(teacher, handed.digest)).exists():
            make_folder(copy.parent)
            write_files({copy: file.data}, {})
    if top.is_file() and len(new) == 1 and new[0].path == top.name and not new[0].digest:
        if new[0].problem == NO_NOTEBOOK or top.suffix.lower() == ".zip":
            raise InputError(f"{new[0].told}; {say('name a notebook, a folder or a whole zip')}")
    if not any(it.digest for it in new) and len({it.codes for it in new} - {""}) > 4:
        message = "the sheets in {path} are all another homework's: is it the right week?"
        raise InputError(say(message, path=top))
    index = teacher / FOLDER / INDEX
    seen = contents(index)
    make_folder(index.parent)
    write_files({index: record_bytes(files=sorted({*handed_in(teacher), *new}))}, {index: seen})


def _examined(file: File, ours: set[str], answer: re.Pattern[str]) -> Handed:
    path, data, problem = file
    if problem or not (path.lower().endswith(".ipynb") or b'"nbformat"' in data):
        return Handed(path, problem=problem or NO_NOTEBOOK)
    typed = CODE.findall(data.decode(errors="replace"))
    found = list(dict.fromkeys(it.translate(LATIN) for it in typed))[:20]
    codes, cells = " ".join(found), cells_of(data)
    if cells is None:
        return Handed(path, "", codes, later("it is a damaged notebook"))
    if found and not ours.intersection(found):
        return Handed(path, "", codes, FOREIGN)
    if not found and not any(answer.search(cell["source"]) for cell in cells):
        return Handed(path, problem=NO_SHEET)
    return Handed(path, hashlib.sha256(data).hexdigest()[:16], codes)


def sort_out(assignment: Assignment, teacher: Path) -> dict[str | None, Sent]:
    """By student; None has the files that match nobody. Only the set of files matters."""
    files = handed_in(teacher)
    ids = {assignment.code(id): id for id in assignment.students}
    owners = {it: [ids[code] for code in it.codes.split() if code in ids] for it in files}
    first = {it: next(iter(owners[it]), None) for it in files}
    senders = Senders(assignment.students, [(it.path, first[it]) for it in files])
    sent: dict[str | None, Sent] = defaultdict(Sent)
    for file in sorted(files):
        sender = senders.of(file.path, first[file])
        id = sender or first[file]
        theirs = sent[id]
        if sender and (stamp := next(filter(None, map(MOODLE.match, file.path.split("/"))), None)):
            theirs.moodle = max(theirs.moodle, stamp[2])
        if file.problem or not id:
            theirs.unmarked.append(
                file._replace(problem=file.problem or later("it has no code or name"))
            )
        elif owners[file] and id not in owners[file]:
            theirs.unmarked.append(file._replace(problem=COPIED))
            words = "{file} is their sheet, but came from {id}"
            sent[first[file]].flags.append(say(words, file=file.path, id=id))
        else:
            theirs.versions.setdefault(file.digest, file.path)
            theirs.is_in_doubt |= sender is None
            for other in sorted(set(owners[file]) - {id}):
                words = "{file} also holds the code of the sheet of {id}"
                theirs.flags.append(say(words, file=file.path, id=other))
    return sent
