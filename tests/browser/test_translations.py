"""Each translated lesson fits a phone. Its code is the English one's, which test_live.py runs."""

import pytest

from tests.browser.fitting import PHONE, cut_off
from tests.browser.site import Visitor, serving, write_live_pages
from tests.running import TRANSLATED, as_exported, language_of, name_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def phone(request, chromium, runs_of, tmp_path_factory):
    """Its Python never arrives, since a page has all its controls without."""
    chosen = [it.callspec.params["path"] for it in request.session.items if it.path == request.path]
    editions = {}
    for path, notebook in as_exported(runs_of(chosen)).items():
        editions.setdefault(language_of(path), {})[path] = notebook
    with serving(write_live_pages(tmp_path_factory.mktemp("site"), editions)) as server:
        phone = Visitor(chromium, server.address, **PHONE)
        phone.page.route("**/worker.js", lambda it: it.fulfill(content_type="text/javascript"))
        phone.at_root = next(iter(editions))
        yield phone
        phone.close()


@pytest.mark.parametrize("path", TRANSLATED, ids=name_of)
def test_nothing_is_cut_off_on_a_phone(phone, path):
    phone.errors.clear()
    name = path.stem if language_of(path) == phone.at_root else name_of(path)
    phone.page.goto(f"{phone.address}{name}.html")
    phone.find("body[data-ready]").wait_for()
    assert bool(phone.widgets()) == bool(phone.find("figure.scene").count())
    assert not (faults := cut_off(phone)), "\n".join(faults)
    assert phone.errors == [] and phone.requests == []
