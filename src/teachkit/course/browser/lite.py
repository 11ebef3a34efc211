"""JupyterLite: the real notebooks, run in the browser."""

import copy
import json
import shutil
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from teachkit.course.browser.downloads import PINS, fetch, run_tool
from teachkit.course.browser.runtime import KERNEL, LABEXTENSIONS
from teachkit.course.browser.stamp import stamped
from teachkit.course.outputs import NEEDS_MATPLOTLIB
from teachkit.course.run import notebook_bytes
from teachkit.errors import InputError

_HERE = Path(__file__).parent
_SLIDES = _HERE.parent / "jupyter" / "labextensions" / "teachkit-slides"


def check_tools() -> None:
    if not (find_spec("jupyterlite_core") and KERNEL.is_dir()):
        raise InputError(
            '--live needs JupyterLite: in the project\'s folder, run pip install ".[live]"'
        )


def _with_stored_plots(notebook: NotebookNode) -> NotebookNode:
    """A cell that needs matplotlib becomes text: its code, its plot, and one line that says why."""
    notebook = copy.deepcopy(notebook)
    for number, cell in enumerate(notebook.cells):
        if "matplotlib" in cell.metadata.get("tags", ()):
            images = [
                it.data["image/png"] for it in cell.outputs if "image/png" in it.get("data", ())
            ]
            plots = {f"{n}.png": {"image/png": image} for n, image in enumerate(images)}
            shown = [
                f"![{cell.metadata.get('alt', 'A plot')}](attachment:{name})" for name in plots
            ]
            source = "\n\n".join([f"```python\n{cell.source}\n```", NEEDS_MATPLOTLIB, *shown])
            notebook.cells[number] = new_markdown_cell(
                source, id=cell.id, metadata=cell.metadata, attachments=plots
            )
    return notebook


def build_lite(notebooks: dict[str, NotebookNode], folder: Path, scratch: Path, site: str) -> None:
    """Write the app to `folder`, beside the site's `live`.

    Its storage is named after its address. `site` names the one that the first sites shared.
    """
    (scratch / "files").mkdir(parents=True)
    for name, notebook in notebooks.items():
        (scratch / "files" / name).write_bytes(
            notebook_bytes(stamped(_with_stored_plots(notebook)))
        )
    with zipfile.ZipFile(fetch("wheels")["anywidget"]) as wheel:  # the half that suits its Python
        wheel.extractall(scratch / "anywidget")
    extensions = [
        KERNEL,
        LABEXTENSIONS / "@jupyter-widgets" / "jupyterlab-manager",
        *scratch.glob("anywidget/*.data/data/share/jupyter/labextensions/anywidget"),
        _SLIDES,
        _HERE / "page" / "teachkit-stills",
        _HERE / "page" / "teachkit-lite",
    ]
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,
        "federated_extensions": list(map(str, extensions)),
        "output_dir": str(folder),
    }
    packages = [name.replace("_", "-") for name in PINS["wheels"]]
    kernel = {
        "pyodideUrl": "./../live/runtime/pyodide.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "packages": [*packages, "piplite", "ipykernel", "pyodide-kernel", "teachkit"]
        },
    }
    settings = {
        "appName": "Keys and Lights",
        "teachkitSharedStorage": f"keys-and-lights {site}",
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (scratch / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
    (scratch / "jupyter-lite.json").write_text(json.dumps(config))
    # There is one kernel, so a notebook that was saved before it had started need not ask which.
    tracker = {"windowingMode": "none", "autoStartDefaultKernel": True}
    overrides = {"@jupyterlab/notebook-extension:tracker": tracker}
    (scratch / "overrides.json").write_text(json.dumps(overrides))
    run_tool(
        [sys.executable, "-m", "jupyterlite_core", "build"], scratch, "JupyterLite did not build"
    )
    shutil.rmtree(scratch)
    door = folder / "index.html"  # JupyterLite's own redirect fails on an address with ?path=
    onward = b"location.replace(`lab/index.html${location.search}`);"
    door.write_bytes(door.read_bytes().replace(b"await import('./config-utils.js');", onward))
