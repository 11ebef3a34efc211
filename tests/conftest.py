"""Fixtures for the tests that need a browser. Using one marks the test `browser`."""

import os

import pytest

from tests.browser.lab import NO_CHROMIUM, find_chromium, running_chromium, running_lab

pytest.register_assert_rewrite("tests.widgets.using")


def pytest_itemcollected(item):
    if "chromium" in getattr(item, "fixturenames", ()):
        item.add_marker("browser")


@pytest.fixture(scope="module")
def chromium():
    """One browser for a module. Playwright holds the event loop, so it must not outlive it."""
    if find_chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with running_chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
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
