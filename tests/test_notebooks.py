"""What must hold for every committed notebook. Only the tests that ask for `run_of` run them."""

import ast
import functools
import importlib
import re
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from teachkit.course.pages import Page
from teachkit.course.refresh import TIMING_TAG
from teachkit.course.run import read_notebook
from tests import running
from tests.running import TRANSLATED, name_of, suggestions
from tests.russian import english_in

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = running.NOTEBOOKS + TRANSLATED
LESSONS = [path for path in NOTEBOOKS if re.match(r"(0[1-9]b?|1\d)_", path.name)]


def each(paths):
    """A worker takes one notebook at a time, so that none is left with all the runs."""
    cases = [pytest.param(it, marks=pytest.mark.xdist_group(name_of(it))) for it in paths]
    return pytest.mark.parametrize("path", cases, ids=name_of)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def words(output):
    """An output with, in place of its pixels, the digest of what was drawn."""
    drawing = output.get("metadata", {}).get("image/png", {}).get("drawing", "")
    data = {
        kind: drawing if kind.startswith("image/") else re.sub(r"base64,[\w+/=]+", "", str(content))
        for kind, content in output.get("data", {}).items()
        if not kind.startswith("application/vnd.")
    }
    return output.get("text", data)


@functools.cache
def page(path):
    return BeautifulSoup(Page.of(read_notebook(path), path).body, "html.parser")


@each(NOTEBOOKS)
def test_imports_only_public_names(path):
    code = "\n".join(cell.source for cell in read_notebook(path).cells if cell.cell_type == "code")
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("draw", "widgets"):
            assert node.attr in importlib.import_module(f"teachkit.{node.value.id}").__all__
        if isinstance(node, ast.ImportFrom) and node.module.startswith("teachkit."):
            public = getattr(importlib.import_module(node.module), "__all__", [])
            assert {alias.name for alias in node.names} <= set(public), node.module


@each(NOTEBOOKS)
def test_is_small_and_holds_no_widget_state(path):
    assert path.stat().st_size < 1_000_000
    assert "application/vnd.jupyter.widget" not in path.read_text(encoding="utf-8")


@each(NOTEBOOKS)
def test_stores_no_error_warning_or_trace_of_a_machine(path):
    machine = re.compile(r"/(home|Users|root|tmp|work)/|site-packages|[A-Z]:\\\\Users| at 0x")
    notebook = read_notebook(path)
    for output in outputs(notebook):
        assert output.output_type != "error"
        assert output.get("name") != "stderr", output.text
    for text in [cell.source for cell in notebook.cells] + list(map(words, outputs(notebook))):
        assert not machine.search(str(text)) and sys.prefix not in str(text), text


@each(LESSONS)
def test_a_lesson_stores_four_pictures(path):
    stored = outputs(read_notebook(path))
    assert sum("image/png" in output.get("data", {}) for output in stored) >= 4


@each(NOTEBOOKS)
def test_links_lead_to_a_lesson_and_a_heading(path):
    broken = []
    for link in page(path).select(".prose a[href]"):
        url = urlsplit(link["href"])
        if url.scheme == "https":
            continue
        target = (path.parent / unquote(url.path)).with_suffix(".ipynb") if url.path else path
        if target not in NOTEBOOKS:
            broken.append(link["href"])
        elif url.fragment and not page(target).find(id=unquote(url.fragment)):
            broken.append(link["href"])
    assert broken == []


@each(NOTEBOOKS)
def test_all_maths_is_typeset_offline(path):
    assert page(path).select("code.latex") == []
    unknown = [math.get_text() for math in page(path).select("math") if "\\" in math.get_text()]
    assert unknown == []
    prose = page(path).select(".prose")
    strings = [text for cell in prose for text in cell.strings if not text.find_parent("code")]
    assert [text for text in strings if "$" in text] == []


@each(NOTEBOOKS)
def test_runs_in_a_fresh_kernel_and_its_stored_outputs_are_current(path, run_of):
    for stored, fresh in zip(read_notebook(path).cells, run_of(path).fresh.cells, strict=True):
        if TIMING_TAG not in stored.metadata.get("tags", []):
            assert list(map(words, stored.get("outputs", []))) == list(
                map(words, fresh.get("outputs", []))
            ), f"stale output; run `make refresh`:\n{stored.source}"


LATIN_ON_PURPOSE = {
    "53ec6b06": "what S and T stand for",
    "8082a35d": "what BFS stands for",
    "20f4ccb0": "galois's own error",
    "02cdc066": "a paper's title",
    "03b703d3": "a tour's letters",
    "ad94dbca": "the name .NET",
}


@each([it for it in TRANSLATED if it.parent.name == "ru" and it.stem != "glossary"])
def test_a_russian_notebook_shows_no_english_but_code(path):
    cells = read_notebook(path).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    names = set(re.findall(r"\w+", code))
    for ours in (cell for cell in cells if cell.id not in LATIN_ON_PURPOSE):
        shown = [ours.source] * (ours.cell_type == "markdown")
        for output in ours.get("outputs", []):
            data = output.get("data", {"text/plain": output.get("text", "")})
            shown.append(data.get("text/markdown") or data.get("text/html") or data["text/plain"])
        text = re.sub(r"\]\([^)]*\)|<!--/?\w+:?|<picture:", " ", " ".join(shown))
        assert [it for it in english_in(text) if it not in names] == [], ours.id


@each(NOTEBOOKS)
def test_the_code_that_it_suggests_runs(path, run_of):
    assert run_of(path).suggestion_errors == {}


def test_suggestions_are_found_in_prose_and_in_comments():
    cells = [
        new_code_cell("# Try Corridors(editor.maze) or widgets.Floors(editor.maze).\neditor"),
        new_markdown_cell("`f(2)` is 4. Put `f(3).path` in a new cell, or `draw.bars(counts)`."),
    ]
    assert suggestions(new_notebook(cells=cells)) == [
        "Corridors(editor.maze)",
        "widgets.Floors(editor.maze)",
        "f(3).path",
        "draw.bars(counts)",
    ]


@each([path for path in running.NOTEBOOKS if re.match(r"(?!00)\d", path.name)])
def test_a_lessons_minutes_are_the_same_everywhere(path):
    def prose(path):
        return "\n".join(cell.source for cell in read_notebook(path).cells)

    time = re.search(r"\*\*Time:\*\* (two sittings of )?about (\d+) minutes", prose(path))
    minutes = "2 × " * bool(time[1]) + time[2]
    for table in prose(NOTEBOOKS[0]), (FOLDER.parent / "README.md").read_text(encoding="utf-8"):
        assert re.findall(rf"{path.name}\)[^|]*\| ([\d ×]+) \|", table) == [minutes]
