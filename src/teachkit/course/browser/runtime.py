"""Pyodide, its wheels and the editor, as the files of a site."""

import hashlib
import io
import json
import re
import sysconfig
import tarfile
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import teachkit
from teachkit.course.browser.downloads import PINS, fetch
from teachkit.course.catalogues import catalogues_for
from teachkit.figures.player import words_of

_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
FIRST = ("pyodide", "python_stdlib", "numpy", "teachkit")  # how a first visit's files begin
# Tests, headers, tools for other languages, and what cannot work without sockets.
_UNUSED = re.compile(
    r"/tests/|\.data/|\.(pyi|a|h|pxd|map)$|^numpy/(f2py|random/_examples|_core/include)/"
    r"|^numpy/_core/_\w+_tests\.|^numpy/_core/_simd\.|^jedi/third_party/(django-stubs|typeshed/stubs)/"
    r"|^numpy/(conftest|linalg/lapack_lite)\.|^numpy-.*/RECORD$"
    r"|^(xmlrpc|wsgiref)/|^(ftp|imap|pop|smtp)lib\.py"
)
_COMMENT = re.compile(  # The group is what stays: a file's opening notice, and any string.
    rb"""(\A(?:#[^\n]*\n|\n)+|(\"\"\"|'''|"|')(?:[^\\"']++|\\.|(?!\2).)*+\2)"""
    rb"|(?<! ) *+#[^\n]*",
    re.DOTALL,
)
_NOT_FOR_A_BROWSER = re.compile(  # Of `course`, it has only these. The rest holds answers.
    r"__pycache__|^teachkit/(locale/|cli\.|__main__)|^teachkit/course/"
    r"(?!(browser/)?__init__|browser/inside/|judge/|(files|imports|names|outputs)\.py)"
)
_NEEDS = {
    "teachkit": ["numpy"],
    "galois": ["numpy", "numba", "typing-extensions"],
}
_CACHE_BY_OWNER = b"""\
    from _functools import _lru_cache_wrapper as _in_c
    def _lru_cache_wrapper(function, *rest, _in_python=_lru_cache_wrapper):
        own = getattr(function, "__module__", None) == "__main__"
        return (_in_python if own else _in_c)(function, *rest)
"""
# zipimport compiles each module twice, once only to learn its file's name.
_COMPILE_ONCE = b"""\
import functools, zipimport
zipimport._compile_source = functools.lru_cache(1)(zipimport._compile_source)
"""
PAGE = Path(__file__).parent / "page"
LABEXTENSIONS = Path(sysconfig.get_path("data")) / "share" / "jupyter" / "labextensions"
KERNEL = LABEXTENSIONS / "@jupyterlite" / "pyodide-kernel-extension"


def _zipped(files: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files):  # with no dates, so that the same files give the same bytes
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return data.getvalue()


def _slimmed(archive: bytes, name: str) -> dict[str, bytes]:
    """The files that can be of use. Those of a first visit lose their comments, but no line."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        stubs = name.startswith("jedi")  # it reads them to complete names
        names = [it for it in opened.namelist() if not _UNUSED.search(it.removesuffix("i" * stubs))]
        files = {it: opened.read(it) for it in names}
    if name.startswith(FIRST):
        files |= {it: _COMMENT.sub(rb"\1", files[it]) for it in names if it.endswith(".py")}
    return files


def _library(stdlib: bytes) -> bytes:
    """The standard library, with a `@cache` that raises RecursionError where it would crash.

    Calls through the compiled one fill the browser's stack at a depth of about 400, which ends
    Python. The reader's own functions get the one written in Python, which uses none of that stack.
    """
    files = _slimmed(stdlib, "python_stdlib.zip")
    compiled = b"    from _functools import _lru_cache_wrapper\n"
    assert compiled in files["functools.py"]
    files["functools.py"] = files["functools.py"].replace(compiled, _CACHE_BY_OWNER)
    return _zipped(files | {"sitecustomize.py": _COMPILE_ONCE})


def _wheel(name: str, files: dict[str, bytes]) -> bytes:
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n".encode()
    return _zipped({**files, f"{name}-1.dist-info/METADATA": about})


def our_files() -> dict[str, bytes]:
    top = Path(teachkit.__file__).parents[1]
    paths = {it.relative_to(top).as_posix(): it for it in top.glob("teachkit/**/*.*")}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and not _NOT_FOR_A_BROWSER.search(name)
    }


def runtime_files(modules: Mapping[str, bytes]) -> dict[str, bytes]:
    """Each file under its path, for JupyterLite and the live pages. `modules` are a teacher's."""
    ours = our_files()
    numba = {"numba/__init__.py": ours["teachkit/course/browser/inside/numba.py"]}
    wheels = {
        it.name: _zipped(_slimmed(it.read_bytes(), it.name)) for it in fetch("wheels").values()
    }
    for name in "piplite", "ipykernel", "pyodide_kernel":
        wheels |= {
            path.name: path.read_bytes() for path in KERNEL.glob(f"static/pypi/{name}-*.whl")
        }
    made = {"teachkit": {**modules, **ours}, "numba": numba, "catalogues": catalogues_for(ours)}
    for name, files in made.items():
        wheel = _wheel(name, files)  # a new one gets a new name, so that no cache serves the old
        wheels[f"{name}-1-{zlib.crc32(wheel)}-py3-none-any.whl"] = wheel

    with tarfile.open(fetch("npm")["pyodide"]) as archive:
        runtime = {name: _member(archive, name) for name in _PYODIDE}
        info = json.loads(_member(archive, "pyodide-lock.json"))["info"]
    runtime["python_stdlib.zip"] = _library(runtime["python_stdlib.zip"])
    # nginx and other servers have no type for .mjs, and a browser then refuses the module.
    runtime["pyodide.js"] = runtime.pop("pyodide.mjs").replace(b".asm.mjs", b".asm.js")
    runtime["pyodide.asm.js"] = runtime.pop("pyodide.asm.mjs")
    packages = {}
    for file in wheels:
        name, version = file.split("-")[:2]
        packages[name.replace("_", "-")] = {
            "name": name.replace("_", "-"),
            "version": version,
            "file_name": file,
            "imports": [name],
            "depends": _NEEDS.get(name, []),
            "install_dir": "site",
            "package_type": "package",
            "sha256": hashlib.sha256(wheels[file]).hexdigest(),
        }
    lock = json.dumps({"info": info, "packages": packages}).encode()
    return {**runtime, **wheels, "pyodide-lock.json": lock}


def _member(archive: tarfile.TarFile, name: str) -> bytes:
    file = archive.extractfile(f"package/{name}")
    assert file
    return file.read()


def editor_files() -> dict[str, bytes]:
    """CodeMirror's modules as published, each with its licence. An import map joins them."""
    files = {}
    for name, path in fetch("npm").items():
        if name != "pyodide":
            with tarfile.open(path) as archive:
                about = json.loads(_member(archive, "package.json"))
                files[f"{name}.js"] = _member(archive, about.get("module") or about["main"])
                licences = [it for it in archive.getnames() if it.startswith("package/LICENSE")]
                files |= {f"{name}.LICENSE": _member(archive, it[8:]) for it in licences}
    return files


def import_map(root: str) -> dict[str, dict[str, str]]:
    return {"imports": {it: f"{root}live/editor/{it}.js" for it in PINS["npm"] if it != "pyodide"}}


def page_words() -> dict[str, str]:
    """The messages of the site's scripts, in the reader's language."""
    return words_of("".join(it.read_text(encoding="utf-8") for it in sorted(PAGE.rglob("*.js"))))
