"""The answers in learners.txt: the right ones pass, and each slip is given its own cause."""

import importlib
import re
from pathlib import Path

import pytest

from teachkit.exercises import judge
from tests.exercises.cells import run_cell

IMPORTS = """
import heapq, math
from collections import Counter, deque
from functools import cache
from itertools import pairwise, permutations, product
import numpy as np
from teachkit.lights import Town, chase
from teachkit.lights.elimination import eliminate, null_space, solve
from teachkit.search import breadth_first
"""
RIGHT, WRONG = [], []
TEXT = Path(__file__).with_name("learners.txt").read_text(encoding="utf-8")
for block in TEXT.split("\n== ")[1:]:
    head, *slips = block.strip().split("\n-- ")
    label, source = head.split("\n", 1)
    RIGHT.append(pytest.param(label, source, id=label))
    for slip in slips:
        edits, cause = slip.replace("\\n", "\n").split(" :: ")
        WRONG.append(pytest.param(label, source, edits, cause, id=f"{label}: {cause}"))


def verdict(label, source):
    lesson, name = label.split(".")
    exercise = getattr(importlib.import_module(f"teachkit.exercises.{lesson}").exercises, name)
    names = run_cell(source, run_cell(IMPORTS))
    return judge(exercise, *(names[function.__name__] for function in exercise._worked))


def spoilt(source, edits):
    for old, new in (edit.split(" => ") for edit in edits.split(" && ")):
        assert old in source
        source = source.replace(old, new)
    return source


@pytest.mark.parametrize("label, source", RIGHT)
def test_a_right_answer_passes(label, source):
    result = verdict(label, source)
    assert result.passed, result.message


@pytest.mark.slow
@pytest.mark.parametrize("label, source, edits, cause", WRONG)
def test_a_slip_is_given_its_own_cause(label, source, edits, cause):
    result = verdict(label, source := spoilt(source, edits))
    assert not result.passed and (result.mistake or "-") == cause, result.message
    for number, text in re.findall(r"^line (\d+), in \S+:  (.*)", result.message, re.MULTILINE):
        assert source.splitlines()[int(number) - 1].strip() == text
