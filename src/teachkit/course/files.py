"""Writing files so that no failure leaves half of one, and nobody's changes are lost."""

import os
import shutil
import uuid
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from teachkit.errors import InputError


def make_folder(directory: Path) -> None:
    """Create a folder and its parents, unless it is there already."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError(f"{directory} is not a folder; choose another name") from None
    except OSError as error:
        raise InputError(f"cannot create the folder {directory}: {error.strerror}") from None


def contents(path: Path) -> bytes | None:
    """What a file holds, or None if there is no such file."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def check_writable(path: Path) -> None:
    """Refuse a read-only file, which a rename would replace without complaint."""
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError(f"{path} is read-only, so nothing was written: make it writable first")


def write_files(files: Mapping[Path, bytes], seen: Mapping[Path, bytes | None]) -> None:
    """Write all of the files or none: each is drafted beside its place, and then renamed.

    `seen` is what the caller read earlier. If one of those files has changed since, or if one
    that is not among them has appeared, it is somebody's work, and nothing is written.
    """
    drafts = {path: path.resolve().with_name(f".{uuid.uuid4().hex[:8]}.draft") for path in files}

    def rename() -> None:
        for path, draft in drafts.items():
            if draft.exists():
                draft.replace(path.resolve())

    try:
        for path, draft in drafts.items():
            check_writable(path)
            draft.write_bytes(files[path])
            if path.exists():
                shutil.copymode(path, draft)
        for path in [*files, *seen]:
            if contents(path) != seen.get(path):
                raise InputError(
                    f"{path} was changed while the command ran, so nothing was written: "
                    "run the command again"
                )
        try:
            rename()
        except KeyboardInterrupt:  # Too late to stop: half a set of files is worse than either.
            rename()
            raise
    except OSError as error:
        raise InputError(f"cannot write {error.filename2 or path}: {error.strerror}") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
