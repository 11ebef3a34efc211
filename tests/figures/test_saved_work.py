"""Work outlasts a restart: in files beside a notebook, and in a live page's records."""

import json

import pytest

from teachkit.figures import saved_work
from teachkit.figures.page import View
from teachkit.widgets import MazeEditor, QueueTurns
from tests.figures.using import click


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_work, "FOLDER", tmp_path)
    return tmp_path


def mazes_offered(widget):
    seen = []
    while "restore" in widget.by_id:
        widget.by_id["restore"].click()
        if str(widget.maze) in seen:
            break
        seen.append(str(widget.maze))
    return seen


def test_what_undo_brought_back_is_what_is_saved(folder):
    editor = MazeEditor("S...T")
    click(editor, "maze", (0, 1))
    click(editor, "maze", (0, 3))
    editor.by_id["undo"].click()
    assert mazes_offered(MazeEditor("S...T")) == ["S#..T"]


def test_neither_a_paste_nor_a_slider_overwrites_painted_work(folder):
    editor = MazeEditor("S...T")
    click(editor, "maze", (0, 2))
    editor.by_id["text"].value = "S./.T"
    for seed in 1, 2:
        editor.by_id["seed"].value = seed
    (folder / "MazeEditor-damaged.json").write_text("{")
    assert set(mazes_offered(MazeEditor("S...T"))) == {"S.#.T", "S.\n.T", str(editor.maze)}
    assert "restore" not in MazeEditor("S.T").by_id


def test_runs_that_only_move_a_slider_never_push_out_painted_work(folder):
    click(MazeEditor("S...T"), "maze", (0, 2))
    for seed in range(1, 36):
        MazeEditor("S...T").by_id["seed"].value = seed
    assert len(list(folder.iterdir())) <= 5 and "S.#.T" in mazes_offered(MazeEditor("S...T"))


def test_a_damaged_figure_is_refused_and_a_full_disk_is_reported(folder):
    click(MazeEditor("S...T"), "maze", (0, 2))
    (file,) = folder.iterdir()
    file.write_text(json.dumps(json.loads(file.read_text()) | {"state": {"maze": 7}}))
    editor = MazeEditor("S...T")
    editor.by_id["restore"].click()
    assert "damaged" in editor.error and str(editor.maze) == "S...T"
    file.unlink()
    folder.rmdir()
    folder.write_text("")
    editor.by_id["text"].value = "ST"
    assert "restart" in editor.error and str(editor.maze) == "ST"


def on_a_page(widget, saved=None, seed=None):
    view = View(widget, print)
    view.resume(json.loads(json.dumps(saved)), edited=False)
    return seed and view.answer([{"type": "control", "id": "seed", "value": seed}])["record"]


def test_saved_settings_never_override_edited_code():
    saved = on_a_page(first := QueueTurns(), seed=3)
    on_a_page(same := QueueTurns(), saved)
    assert same.state == first.state and "restore" not in same.by_id

    saved = on_a_page(edited := QueueTurns(stack=True), saved, seed=4)
    assert edited.stack and edited.maze != first.maze
    edited.by_id["restore"].click()
    assert edited.state == first.state

    on_a_page(changed_back := QueueTurns(), saved)
    assert changed_back.state == first.state


def test_painted_work_outlasts_sliders_and_clicks_that_arrive_together(folder):
    def click_at(*cell):
        return {"type": "click", "name": "maze", "cell": cell}

    view = View(MazeEditor("S...T"), print)
    view.answer([click_at(0, 2)])
    for seed in range(1, 6):
        news = view.answer([{"type": "control", "id": "seed", "value": seed}, click_at(2, 2)])
    assert "S.#.T" in mazes_offered(MazeEditor("S...T"))
    on_a_page(reloaded := MazeEditor("S...T"), news["record"])
    assert "S.#.T" in mazes_offered(reloaded)
