"""Running a notebook from top to bottom in a fresh kernel."""

import os
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from teachkit.errors import InputError

CELL_SECONDS = 600


def read_notebook(path: Path) -> NotebookNode:
    """Read a notebook file, or say why it is not one."""
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        nbformat.validate(notebook, relax_add_props=True)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise InputError(f"{path} is not a valid Jupyter notebook") from None
    return notebook


def run_notebook(notebook: NotebookNode, path: Path, **environment: str) -> None:
    """Replace the notebook's outputs by running it with this Python, in the folder of `path`.

    The first cell that fails raises InputError. `environment` adds to the kernel's variables.
    """
    running = 0

    def note_cell(cell: NotebookNode, cell_index: int) -> None:
        nonlocal running
        running = cell_index

    def failure(cause: str) -> InputError:
        first_line = notebook.cells[running].source.strip().partition("\n")[0]
        return InputError(f"{path.name}, cell {running + 1} ({first_line[:60]}): {cause}")

    def stop_at_error(cell: NotebookNode, **_: object) -> None:
        # Outputs are checked, not the reply: a picture that fails to draw still replies "ok".
        for output in cell.outputs:
            if output.output_type == "error":
                raise failure(" ".join(f"{output.ename}: {output.evalue}".split()))

    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)

    # With no folders to search, "python3" can only mean the interpreter that is running now.
    kernels = KernelSpecManager(kernel_dirs=[])
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=kernels),
        timeout=CELL_SECONDS,
        startup_timeout=CELL_SECONDS,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        on_cell_start=note_cell,
        on_cell_executed=stop_at_error,
    )
    # A fixed hash seed makes a set of strings print in the same order on every run.
    variables = {**os.environ, "PYTHONHASHSEED": "0", **environment}
    try:
        client.execute(cwd=str(path.parent), env=variables, cleanup_kc=True)
    except CellTimeoutError:
        raise failure(f"still running after {CELL_SECONDS} seconds") from None
    except DeadKernelError:
        raise failure("the kernel died") from None
