"""What a notebook file keeps of a widget: its picture, and nothing that needs a kernel."""

from typing import Any

from teachkit.language import later

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
NEEDS_PROCESSES = later(
    "A browser cannot start a program: this needs the course on your own computer."
)
NEEDS_MATPLOTLIB = later(
    "This plot needs matplotlib, and so the installed course. Here is the stored one."
)


def drop_widgets(notebook: dict[str, Any]) -> None:
    """Remove widget views and state in place, so each widget's stored picture shows instead.

    A view names an object in a kernel. Once that kernel has gone, JupyterLab can only print
    "model not found" for it.
    """
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            for kind in WIDGET_VIEW, "application/vnd.teachkit.scene+json":
                output.get("data", {}).pop(kind, None)


def pre_save_hook(model: dict[str, Any], **_: object) -> None:
    """Jupyter's `ContentsManager.pre_save_hook`: save notebooks with pictures for widgets."""
    if model.get("type") == "notebook" and model.get("content"):
        drop_widgets(model["content"])
