"""Writing files so that no failure leaves half of one, and nobody's changes are lost."""

import os
import re
import shutil
import signal
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from teachkit.errors import InputError
from teachkit.language import later, say

_DRAFT = re.compile(r"\.(?:(\d{1,9})-)?[0-9a-f]{8}\.draft")  # The number is the writer's process.
_DRAFT_SECONDS = 3600  # After this long, that number is taken to be another process's.
_COMMON = (
    later("No such file or directory"),
    later("Permission denied"),
    later("Is a directory"),
    later("Not a directory"),
    later("No space left on device"),
    later("Read-only file system"),
)


def reason(error: OSError) -> str:
    """The system's words, which are English. The common ones are in the catalogue."""
    return say(error.strerror or str(error))


def make_folder(directory: Path) -> None:
    """Create a folder and its parents, unless it is there already."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        words = "{folder} is not a folder; choose another name"
        raise InputError(say(words, folder=directory)) from None
    except OSError as error:
        words = "cannot create the folder {folder}: {why}"
        raise InputError(say(words, folder=directory, why=reason(error))) from None


def contents(path: Path) -> bytes | None:
    """What a file holds, or None if there is no such file."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(say("cannot read {path}: {why}", path=path, why=reason(error))) from None


def check_writable(path: Path) -> None:
    """Refuse a read-only file, which a rename would replace without complaint."""
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        words = "{path} is read-only, so nothing was written: make it writable first"
        raise InputError(say(words, path=path))


def remove_drafts(directory: Path) -> None:
    """Remove the drafts that a killed command left in a folder. Those of a running one stay."""
    import psutil

    for path in directory.glob(".*.draft"):
        if match := _DRAFT.fullmatch(path.name):
            with suppress(OSError):
                recent = time.time() - path.stat().st_mtime < _DRAFT_SECONDS
                if not (match[1] and recent and psutil.pid_exists(int(match[1]))):
                    path.unlink()


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Put off a `kill`, or the closing of the terminal, until the block has ended."""
    came, before = [], {}
    with suppress(AttributeError, ValueError):  # Windows has no SIGHUP, and a thread no signals.
        for name in "SIGTERM", "SIGHUP":
            number = getattr(signal, name)
            before[number] = signal.signal(number, lambda number, _: came.append(number))
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        for number in came:
            signal.raise_signal(number)


@_undisturbed()
def write_files(files: Mapping[Path, bytes], seen: Mapping[Path, bytes | None]) -> None:
    """Write all of the files or none: each is drafted beside its place, and then renamed, in order.

    `seen` is what the caller read earlier. If one of those files has changed since, or if one
    that is not among them has appeared, it is somebody's work, and nothing is written.
    """
    drafts = {
        path: path.resolve().with_name(f".{os.getpid()}-{uuid.uuid4().hex[:8]}.draft")
        for path in files
    }
    for folder in {draft.parent for draft in drafts.values()}:
        remove_drafts(folder)
    try:
        for path, draft in drafts.items():
            check_writable(path)
            draft.write_bytes(files[path])
            if path.exists():
                shutil.copymode(path, draft)
        for path in [*files, *seen]:
            if contents(path) != seen.get(path):
                words = (
                    "{path} was changed while the command ran, so nothing was written: "
                    "run the command again"
                )
                raise InputError(say(words, path=path))
        try:
            for path, draft in drafts.items():
                draft.replace(path.resolve())
        except KeyboardInterrupt:  # Too late to stop: half a set of files is worse than either.
            for path, draft in drafts.items():
                if draft.exists():
                    draft.replace(path.resolve())
            raise
    except OSError as error:
        words = "cannot write {path}: {why}"
        raise InputError(say(words, path=error.filename2 or path, why=reason(error))) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
