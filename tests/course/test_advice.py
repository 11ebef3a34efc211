"""A lesson's advice is true where it is read."""

import re

import pytest
from bs4 import BeautifulSoup

from teachkit.course.pages.cells import cell_html
from teachkit.course.pages.prose import prose_html
from teachkit.course.run import read_notebook
from tests.running import NOTEBOOKS

OF_JUPYTER = r"Run All|(Run|Kernel) ▸|Shift\+Enter|toolbar|need JupyterLab|Restore my work"
OF_A_LIVE_PAGE = r"\+ Code|Start afresh|(Download|Load) my work|[Pp]ress (Check|Edit)"


def words(html):
    return BeautifulSoup(html, "html.parser").get_text()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_lesson_names_no_control_that_its_reader_lacks(path):
    for cell in read_notebook(path).cells:
        if cell.cell_type == "markdown":
            notebook = words(prose_html(cell.source, path.parent))
            offline, live = (words(cell_html(cell, path.parent, it)) for it in (None, {}))
            assert not re.search(OF_JUPYTER, offline + live)
            assert not re.search(OF_A_LIVE_PAGE, offline + notebook)
            assert not re.search("<!--|-->", notebook + offline + live)
