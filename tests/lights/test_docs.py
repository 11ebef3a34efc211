"""The examples in the reference page are run."""

import doctest
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "lights.md"


def test_examples_in_the_reference():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted > 0 and results.failed == 0
