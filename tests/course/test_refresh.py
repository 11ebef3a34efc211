import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from teachkit.course.refresh import refresh
from teachkit.errors import InputError
from tests.browser.lab import write_notebook


def test_stores_outputs_without_widgets_and_a_second_refresh_changes_nothing(tmp_path):
    path = write_notebook(
        tmp_path / "мой урок.ipynb",
        [
            "import sys, time, ipywidgets\nprint(sys.prefix)",
            "print(1, flush=True); time.sleep(0.3); print(2)",
            "print(set('abcdefgh'))",
            "ipywidgets.IntSlider()",
            "ipywidgets.IntSlider()",
            new_code_cell("time.perf_counter()", metadata={"tags": ["timing"]}),
        ],
    )
    assert refresh(path)
    notebook = nbformat.read(path, 4)
    assert notebook.cells[0].outputs[0].text == sys.prefix + "\n"
    assert [output.text for output in notebook.cells[1].outputs] == ["1\n2\n"]
    assert list(notebook.cells[3].outputs[0].data) == ["text/plain"]
    assert len({cell.id for cell in notebook.cells}) == 6
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert not refresh(path)
    assert list(tmp_path.iterdir()) == [path]


def test_a_timing_cell_is_replaced_when_its_words_change(tmp_path):
    cell = new_code_cell("print('new 2 ms')", metadata={"tags": ["timing"]})
    cell.outputs = [nbformat.v4.new_output("stream", text="old 1 ms\n")]
    path = write_notebook(tmp_path / "a.ipynb", [cell])
    refresh(path)
    assert nbformat.read(path, 4).cells[0].outputs[0].text == "new 2 ms\n"


@pytest.mark.parametrize(
    "source, cause",
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("class Bad:\n    def _repr_png_(self): raise KeyError(7)\nBad()", "KeyError: 7"),
        ("import os; os._exit(1)", "the kernel died"),
    ],
)
def test_a_failing_cell_is_named_and_the_file_is_untouched(tmp_path, source, cause):
    path = write_notebook(tmp_path / "a.ipynb", ["x = 1", source])
    before = path.read_bytes()
    with pytest.raises(InputError, match=rf"a\.ipynb, cell 2 \(.*\): {cause}"):
        refresh(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b'{"nbformat": 4}', b"\xff\xfe"])
def test_refuses_what_is_not_a_notebook(tmp_path, content):
    (tmp_path / "a.ipynb").write_bytes(content)
    with pytest.raises(InputError, match="not a valid Jupyter notebook"):
        refresh(tmp_path / "a.ipynb")


def test_refuses_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="cannot read"):
        refresh(tmp_path / "a.ipynb")


def test_a_reworded_cell_keeps_its_id(tmp_path):
    path = write_notebook(tmp_path / "a.ipynb", [new_code_cell("'reworded'", id="first")])
    refresh(path)
    assert nbformat.read(path, 4).cells[0].id == "first"
