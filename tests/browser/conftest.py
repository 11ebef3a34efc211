"""One browser and one JupyterLab for each worker."""

import pytest

from tests.browser.compiled import compile_python
from tests.browser.lab import NO_CHROMIUM, find_chromium, running_chromium, running_lab
from tests.conftest import unavailable


@pytest.fixture(scope="package")
def chromium():
    """Playwright holds the event loop, so the browser must not outlive this folder's tests."""
    if find_chromium(light=True) is None:
        unavailable(NO_CHROMIUM)
    with running_chromium(light=True) as browser:
        yield browser


@pytest.fixture(scope="package")
def lab(chromium):
    with running_lab(chromium) as lab:
        yield lab


@pytest.fixture
def open_lesson(lab):
    """`Lab.open`, closing what it opened and failing if any of it reached for the network."""
    lessons = []

    def open_lesson(notebook, **options):
        lessons.append(lab.open(notebook, **options))
        return lessons[-1]

    yield open_lesson
    for lesson in lessons:
        lesson.close()
    assert [url for lesson in lessons for url in lesson.requests] == []


@pytest.fixture(scope="session")
def compiled(pytestconfig):
    """`compiled(site)` is that site, changed so that its Python starts sooner."""
    return lambda site: compile_python(site, pytestconfig.cache.mkdir("bytecode"))


@pytest.fixture(scope="module")
def lesson(lab, request):
    """The test module's `CELLS`, run in JupyterLab. Any error left on the page is a failure."""
    lesson = lab.open(request.module.CELLS)
    yield lesson
    assert lesson.problems() == []
    lesson.close()
