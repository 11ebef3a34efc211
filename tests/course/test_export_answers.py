"""The teacher's pages and the students' pages."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from teachkit.course.export import export
from teachkit.errors import InputError
from tests.browser.lab import write_notebook

NOTES = {"slideshow": {"slide_type": "notes"}}


@pytest.mark.parametrize("answers", [False, True])
def test_notes_run_but_only_the_teacher_sees_them_and_the_editions_never_mix(tmp_path, answers):
    cells = [
        new_markdown_cell("## Whisper", metadata=NOTES),
        new_code_cell("x = 7777; print('aside')", metadata=NOTES),
        "print('total', x + 1)",
    ]
    write_notebook(tmp_path / "a.ipynb", cells)
    site = tmp_path / "site"
    export(site, lessons=tmp_path, answers=answers)
    page = (site / "a.html").read_text(encoding="utf-8")
    assert "total 7778" in page
    assert ("Whisper" in page) == ("aside" in page) == answers
    assert ("Whisper" in (site / "index.html").read_text(encoding="utf-8")) == answers

    (site / "index.html").unlink()
    (site / "a.html").rename(site / "week 1.html")
    with pytest.raises(InputError, match="week 1.html"):
        export(site, lessons=tmp_path, answers=not answers)
    assert [path.name for path in site.iterdir()] == ["week 1.html"]


@pytest.mark.parametrize("answers", [False, True])
def test_the_first_releases_pages_are_known_by_edition(tmp_path, first_release, answers):
    write_notebook(tmp_path / "a.ipynb", [new_markdown_cell("# Old")])
    first_release("export", tmp_path, "--lessons", tmp_path, *["--answers"] * answers)
    write_notebook(tmp_path / "a.ipynb", [new_markdown_cell('# New\n<a href="http://[">x</a>')])
    with pytest.raises(InputError, match="folder of their own"):
        export(tmp_path, lessons=tmp_path, answers=not answers)
    export(tmp_path, lessons=tmp_path, answers=answers)
    assert "<title>New" in (tmp_path / "a.html").read_text(encoding="utf-8")

    (tmp_path / "a.html").chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        export(tmp_path, lessons=tmp_path, answers=answers)
