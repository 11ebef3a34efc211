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
            new_code_cell("print(set('abcdefgh'))", id="kept"),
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
    assert notebook.cells[2].id == "kept"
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


def test_an_edit_saved_while_the_cells_run_is_kept(tmp_path):
    path = write_notebook(tmp_path / "a.ipynb", ["print(file=open('a.ipynb', 'a'), flush=True)"])
    before = path.read_bytes()
    with pytest.raises(InputError, match="changed while"):
        refresh(path)
    assert path.read_bytes() == before + b"\n"
    assert list(tmp_path.iterdir()) == [path]


def test_a_read_only_file_is_refused_before_it_runs(tmp_path):
    path = write_notebook(tmp_path / "a.ipynb", ["1 / 0"])
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        refresh(path)


def test_refuses_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="cannot read"):
        refresh(tmp_path / "a.ipynb")
