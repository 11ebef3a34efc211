"""What the tests share: one run of each lesson, the releases, a browser and a JupyterLab."""

import os
import pickle
import subprocess
import traceback
from pathlib import Path

import pytest
from filelock import FileLock

from teachkit.course.run import read_notebook
from teachkit.exercises import with_solutions
from teachkit.language import set_language
from tests.browser.lab import NO_CHROMIUM, find_chromium, running_chromium, running_lab
from tests.running import run_lesson

pytest.register_assert_rewrite("tests.figures.using")

ROOT = Path(__file__).parents[1]
RELEASES = ["394a23a", "6a90f8a"]


def pytest_itemcollected(item):
    if "chromium" in getattr(item, "fixturenames", ()):
        item.add_marker("browser")
    if "lab" in getattr(item, "fixturenames", ()):  # a JupyterLab takes a while to start
        item.add_marker("slow")
    # One worker takes a whole file, so that a module's fixtures are built once.
    if not item.get_closest_marker("xdist_group"):
        item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))


def pytest_collection_modifyitems(items):
    """Long files go first. Each in tests/lessons runs one lesson, so no worker has to wait."""
    order = {"lessons": 0, "browser": 1}
    items.sort(key=lambda item: order.get(item.path.parent.name, 2))


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def english_afterwards():
    """A command or a notebook's cell may set the language of the process that runs the tests."""
    yield
    set_language("en")


@pytest.fixture
def russian():
    set_language("ru")


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """`once(name, make)` is `make(an empty folder)`, worked out by the first worker to ask."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent

    def once(name, make):
        result = shared / f"{name}.pickle"
        with FileLock(shared / f"{name}.lock"):
            if not result.exists():
                try:
                    outcome = make(tmp_path_factory.mktemp(name)), None
                except Exception:
                    outcome = None, traceback.format_exc()
                result.write_bytes(pickle.dumps(outcome))
        value, failure = pickle.loads(result.read_bytes())
        if failure:
            pytest.fail(failure, pytrace=False)
        return value

    return once


@pytest.fixture(scope="session")
def run_of(once):
    """`run_of(path)` is the one `Run` of that notebook."""

    def run(path, scratch):
        notebook = read_notebook(path)
        return run_lesson(notebook, with_solutions(notebook), path, scratch)

    return lambda path: once(f"run-{path.stem}", lambda scratch: run(path, scratch))


@pytest.fixture(scope="session")
def released(once):
    """`released(commit)` is a folder with that release's files, from the repository's history."""
    if not (ROOT / ".git").exists():
        unavailable("the releases are only to be had in a git checkout")

    def unpack(commit, folder):
        archive = folder / "release.tar"
        subprocess.run(["git", "archive", "--output", archive, commit], cwd=ROOT, check=True)
        subprocess.run(["tar", "xf", archive.name], cwd=folder, check=True)
        return folder

    return lambda commit: once(f"release-{commit}", lambda folder: unpack(commit, folder))


@pytest.fixture(scope="session")
def release(released):
    """The files of the first release."""
    return released(RELEASES[0])


@pytest.fixture(scope="module")
def chromium():
    """One browser for a module. Playwright holds the event loop, so it must not outlive it."""
    if find_chromium() is None:
        unavailable(NO_CHROMIUM)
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
