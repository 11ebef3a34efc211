"""A site whose Python comes compiled, so that each of the tests' many visits starts sooner.

The code is the same. The tests behind nginx and of a teacher's own lesson use a site as exported.
"""

import hashlib
import io
import json
import re
import zipfile

from filelock import FileLock

from teachkit.course.browser import downloads
from teachkit.course.homework.sandbox.runtime import _compiled, _ready

SLOW_TO_START = "python_stdlib", "numpy", "teachkit", "galois", "ipython", "traitlets", "ipywidgets"


def compile_python(site, cache):
    """Add `.pyc` files to the site's archives. `cache` keeps them for other sites and sessions."""
    runtime = site / "live" / "runtime"
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes())
    for path in runtime.iterdir():
        if (name := re.split("[-.]", path.name)[0]) in SLOW_TO_START:
            path.write_bytes(data := _kept(path, cache / name))
            if name in lock["packages"]:
                lock["packages"][name]["sha256"] = hashlib.sha256(data).hexdigest()
    (runtime / "pyodide-lock.json").write_text(json.dumps(lock))
    return site


def _kept(path, kept):
    source = hashlib.sha256(path.read_bytes() + repr(downloads.PINS).encode()).digest()
    with FileLock(f"{kept}.lock"):
        if not (kept.exists() and kept.read_bytes().endswith(source)):
            kept.write_bytes(_with_bytecode(path) + source)
        return kept.read_bytes().removesuffix(source)


def _with_bytecode(path):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    tag, codes = _compiled(_ready(downloads.cache())[0], files, "/lib/")
    # Python looks beside the source in a zip, and in __pycache__ once a wheel is unpacked.
    form = r"\1.pyc" if path.suffix == ".zip" else rf"__pycache__/\1.{tag}.pyc"
    files |= {re.sub(r"([^/]*)\.py$", form, name): code for name, code in codes.items()}
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
