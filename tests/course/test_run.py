import asyncio
import json
import signal
import subprocess
import sys
import time

import psutil
import pytest

from teachkit.cli import main
from teachkit.course.run import read_notebook, run_notebook
from tests.browser.lab import write_notebook


def notebook(cell=(), **changes):
    cell = {"cell_type": "markdown", "id": "a", "metadata": {}, "source": "", **dict(cell)}
    fields = {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [cell]}
    return json.dumps(fields | changes).encode()


def nested(levels):
    return notebook(metadata={"a": "HERE"}).replace(b'"HERE"', b"[" * levels + b"]" * levels)


BROKEN = {
    "empty": b"",
    "a list": b"[]",
    "no fields": b"{}",
    "no cells": b'{"nbformat": 4}',
    "not text": b"\xff\xfe",
    "minor is text": notebook(nbformat_minor="5"),
    "minor is null": notebook(nbformat_minor=None),
    "major is text": notebook(nbformat="4"),
    "future major": notebook(nbformat=9),
    "future cell": notebook({"cell_type": "video"}, nbformat_minor=99),
    "cell is a number": notebook(cells=[1]),
    "source is a number": notebook({"source": 1}),
    "id is a list": notebook({"id": []}),
    "half a character": notebook({"source": "\ud800"}),
    "slideshow is text": notebook({"metadata": {"slideshow": "notes"}}),
    "too deep to copy": nested(300),
    "too deep to parse": nested(100_000),
}


@pytest.mark.parametrize("content", BROKEN.values(), ids=BROKEN)
def test_every_command_names_a_broken_notebook_in_one_line(tmp_path, capsys, caplog, content):
    path = tmp_path / "00_start_here.ipynb"
    path.write_bytes(content)
    for words in [
        ["refresh", path],
        ["export", tmp_path / "site", "--lessons", tmp_path],
    ]:
        assert main([str(word) for word in words]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        assert f"{path} is not a valid" in line
    assert not caplog.records
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == content


@pytest.mark.filterwarnings("error")
def test_a_byte_order_mark_and_missing_or_repeated_ids_are_no_fault(tmp_path):
    cell = {"cell_type": "markdown", "metadata": {}, "source": ""}
    cells = [cell | {"id": "a"}, cell | {"id": "a"}, cell]
    (tmp_path / "a.ipynb").write_bytes(b"\xef\xbb\xbf" + notebook(cells=cells, nbformat_minor=0))
    ids = [cell.id for cell in read_notebook(tmp_path / "a.ipynb").cells]
    assert ids[0] == "a" and len(set(ids)) == 3


def test_runs_from_inside_jupyter_without_that_notebooks_name(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "mine.ipynb")
    path = write_notebook(tmp_path / "a.ipynb", ["import os; 'JPY_SESSION_NAME' in os.environ"])
    read = read_notebook(path)

    async def cell():
        run_notebook(read, path)

    asyncio.run(cell())
    assert read.cells[0].outputs[0].data["text/plain"] == "False"


@pytest.mark.parametrize(
    "words, in_a_cell",
    [(["refresh", "a.ipynb"], False), (["export", ".", "--lessons", "."], True)],
    ids=["as the kernel starts", "in a cell"],
)
def test_ctrl_c_leaves_no_traceback_kernel_or_file(tmp_path, words, in_a_cell):
    path = write_notebook(tmp_path / "a.ipynb", ["open('began', 'w')\nwhile True: pass"])
    before = path.read_bytes()
    with psutil.Popen(
        [sys.executable, "-m", "teachkit", *words],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        while not (kernels := command.children()) or in_a_cell > (tmp_path / "began").exists():
            assert command.poll() is None
            time.sleep(0.05)
        command.send_signal(signal.SIGINT)
        assert command.communicate()[1] == b"teachkit: interrupted\n"
    assert command.returncode == 130
    assert not any(kernel.is_running() for kernel in kernels)
    assert {each.name for each in tmp_path.iterdir()} <= {"a.ipynb", "began"}
    assert path.read_bytes() == before
