"""The files that a sandbox starts from. They are made once, in the cache, from pinned downloads."""

import base64
import hashlib
import io
import json
import os
import re
import tarfile
import tempfile
import zipfile
from functools import cache
from pathlib import Path
from typing import Any

import teachkit
from teachkit.course.browser import downloads
from teachkit.course.catalogues import catalogues_for
from teachkit.course.files import reason
from teachkit.course.homework.sandbox.process import Lost, Sandbox
from teachkit.errors import InputError
from teachkit.language import say

_HERE = Path(__file__).parent
_PYODIDE = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"
_WHEELS = {  # what is taken from each
    "numpy": r"(?!.*/(tests|f2py|include|_examples)/).*\.(py|so)",
    "galois": r".*",
    "typing_extensions": r".*",
    "ipython": r"IPython/(core/inputtransformer2|utils/tokenutil)\.py",  # they read magics
}
_PINS = {
    "npm": {"pyodide": downloads.PINS["npm"]["pyodide"]},
    "wheels": {name: downloads.PINS["wheels"][name] for name in _WHEELS},
}
# Compiled beforehand, Python starts in a third of the time. Only its own version can do that.
_COMPILER = """
import base64, importlib.util, json, marshal, sys

def compiled(path, source):
    header = importlib.util.MAGIC_NUMBER + bytes([1, 0, 0, 0]) + bytes(8)  # never out of date
    code = compile(base64.b64decode(source), path, "exec", dont_inherit=True)
    return base64.b64encode(header + marshal.dumps(code)).decode()

tag = sys.implementation.cache_tag
lambda line: json.dumps([tag, {path: compiled(path, it) for path, it in json.loads(line).items()}])
"""
_PROBE = """
from teachkit.course.homework.sandbox.inside import stand_ins
stand_ins.install()  # before anything imports a figure
from teachkit.course.homework.sandbox.inside.probe import Probe
Probe().answer
"""


def new_sandbox() -> Sandbox:
    return Sandbox(*_ready(downloads.cache()))


@cache
def _ready(top: Path) -> tuple[Path, dict[str, Any]]:
    """The folder, and what to start from it. Whatever is missing is made."""
    downloads.find_deno()
    recipe = {name: (_HERE / name).read_bytes() for name in ("host.js", "runtime.py")}
    folder = top / f"sandbox-{_digest(recipe | {'pins': json.dumps(_PINS).encode()})}"
    ours = our_files()
    bundle = f"teachkit-{_digest(ours)}.bundle"
    try:
        if not (folder / "packages.bundle").exists():
            _make_python(folder)
        if not (folder / bundle).exists():
            _write(folder / bundle, _bundled(folder, ours))
    except OSError as error:
        message = (
            "the sandbox could not be made in {folder}: {cause}. "
            "TEACHKIT_CACHE can name another folder"
        )
        raise InputError(say(message, folder=top, cause=reason(error))) from None
    bundles = ["packages.bundle", bundle]
    return folder, {"library": "library.zip", "bundles": bundles, "entry": _PROBE}


def our_files() -> dict[str, bytes]:
    """The package as a student uses it, and `inside/`. Answers and schemes are all in `course/`."""
    package = Path(teachkit.__file__).parent
    files = {"numba/__init__.py": (package / "course/browser/inside/numba.py").read_bytes()}
    for path in package.rglob("*.py"):
        name = path.relative_to(package.parent).as_posix()
        if not name.startswith("teachkit/course/") or path.parent == _HERE / "inside":
            files[name] = path.read_bytes()
    return files | catalogues_for(files)


def _make_python(folder: Path) -> None:
    archive, wheels = (downloads.fetch(registry, pins) for registry, pins in _PINS.items())
    folder.mkdir(parents=True, exist_ok=True)
    _write(folder / "host.js", (_HERE / "host.js").read_bytes())
    with tarfile.open(archive["pyodide"]) as pyodide:
        for name in _PYODIDE.split():
            member = pyodide.extractfile(f"package/{name}")
            assert member
            _write(folder / name, member.read())

    library = _unzipped(folder / "python_stdlib.zip", ".*")
    library |= {f"{name}c": code for name, code in _compiled(folder, library, "/lib/")[1].items()}
    with zipfile.ZipFile(data := io.BytesIO(), "w") as zipped:
        for name, content in library.items():
            zipped.writestr(name, content)
    _write(folder / "library.zip", data.getvalue())

    packages: dict[str, bytes] = {}
    for name, wanted in _WHEELS.items():
        packages |= _unzipped(wheels[name], wanted)
    _write(folder / "packages.bundle", _bundled(folder, packages))  # last: it says all is there


def _unzipped(path: Path, wanted: str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        names = [it for it in archive.namelist() if re.fullmatch(wanted, it) and it[-1] != "/"]
        return {name: archive.read(name) for name in names}


def _compiled(folder: Path, files: dict[str, bytes], place: str) -> tuple[str, dict[str, bytes]]:
    """The tag of that Python's compiled files, and one for each source."""
    sources = {place + it: base64.b64encode(files[it]).decode() for it in files if it[-3:] == ".py"}
    library = "library.zip" if (folder / "library.zip").exists() else "python_stdlib.zip"
    start = {"library": library, "bundles": [], "entry": _COMPILER}
    try:
        with Sandbox(folder, start, output=10**9) as sandbox:
            tag, codes = sandbox.ask(sources, 600)
    except Lost as lost:
        message = "the sandbox could not be compiled: {cause}"
        raise InputError(say(message, cause=lost.why)) from None
    return tag, {it.removeprefix(place): base64.b64decode(codes[it]) for it in codes}


def _bundled(folder: Path, files: dict[str, bytes]) -> bytes:
    """As `unpack` in host.js reads them, which is many times faster than a zip."""
    tag, codes = _compiled(folder, files, "/lib/")
    files = files | {
        re.sub(r"([^/]*)\.py$", rf"__pycache__/\1.{tag}.pyc", name): code
        for name, code in codes.items()
    }
    sizes = json.dumps({name: len(data) for name, data in files.items()})
    return b"".join([sizes.encode(), b"\n", *files.values()])


def _digest(files: dict[str, bytes]) -> str:
    digests = sorted((name, hashlib.sha256(data).hexdigest()) for name, data in files.items())
    return hashlib.sha256(json.dumps(digests).encode()).hexdigest()[:16]


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all, since another run may be reading it, or this one be killed."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(data)
    os.replace(file.name, path)
