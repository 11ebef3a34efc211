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
from teachkit.course.browser.runtime import KERNEL, LABEXTENSIONS, PAGE, page_words
from teachkit.course.browser.stamp import stamped
from teachkit.course.lab import menu_language
from teachkit.course.outputs import NEEDS_MATPLOTLIB
from teachkit.course.run import notebook_bytes
from teachkit.errors import InputError
from teachkit.language import later, say, speaking

_SLIDES = Path(__file__).parents[1] / "jupyter" / "labextensions" / "teachkit-slides"


def check_tools() -> None:
    if not (find_spec("jupyterlite_core") and KERNEL.is_dir()):
        raise InputError(
            say('--live needs JupyterLite: in the project\'s folder, run pip install ".[live]"')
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
            alt = cell.metadata.get("alt", say("A plot"))
            shown = [f"![{alt}](attachment:{name})" for name in plots]
            source = "\n\n".join([f"```python\n{cell.source}\n```", say(NEEDS_MATPLOTLIB), *shown])
            notebook.cells[number] = new_markdown_cell(
                source, id=cell.id, metadata=cell.metadata, attachments=plots
            )
    return notebook


def build_lite(
    notebooks: dict[str, NotebookNode],
    editions: dict[str, str],
    folder: Path,
    scratch: Path,
    site: str,
) -> None:
    """Write the app to `folder`, beside the site's `live`.

    Its storage is named after its address. `site` names the one that the first sites shared.
    """
    for code, place in editions.items():
        (scratch / "files" / place).mkdir(parents=True, exist_ok=True)
        with speaking(code):
            for name in (it for it in notebooks if Path(it).parent == Path(place)):
                data = notebook_bytes(stamped(_with_stored_plots(notebooks[name])))
                (scratch / "files" / name).write_bytes(data)
    with zipfile.ZipFile(fetch("wheels")["anywidget"]) as wheel:  # the half that suits its Python
        wheel.extractall(scratch / "anywidget")
    extensions = [
        KERNEL,
        LABEXTENSIONS / "@jupyter-widgets" / "jupyterlab-manager",
        *scratch.glob("anywidget/*.data/data/share/jupyter/labextensions/anywidget"),
        _SLIDES,
        PAGE / "teachkit-stills",
        PAGE / "teachkit-lite",
    ]
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "ignore_sys_prefix": ["federated_extensions", "icons"],
        "federated_extensions": list(map(str, extensions)),
        "output_dir": str(folder),
    }
    packages = [name.replace("_", "-") for name in PINS["wheels"]]
    packages += ["piplite", "ipykernel", "pyodide-kernel", "teachkit", "catalogues"]
    kernel = {
        "pyodideUrl": "./../live/runtime/pyodide.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": packages},
    }
    settings = {
        "teachkitEditions": list(editions.values()),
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
        [sys.executable, "-m", "jupyterlite_core", "build"],
        scratch,
        later("JupyterLite did not build"),
    )
    shutil.rmtree(scratch)
    door = folder / "index.html"  # JupyterLite's own redirect fails on an address with ?path=
    onward = b"location.replace(`lab/index.html${location.search}`);"
    door.write_bytes(door.read_bytes().replace(b"await import('./config-utils.js');", onward))
    for code, place in editions.items():
        if place:  # a second way into the same app, with the same storage
            shutil.copytree(folder / "lab", folder / app_for(place))
        with speaking(code):
            _translate_app(folder / (app_for(place) or "lab"))


def app_for(edition: str) -> str:
    """The folder that opens an edition. JupyterLite reads `?path=` only if that begins "lab"."""
    return edition and f"lab-{edition}"


def _translate_app(app: Path) -> None:
    """Its menus come from JupyterLab's language pack, unless the reader has chosen another."""
    config = json.loads((file := app / "jupyter-lite.json").read_bytes())
    config["jupyter-config-data"] |= {
        "appName": say("Keys and Lights"),
        "appUrl": f"/{app.name}",
        "teachkitWords": page_words(),
        "settingsOverrides": menu_language(),
    }
    file.write_text(json.dumps(config))
