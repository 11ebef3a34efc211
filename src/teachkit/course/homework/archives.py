"""Every file under a folder or in a zip, one at a time: its bytes, or why they cannot be had."""

import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from teachkit.language import later

MOST_BYTES = 30_000_000
MOST_DEPTH = 4  # of zips in zips
_ROOM = 100_000_000  # what a zip within a zip may unpack to, with twenty times its own size
_ENTRY = 1_000  # what any entry takes of that room
_JUNK = re.compile(
    r"(^|/)(\.[^./][^/]*(?<!\.ipynb)(?<!\.zip)|\._[^/]*|__MACOSX|__pycache__|site-packages"
    r"|node_modules|venv|Thumbs\.db)(?=/|$)"
)
LEFT_OUT = later("it is hidden, or a program's own")
_TOO_LARGE = later("it is over {size} MB", size=MOST_BYTES // 10**6)
_NO_ROOM = later(
    "it unpacks to too much, so the rest of it was left out: unpack it, and mark that folder"
)


class File(NamedTuple):
    path: str  # from the name of the folder or zip that the teacher gave
    data: bytes = b""
    problem: str = ""


@dataclass
class _Room:
    left: float


def files_in(top: Path) -> Iterator[File]:
    top = top.resolve()
    if not top.is_dir():
        yield from _on_disk(top, top.name)
        return
    closed: list[OSError] = []
    for folder, folders, names in os.walk(top, onerror=closed.append):
        for name in sorted(folders + names):
            file = Path(folder, name)
            path = f"{top.name.lstrip('.')}/{file.relative_to(top).as_posix()}"
            if _JUNK.search(name):
                folders[:] = [it for it in folders if it != name]
                yield File(path, problem=LEFT_OUT)
            elif file.is_symlink() or not (file.is_file() or file.is_dir()):
                yield File(path, problem=later("it is a link, and no file of its own"))
            elif file.is_file():
                yield from _on_disk(file, path)
    for error in closed:
        path = Path(error.filename).relative_to(top.parent).as_posix()
        yield File(path, problem=_closed(error))


def _closed(error: OSError) -> str:
    return later("it cannot be opened: {cause}", cause=later(str(error.strerror)))


def _on_disk(file: Path, path: str) -> Iterator[File]:
    try:
        with file.open("rb") as stream:
            if path.lower().endswith(".zip"):
                yield from _in_zip(stream, path, _Room(float("inf")), 0)
            elif file.stat().st_size > MOST_BYTES:
                yield File(path, problem=_TOO_LARGE)
            else:
                yield File(path, stream.read())
    except OSError as error:
        yield File(path, problem=_closed(error))


def _in_zip(stream: IO[bytes], path: str, room: _Room, depth: int) -> Iterator[File]:
    try:  # Windows writes Russian names in code page 866, and does not say so
        archive = zipfile.ZipFile(stream, metadata_encoding="cp866")
    except Exception:  # zipfile has many words for it
        yield File(path, problem=later("it is a damaged zip"))
        return
    junk = set()
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        if found := _JUNK.search(name):
            junk.add(name[: found.end()])
        elif not name.endswith("/"):
            room.left -= _ENTRY + member.file_size * (member.file_size <= MOST_BYTES)
            if room.left < 0:
                yield File(path, problem=_NO_ROOM)
                break
            yield from _member(archive, member, f"{path}/{name}", room, depth)
    yield from (File(f"{path}/{name}", problem=LEFT_OUT) for name in sorted(junk))


def _member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str, room: _Room, depth: int
) -> Iterator[File]:
    """Whatever is wrong with one member, the next is still read."""
    share = min(room.left, _ROOM + 20 * member.compress_size)
    try:
        if member.flag_bits & 1:
            yield File(path, problem=later("it is locked with a password"))
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            yield File(path, problem=later("it is packed oddly: unpack it, and mark that"))
        elif not path.lower().endswith(".zip"):
            if member.file_size > MOST_BYTES:
                yield File(path, problem=_TOO_LARGE)
            else:
                yield File(path, archive.open(member).read(member.file_size + 1))
        elif depth == MOST_DEPTH or member.file_size > share:
            yield File(path, problem=_NO_ROOM)
        else:
            with tempfile.TemporaryFile() as inner:
                shutil.copyfileobj(archive.open(member), inner)
                own = _Room(share - member.file_size)
                yield from _in_zip(inner, path, own, depth + 1)
            room.left -= share - max(own.left, 0)
    except Exception:  # of zipfile or zlib
        yield File(path, problem=later("it is damaged"))
