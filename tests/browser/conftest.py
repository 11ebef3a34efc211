"""The notebook that the tests of a few widgets share."""

import pytest


@pytest.fixture(scope="module")
def lesson(lab, request):
    """The test module's `CELLS`, run in JupyterLab. Any error left on the page is a failure."""
    lesson = lab.open(request.module.CELLS)
    yield lesson
    assert lesson.problems() == []
    lesson.close()
