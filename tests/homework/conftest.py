import ast
from concurrent.futures import ThreadPoolExecutor

import pytest

from teachkit.course.homework import mark, results
from teachkit.course.homework.scoring import Marked, Score
from teachkit.course.homework.written import cells_of
from tests.homework.week import ARGUMENT, FUNCTION, PUZZLE, Week


@pytest.fixture
def runs(monkeypatch):
    """Whose notebooks were run. For tests of the books, a notebook says itself what it earns."""
    ids = []

    def mark_notebook(assignment, id, data):
        ids.append(id)
        puzzle, function, argument = ast.literal_eval(cells_of(data)[-1]["source"])
        scores = {PUZZLE: Score(puzzle, "", ""), FUNCTION: Score(function, "", "")}
        return Marked("marked", [], scores, {ARGUMENT: argument})

    monkeypatch.setattr(results, "mark_notebook", mark_notebook)
    monkeypatch.setattr(results, "ProcessPoolExecutor", lambda *_, **__: ThreadPoolExecutor(1))
    for module in mark, results:
        monkeypatch.setattr(module, "prepare", lambda: None)
    return ids


@pytest.fixture
def week(tmp_path, capsys, runs):
    return Week(tmp_path / "week3", capsys)
