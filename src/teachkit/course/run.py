"""Reading a notebook, and running it from top to bottom in a fresh kernel."""

import asyncio
import json
import os
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from teachkit.course.files import contents
from teachkit.errors import InputError
from teachkit.language import later, say

CELL_SECONDS = 600
MAY_FAIL = "raises-exception"  # Jupyter's tag for a cell whose error is meant to be seen
DEEPEST = 100  # Levels of JSON. A lesson has 7, and copying a few hundred exhausts Python's stack.


def read_notebook(path: Path) -> NotebookNode:
    """Read a notebook file, or say why it is not one. Every cell comes with an id of its own."""
    data = contents(path)
    if data is None:
        raise InputError(say("cannot read {path}: there is no such file", path=path))
    try:
        notebook = nbformat.convert(nbformat.reader.reads(data.decode("utf-8-sig")), 4)
        notebook.nbformat_minor = max(notebook.nbformat_minor, 5)  # The first to have ids.
        ids = set()
        for cell in notebook.cells:
            if "id" not in cell or cell.id in ids:
                cell.id = uuid.uuid4().hex[:8]
            ids.add(cell.id)
        nbformat.validate(notebook, relax_add_props=True)
        json.dumps(notebook, ensure_ascii=False).encode()  # JSON can spell half a character.
        usable = _depth(notebook) <= DEEPEST and all(map(_is_known, notebook.cells))
    except Exception:  # nbformat meets a wrong type with whatever error comes first.
        usable = False
    if not usable:
        raise InputError(say("{path} is not a valid Jupyter notebook", path=path))
    return notebook


def notebook_bytes(notebook: NotebookNode) -> bytes:
    """The file that Jupyter would save."""
    return (nbformat.v4.writes(notebook) + "\n").encode()


def _depth(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0


def _is_known(cell: NotebookNode) -> bool:
    """The schema lets through any cell of a future format, and any slide settings."""
    kinds = ("code", "markdown", "raw")
    return cell.cell_type in kinds and isinstance(cell.metadata.get("slideshow", {}), dict)


def run_notebook(notebook: NotebookNode, path: Path, **environment: str) -> None:
    """Replace the notebook's outputs by running it with this Python, in the folder of `path`.

    The first cell that fails raises InputError, unless it has the tag `MAY_FAIL`.
    `environment` adds to the kernel's variables.
    """
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    # A fixed hash seed makes a set of strings print in the same order on every run.
    variables = {**os.environ, "PYTHONHASHSEED": "0", **environment}
    # Widgets find a reader's saved puzzles by this name, and those are not for publishing.
    variables.pop("JPY_SESSION_NAME", None)

    running = _run(notebook, path, variables)
    if _inside_jupyter():
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, running).result()
    else:
        asyncio.run(running)  # On Ctrl-C, this cancels the run and raises KeyboardInterrupt.


def _inside_jupyter() -> bool:
    try:
        return bool(asyncio.get_running_loop())
    except RuntimeError:
        return False


async def _run(notebook: NotebookNode, path: Path, variables: dict[str, str]) -> None:
    """Not nbclient's own `execute`, which takes over Ctrl-C and ends in a traceback."""
    # With no folders to search, "python3" can only mean the interpreter that is running now.
    kernels = KernelSpecManager(kernel_dirs=[])
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=kernels)
    client = NotebookClient(
        notebook,
        km=kernel,
        timeout=CELL_SECONDS,
        startup_timeout=CELL_SECONDS,
        allow_errors=True,
        record_timing=False,
        coalesce_streams=True,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )
    finished = False
    try:
        await client.async_start_new_kernel(cwd=str(path.parent), env=variables)
        await client.async_start_new_kernel_client()
        for number, cell in enumerate(notebook.cells):
            if cause := await _failure(client, cell, number):
                line = cell.source.strip().partition("\n")[0][:60]
                words = later("{name}, cell {number} ({line}): {cause}")
                raise InputError(
                    say(words, name=path.name, number=number + 1, line=line, cause=cause)
                )
        finished = True
    finally:
        if kernel.has_kernel:
            await kernel.shutdown_kernel(now=not finished)
        if client.kc:
            client.kc.stop_channels()


async def _failure(client: NotebookClient, cell: NotebookNode, number: int) -> str | None:
    """Run one cell, and say what went wrong, if anything did."""
    try:
        await client.async_execute_cell(cell, number, client.code_cells_executed + 1)
    except CellTimeoutError:
        return say("still running after {seconds} seconds", seconds=CELL_SECONDS)
    except DeadKernelError:
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError from None  # nbclient takes Ctrl-C for a dead kernel.
        return say("the kernel died")
    # Outputs are checked, not the reply: a picture that fails to draw still replies "ok".
    for output in cell.get("outputs", []):
        if output.output_type == "error" and MAY_FAIL not in cell.metadata.get("tags", ()):
            return " ".join(f"{output.ename}: {output.evalue}".split())
    return None
