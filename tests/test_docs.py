"""The Markdown pages, in every language: their examples run, and their links lead somewhere."""

import doctest
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = sorted(
    page
    for pattern in ("*.md", "docs/**/*.md", "instructor/**/*.md")
    for page in ROOT.glob(pattern)
)
WITH_EXAMPLES = [page for page in PAGES if ">>> " in page.read_text(encoding="utf-8")]
WITH_EXAMPLES.remove(ROOT / "docs" / "exercises.md")  # tests/exercises/test_docs.py runs that one.


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def rendered(page):
    return BeautifulSoup(MarkdownIt().render(page.read_text(encoding="utf-8")), "html.parser")


def anchors(page):
    """The anchors that a code host gives to a page's headings."""
    headings = rendered(page).select("h1, h2, h3, h4")
    return {re.sub(r"[^\w\- ]", "", each.get_text().lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=name_of)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A closing fence would be taken for the last line of the expected output.
    text = re.sub(r"(?m)^ *```\w*$", "", page.read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False).run(examples)
    assert results.attempted and not results.failed


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links(page):
    for element in rendered(page).select("a[href], img[src]"):
        url = urlsplit(element.get("href") or element["src"])
        if url.scheme:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        assert target.exists(), url.geturl()
        if url.fragment and target.suffix == ".md":
            assert unquote(url.fragment) in anchors(target), url.geturl()
