"""A folder that a command fills, and in which people may keep files of their own.

The command lists its files there, each with a digest, and replaces or removes only those.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from teachkit.course.files import contents, make_folder, write_files
from teachkit.errors import InputError
from teachkit.language import say

LIST = "written-by-teachkit.txt"
_HEADER = "version 1: the next export replaces the files below, and leaves all others alone"


def check_built(folder: Path) -> None:
    """Refuse a folder that is not ours, or in which one of our files has been edited."""
    if folder.exists() and not (folder / LIST).is_file():
        raise in_the_way(folder)
    listed = _listed(folder) or set()
    names = {name for _, name in listed}
    for name, path in _files(folder).items():
        if name in names and (_digest(path), name) not in listed:
            raise in_the_way(path)


def check_room(new: Path, folder: Path) -> None:
    """Refuse if a file of `new` would replace one in `folder` that we did not write."""
    check_built(folder)
    listed, there = _listed(folder), _files(folder)
    if listed is not None:
        for name in (_files(new).keys() & there.keys()) - {name for _, name in listed}:
            raise in_the_way(there[name])


def move_in(new: Path, folder: Path) -> None:
    """Move the files of `new` to `folder`, and remove those of ours that it no longer has."""
    files, old = _files(new), _listed(folder) or set()
    listed = {(_digest(path), name) for name, path in files.items()}
    make_folder(folder)
    _write_list(folder, old | listed)  # first, so that all is still known as ours after a kill
    for name, path in files.items():
        make_folder((folder / name).parent)
        path.replace(folder / name)
    for name, path in _files(folder).items():
        if name not in files and (_digest(path), name) in old:
            path.unlink()
            with suppress(OSError):  # at the first folder that is not empty
                for parent in path.parents:
                    parent.rmdir()
    _write_list(folder, listed)


def in_the_way(path: Path) -> InputError:
    return InputError(
        say(
            "{path} was not written by teachkit export, or has been edited since: "
            "move it, or choose another folder",
            path=path,
        )
    )


def _files(folder: Path) -> dict[str, Path]:
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path for path in paths if path != folder / LIST}


def _digest(path: Path) -> str:
    as_written = (contents(path) or b"").replace(b"\r\n", b"\n")  # Git changes the ends of lines.
    return hashlib.sha256(as_written).hexdigest()[:16]


def _listed(folder: Path) -> set[tuple[str, str]] | None:
    """Each file's digest and name. None if there is no list, as in a site from version 1.0."""
    lines = (contents(folder / LIST) or b"").decode(errors="replace").splitlines()
    return {(it[:16], it[17:]) for it in lines[1:]} if lines[:1] == [_HEADER] else None


def _write_list(folder: Path, listed: set[tuple[str, str]]) -> None:
    lines = [_HEADER, *(" ".join(it) for it in sorted(listed, key=lambda it: it[::-1])), ""]
    write_files(
        {folder / LIST: "\n".join(lines).encode()}, {folder / LIST: contents(folder / LIST)}
    )
