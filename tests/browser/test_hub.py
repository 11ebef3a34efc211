"""The hub of hub/, on loopback, with system users that are made for the test and then removed."""

import json
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from teachkit.course.lessons import old_lessons
from teachkit.course.run import notebook_bytes, read_notebook
from tests.browser.hub import CannotRun, running_hub
from tests.browser.lab import write_notebook

pytestmark = pytest.mark.slow

SECOND = "02_keys_change_the_state.ipynb"
READ = """
def read(path):
    try:
        return len(open(path, "rb").read()) > 0
    except PermissionError:
        return "refused"
"""


@pytest.fixture(scope="module")
def hub(chromium):
    try:
        with running_hub(chromium, ["ada", "bo", "cy"]) as hub:
            yield hub
    except CannotRun as why:
        pytest.skip(str(why))


def give(hub, name, notebook, write):
    (folder := hub.home(name) / "keys-and-lights").mkdir()
    write(folder / notebook)
    for path in folder, folder / notebook:
        shutil.chown(path, hub.login(name), hub.login(name))


@pytest.fixture(scope="module")
def bo(hub, release):
    """Bo has answered an exercise in the first release's lessons, in a home that is open to all."""
    old = read_notebook(release / "notebooks" / SECOND)
    next(it for it in old.cells if "mask_acd = ..." in it.source).source = "mask_acd = 13"
    give(hub, "bo", SECOND, lambda path: path.write_bytes(notebook_bytes(old)))
    hub.home("bo").chmod(0o755)
    tab = hub.log_in("bo", SECOND)
    tab.wait_until_ready()
    yield tab
    tab.page.context.close()


def test_a_student_works_in_an_updated_copy_of_their_own(hub, bo):
    bo.run_all()
    assert "1 of 5 exercises done" in bo.page.inner_text(".jp-Notebook")
    bo.command("docmanager:save")
    bo.present()
    assert bo.problems() + bo.requests == []
    folder = hub.home("bo") / "keys-and-lights"
    assert old_lessons(folder) == {}
    assert {path.owner() for path in folder.rglob("*")} == {hub.login("bo")}
    saved = (folder / SECOND).read_text()
    assert "widget-view" not in saved and "image/png" in saved


def test_a_student_cannot_read_anothers_folder_or_open_their_server(hub, bo):
    paths = [hub.home(name) / "keys-and-lights" / SECOND for name in ("ada", "bo")]
    paths += [hub.folder / "jupyterhub.sqlite", hub.folder / "jupyterhub_cookie_secret"]
    cell = f"{READ}\n[read(path) for path in {list(map(str, paths))}]"
    give(hub, "ada", "mine.ipynb", lambda path: write_notebook(path, [cell]))
    ada = hub.log_in("ada", "mine.ipynb")
    ada.wait_until_ready()
    ada.run_all()
    expect(ada.page.locator(".jp-OutputArea-output")).to_have_text(str([True, *["refused"] * 3]))

    kernels = hub.processes()["kernel"]
    assert {it.username() for it in kernels} == {hub.login("ada"), hub.login("bo")}
    (connection,) = hub.home("bo").glob(".run/kernel-*.json")
    assert json.loads(connection.read_text())["transport"] == "ipc"
    assert any(path.is_socket() for path in connection.parent.iterdir())
    assert ada.page.evaluate("location.origin") != bo.page.evaluate("location.origin")
    assert ada.page.goto(bo.page.url).status == 403
    ada.page.context.close()


def test_a_password_opens_one_account_and_only_while_it_is_in_the_class(hub):
    subprocess.run(["gpasswd", "--delete", hub.login("cy"), hub.group], check=True)
    for name, password_of in ("bo", "ada"), ("cy", "cy"):
        tab = hub.log_in(name, SECOND, password_of)
        expect(tab.page.locator(".login_error")).to_be_visible()
        tab.page.context.close()


def test_adding_students_again_changes_nothing_and_a_bad_login_stops_all(hub):
    again = hub.add_students(hub.login("ada").upper() + "\r")
    assert (again.returncode, again.stdout) == (0, "")
    for bad in "Ada Lovelace", hub.group:
        refused = hub.add_students(hub.login("di"), bad)
        assert refused.returncode == 2 and bad.lower() in refused.stderr
    assert not hub.home("di").exists()
