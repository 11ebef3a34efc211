"""What the tests share: one run of each lesson, and the releases."""

import compileall
import os
import pickle
import subprocess
import traceback
from pathlib import Path

import pytest
from filelock import FileLock

from teachkit.course.run import read_notebook
from teachkit.language import set_language, speaking
from tests.running import fingerprint, language_of, name_of, run_lesson, with_solutions

pytest.register_assert_rewrite("tests.figures.using")

ROOT = Path(__file__).parents[1]
RELEASES = ["394a23a", "6a90f8a"]


def pytest_configure(config):
    """Where Python is told to write no bytecode, every kernel and command would compile it anew."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(ROOT / "src", quiet=2)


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
def kept_run(pytestconfig):
    """`kept_run(path)` is the file for that notebook's run, and the bytes that it starts with."""
    folder = pytestconfig.cache.mkdir("runs")
    return lambda path: (folder / name_of(path).replace("/", "-"), fingerprint(path))


@pytest.fixture(scope="session")
def run_of(once, kept_run):
    """`run_of(path)` is this session's one `Run` of that notebook."""

    def run(path, scratch):
        file, start = kept_run(path)
        with speaking(language_of(path)):
            notebook = read_notebook(path)
            made = run_lesson(notebook, with_solutions(notebook), path, scratch)
        (draft := file.with_suffix(f".{os.getpid()}")).write_bytes(start + pickle.dumps(made))
        draft.replace(file)
        return made

    return lambda path: once(f"run-{language_of(path)}-{path.stem}", lambda it: run(path, it))


@pytest.fixture(scope="session")
def runs_of(run_of, kept_run):
    """`runs_of(paths)` has the `Run` of each, for tests of what is built from the outputs.

    A run is taken from an earlier session, such as `make test`, if nothing has changed since.
    """

    def recent(path):
        file, start = kept_run(path)
        if file.exists() and (data := file.read_bytes()).startswith(start):
            return pickle.loads(data.removeprefix(start))
        return run_of(path)

    def runs(paths):
        # Two workers start from opposite ends, so that neither stands waiting for the other.
        way = -1 if int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]) % 2 else 1
        found = {path: recent(path) for path in paths[::way]}
        return {path: found[path] for path in paths}

    return runs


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
