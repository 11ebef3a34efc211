"""Running one student's notebook in a kernel of its own, in an empty folder, under limits."""

import asyncio
import json
import os
import re
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from teachkit.course.homework.probe import MEMORY_BYTES

CELL_SECONDS = 15
FUNCTION_SECONDS = 90
ALL_CELLS_SECONDS = 120
MOST_RESTARTS = 4
_PROBE = "__import__('teachkit.course.homework.probe', fromlist=['*'])"
_OUR_CHECKS = re.compile(r"sheet\.\w+\([^\n;]*\)\s*")  # they change nothing, and take time
_KEPT = ("PATH", "SYSTEMROOT", "LANG", "PYTHONPATH", "LD_LIBRARY_PATH")  # no keys or tokens


class _Lost(Exception):
    """The kernel is dead, or has had to be killed."""


class _Client(NotebookClient):
    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> Any:
        if msg["msg_type"] == "error":  # nothing else is kept, however much a cell shows
            outs[:] = [msg["content"]]


class _Kernel:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        kernels = KernelSpecManager(kernel_dirs=[])
        self.manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=kernels)
        options = ["--IPKernelApp.log_level=CRITICAL", "--HistoryManager.enabled=False"]
        self.client = _Client(
            new_notebook(),
            km=self.manager,
            allow_errors=True,
            record_timing=False,
            startup_timeout=300,
            extra_arguments=options,
        )
        self.too_big = False

    async def __aenter__(self) -> "_Kernel":
        variables = {name: os.environ[name] for name in _KEPT if name in os.environ}
        variables |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], self.folder)
        variables |= {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
        variables["IPYTHONDIR"] = os.path.join(self.folder, ".ipython")
        quiet = dict.fromkeys(["stdout", "stderr"], asyncio.subprocess.DEVNULL)
        await self.client.async_start_new_kernel(cwd=self.folder, env=variables, **quiet)
        await self.client.async_start_new_kernel_client()
        self.gauge = asyncio.create_task(self._watch_memory())
        return self

    async def __aexit__(self, *_: Any) -> None:
        self.gauge.cancel()
        await self.manager.shutdown_kernel(now=True)  # and any process that it has started
        if self.client.kc:
            self.client.kc.stop_channels()

    async def _watch_memory(self) -> None:
        with suppress(psutil.Error):
            process = psutil.Process(getattr(self.manager.provisioner, "pid", None))
            while process.memory_info().rss < MEMORY_BYTES:
                await asyncio.sleep(0.1)
            self.too_big = True
            process.kill()

    async def run(self, source: str, seconds: int) -> str:
        """The name of the error that the code raised, if any."""
        cell = new_code_cell(source)
        self.client.nb.cells, self.client.timeout = [cell], seconds
        try:
            await asyncio.wait_for(self.client.async_execute_cell(cell, 0), seconds + 5)
        except (CellTimeoutError, TimeoutError):
            raise _Lost(f"ran for over {seconds} seconds") from None
        except DeadKernelError:
            raise _Lost("filled the memory" if self.too_big else "ended the kernel") from None
        return next((str(output["ename"])[:60] for output in cell.outputs), "")


async def _run(
    opening: str,
    cells: dict[int, str],
    jobs: dict[str, bytes],
    notes: dict[Any, str],
    found: dict[str, Any],
) -> None:
    """One try. Whatever loses the kernel is taken out of `cells` or `jobs` for the next."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        async with _Kernel(folder) as kernel:
            await kernel.run(f"{_PROBE}.prepare(globals())\n{opening}", 300)
            deadline, queue = time.monotonic() + ALL_CELLS_SECONDS, list(cells)
            for number in queue:
                if time.monotonic() > deadline:
                    notes["late"] = f"cells from {number} on were not run: time was up"
                    break
                try:
                    error = await kernel.run(cells[number], CELL_SECONDS)
                except _Lost as lost:
                    notes[number] = f"cell {number} {lost}, and was left out"
                    del cells[number]
                    raise
                notes[number] = error and f"cell {number} raised {error}"
                if error == "NameError" and queue.count(number) == 1:
                    queue.append(number)  # what it needs may be further down
            for name in list(jobs):
                path = Path(folder, f".answer{len(found)}")
                try:
                    await kernel.run(
                        f"{_PROBE}.report(globals(), {jobs.pop(name)!r}, {str(path)!r})",
                        FUNCTION_SECONDS,
                    )
                except _Lost as lost:
                    found[name] = {"lost": str(lost)}
                    raise
                try:
                    found[name] = json.loads(
                        path.read_bytes() if path.stat().st_size < 10**7 else b""
                    )
                except (OSError, ValueError, RecursionError):
                    found[name] = {"lost": "gave something that is not plain data"}


def run_submission(
    opening: str, sources: list[tuple[int, str]], jobs: dict[str, bytes]
) -> tuple[dict[str, Any], list[str]]:
    """What the probe found for each job, and a note on each numbered cell that went wrong."""
    cells = {
        number: it for number, it in sources if it != opening and not _OUR_CHECKS.fullmatch(it)
    }
    jobs = dict(jobs)
    notes: dict[Any, str] = {}
    found: dict[str, Any] = {}
    for _ in range(MOST_RESTARTS + 1):
        with suppress(_Lost):
            asyncio.run(_run(opening, cells, jobs, notes, found))
        if not jobs:
            break
    found |= dict.fromkeys(jobs, {"lost": "was never reached: too many cells had to be stopped"})
    return found, list(filter(None, notes.values()))
