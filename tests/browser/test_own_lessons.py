"""A teacher's own lesson, with its own exercises, on the live site."""

import pytest
from nbformat.v4 import new_code_cell

from teachkit.course.export import export
from tests.browser.lab import write_notebook
from tests.browser.site import Visitor, serving

WEEK3 = """
from teachkit.exercises import Exercises, Prediction
exercises = Exercises(Prediction("boards", "How many 2×3 boards are there?", answer=2**6))
"""


@pytest.mark.slow
def test_the_module_reaches_the_site_and_the_typed_answer_does_not(chromium, tmp_path):
    (tmp_path / "week3.py").write_text(WEEK3, encoding="utf-8")
    cells = [
        "from week3 import exercises",
        new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
        "boards = 32 + 32",
        "exercises.boards.check(boards)",
    ]
    write_notebook(tmp_path / "a.ipynb", cells)
    (live := tmp_path / "host/site/live").mkdir(parents=True)
    (live / "written-by-teachkit.txt").touch()
    (live / "notes.txt").write_text("mine")
    export(live.parent, lessons=tmp_path, live=True)
    assert (live / "notes.txt").read_text() == "mine"
    copies = [*live.parent.rglob("a.ipynb"), live.with_name("a.html")]
    assert len(copies) > 2 and not any(b"32 + 32" in path.read_bytes() for path in copies)
    with serving(live.parent) as server:
        tab = Visitor(chromium, server.address).go("a.html")
        assert "✗" in tab.check("boards", "boards = 12")
        assert "✓" in tab.check("boards", "boards = 64")
        assert tab.errors == []
        tab.close()
