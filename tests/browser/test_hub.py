import shutil

import pytest

from teachkit.course.lessons import old_lessons
from teachkit.course.run import notebook_bytes, read_notebook
from tests.browser.hub import running_hub

pytestmark = pytest.mark.slow

SECOND = "02_keys_change_the_state.ipynb"


def test_three_students_work_at_once_and_an_old_copy_is_updated(chromium, release, tmp_path):
    old = shutil.copytree(release / "notebooks", tmp_path / "homes/cy/keys-and-lights")
    notebook = read_notebook(old / SECOND)
    next(it for it in notebook.cells if "mask_acd = ..." in it.source).source = "mask_acd = 13"
    (old / SECOND).write_bytes(notebook_bytes(notebook))
    with running_hub(chromium, tmp_path) as hub:
        ada, bo, cy = tabs = [
            hub.log_in("ada", "05_lights_out_as_equations.ipynb"),
            hub.log_in("bo", "00_start_here.ipynb"),
            hub.log_in("cy", SECOND),
        ]
        for tab in tabs:
            tab.wait_until_ready()
        ada.run_all()
        bo.present()
        cy.run_all()
        ada.widget().press("Scramble")
        ada.command("docmanager:save")
        assert len(list(bo.slides())) > 3
        assert "1 of 5 exercises done" in cy.page.inner_text(".jp-Notebook")
        assert [tab.problems() + tab.requests for tab in tabs] == [[], [], []]
        assert len(hub.megabytes()["server"]) == 3
    assert old_lessons(old) == {}
    saved = next(tmp_path.glob("homes/ada/keys-and-lights/05*")).read_text()
    assert "widget-view" not in saved and "image/png" in saved
