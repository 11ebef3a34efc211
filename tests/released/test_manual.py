"""The examples of the first release's manual still give what it printed."""

import doctest
import re

import pytest

PAGES = ["architecture", "exercises", "lights", "mazes", "teaching", "text-forms", "widgets"]


@pytest.mark.parametrize("name", ["README", *(f"docs/{page}" for page in PAGES)])
def test_a_released_example_prints_the_same(release, name):
    text, names = (release / f"{name}.md").read_text(encoding="utf-8"), {}
    if name == "docs/exercises":
        block = re.findall(r"```python\n(.*?)```", text, re.DOTALL)[0]
        exec(block, names)
    text = re.sub(r"(?m)^ *```\w*$", "", text)
    examples = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False).run(examples)
    assert results.attempted and not results.failed
