"""The examples of the latest release's manual still give what it printed."""

import doctest
import re

import pytest

from tests.conftest import RELEASES

PAGES = "architecture exercises lights mazes search teaching text-forms widgets".split()


@pytest.mark.parametrize("name", ["README", *(f"docs/{page}" for page in PAGES)])
def test_a_released_example_prints_the_same(released, name):
    text, names = (released(RELEASES[-1]) / f"{name}.md").read_text(encoding="utf-8"), {}
    if name == "docs/exercises":
        block = re.findall(r"```python\n(.*?)```", text, re.DOTALL)[0]
        exec(block, names)
    text = re.sub(r"(?m)^ *```\w*$", "", text)
    examples = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False).run(examples)
    assert results.attempted and not results.failed
