"""Finding what each student sent, in whatever folders and archives it came."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from teachkit.course.homework.assignment import CODE, Assignment, file_name
from teachkit.course.homework.roster import folded
from teachkit.errors import InputError

MOST_BYTES = 30_000_000
_JUNK = re.compile(r"(^|/)(\.[^./][^/]*|__MACOSX|__pycache__|Thumbs\.db)(/|$)")


class Submission(NamedTuple):
    path: str  # below the folder of submissions
    data: bytes  # empty unless it may be a notebook
    sender: str | None  # whom the path names
    owner: str | None  # whose sheet it is
    is_foreign: bool  # it is a sheet of some other homework


def _unpacked(path: str, data: bytes, depth: int = 0) -> Iterator[tuple[str, bytes]]:
    if not path.lower().endswith(".zip") or depth > 2:
        is_notebook = path.lower().endswith(".ipynb") or b'"nbformat"' in data
        yield path, data * (is_notebook and len(data) <= MOST_BYTES)
        return
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            room = MOST_BYTES * (100 if depth == 0 else 3)
            for member in archive.infolist()[:10_000]:
                if not member.is_dir() and not _JUNK.search(member.filename):
                    fits = member.file_size <= MOST_BYTES and (room := room - member.file_size) >= 0
                    inner = archive.read(member) if fits else b""
                    yield from _unpacked(f"{path}/{member.filename}", inner, depth + 1)
    except Exception:  # damaged, locked with a password, or packed in a way that Python lacks
        yield path, b""


def _files(top: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted(top.rglob("*")) if top.is_dir() else [top]:
        path = file.relative_to(top).as_posix() if top.is_dir() else file.name
        if file.is_file() and not _JUNK.search(path):
            try:
                fits = file.stat().st_size <= MOST_BYTES * (100 if file.suffix == ".zip" else 1)
                data = file.read_bytes() if fits else b""
            except OSError:
                data = b""
            yield from _unpacked(path, data)


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", folded(text))) + " "


def _named(path: str, signs: dict[str, list[str]], owner: str | None) -> str | None:
    """The student whom the outermost name in a path points to, if it points to only one."""
    for part in path.split("/"):
        stem = re.sub(r"\.(ipynb|zip)$", "", part)
        words = _words(stem)
        found = {id: len(sign) for id, some in signs.items() for sign in some if sign in words}
        found |= {id: 999 for id in signs if folded(stem) in (folded(id), folded(file_name(id)))}
        longest = [id for id in found if found[id] == max(found.values())]
        if owner in longest or len(longest) == 1:
            return owner if owner in longest else longest[0]
    return None


def find_submissions(assignment: Assignment, top: Path) -> list[Submission]:
    if not top.exists():
        raise InputError(f"there is no {top}: name the folder or the zip file of submissions")
    owners = {assignment.code(id): id for id in assignment.students}
    signs = {}
    for id, student in assignment.students.items():
        name = _words(student["name"]).split()
        signs[id] = [_words(id)] * (
            len(id) > 2 + id.isdigit() and _words(id) != "  "
        )  # not "copy (2)"
        signs[id] += [f" {' '.join(each)} " for each in (name, name[::-1]) if len(name) > 1]
    found = []
    for path, data in _files(top):
        codes = CODE.findall(data.decode(errors="replace"))
        owner = next((owners[code] for code in codes if code in owners), None)
        found.append(
            Submission(path, data, _named(path, signs, owner), owner, bool(codes) and not owner)
        )
    return found
