"""Lesson 2's exercises, answered rightly and wrongly as a learner might."""

import textwrap

import numpy as np
import pytest

from teachkit.exercises.lesson02 import exercises
from teachkit.maze import distances, key_bit

SEARCH = """
from collections import deque

def steps_to_states(maze):
    r, c = maze.starts[0]
    table = {(r, c, 0): 0}
    seen = {(r, c)}
    queue = deque([(r, c, 0, 0)])
    held = 0
    while queue:
        r, c, mask, steps = queue.popleft()
        for nr, nc in reversed(maze.neighbours((r, c))):
            letter = maze[nr, nc]
            bit = 1 << (ord(letter.lower()) - 97) if letter not in ".ST" else 0
            if letter.isupper() and bit and not mask & bit:
                continue
            new = mask | bit if letter.islower() else mask
            if (nr, nc, new) not in table:
                table[nr, nc, new] = steps + 1
                seen.add((nr, nc))
                queue.append((nr, nc, new, steps + 1))
    return table
"""
BY_CELL = {"(nr, nc, new) not in table": "(nr, nc) not in seen"}
PICK_UP = "new = mask | bit if letter.islower() else mask"
POP = "queue.popleft()"


def search_with(changes):
    source, cell = SEARCH, {}
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    exec(textwrap.dedent(source), cell)
    return cell["steps_to_states"]


def from_the_array(maze):
    table = distances(maze)
    return {(r, c, mask): table[mask, r, c] for mask, r, c in np.argwhere(table >= 0)}


@pytest.mark.parametrize("search", [search_with({}), from_the_array])
def test_another_right_search_passes(search):
    assert exercises.steps_to_states.check(search).passed


@pytest.mark.parametrize(
    ("mistake", "changes"),
    [
        ("visited by cell", BY_CELL),
        ("visited by cell", BY_CELL | {"return table": "return {s[:2]: table[s] for s in table}"}),
        (
            "shared mask",
            {
                "not mask & bit": "not held & bit",
                PICK_UP: "new = held = held | bit if letter.islower() else held",
            },
        ),
        ("mask leaks", {PICK_UP: "new = mask = mask | bit if letter.islower() else mask"}),
        ("door equals 1", {"not mask & bit": "not mask & bit == 1"}),
        ("every cell a door", {"letter.isupper() and bit and ": ""}),
        ("doors ignored", {"not mask & bit": "False"}),
        ("doors never open", {"not mask & bit": "True"}),
        ("door test reversed", {"not mask & bit": "mask & bit"}),
        ("any key opens", {"not mask & bit": "not (mask and bit)"}),
        ("door needs the whole mask", {"not mask & bit": "mask != bit"}),
        ("xor", {"mask | bit": "mask ^ bit"}),
        ("plus", {"mask | bit": "mask + bit"}),
        ("never ends", {"(nr, nc, new) not in table": "True"}),
        ("stack", {POP: "queue.pop()"}),
        ("stops at T", {POP: POP + "\n        if maze[r, c] == 'T': break"}),
        ("picks up late", {POP: POP + "; mask |= maze.key_at((r, c))", PICK_UP: "new = mask"}),
        (None, {"steps + 1": "steps + 2"}),
        (None, {"return table": "return {}"}),
    ],
)
def test_each_mistaken_search_gets_its_own_message(mistake, changes):
    result = exercises.steps_to_states.check(search_with(changes))
    assert not result.passed and result.mistake == mistake, result.message


def test_visiting_by_cell_is_drawn_on_a_maze_of_one_row():
    result = exercises.steps_to_states.check(search_with(BY_CELL))
    assert exercises.steps_to_states.case.shape == (1, 4)
    assert "lacks the state" in result.message
    assert "wrong or missing" in [meaning for _, meaning in result.scene.legend]


def has(mask, letter):
    return mask >> "abcdefghijklmnopqrstuvwxyz".index(letter) & 1


def add(mask, letter):
    return mask if has(mask, letter) else mask + 2 ** (ord(letter) - 97)


def equals_one(mask, letter):
    return (mask & key_bit(letter)) == 1


def plus(mask, letter):
    return mask + 2 ** (ord(letter) - 97)


@pytest.mark.parametrize("has_key", [has, lambda mask, letter: mask & key_bit(letter)])
def test_any_true_value_means_that_the_key_is_held(has_key):
    assert exercises.keys.check(has_key, add).passed


@pytest.mark.parametrize(
    ("mistake", "has_key", "add_key"),
    [
        ("plus", has, plus),
        ("xor", has, lambda mask, letter: mask ^ (1 << ord(letter) - 97)),
        ("equals 1", equals_one, add),
        ("plus and equals 1", equals_one, plus),
        ("whole mask", lambda mask, letter: mask == key_bit(letter), add),
        ("and, or", lambda mask, letter: mask and key_bit(letter), add),
        ("and, or", has, lambda mask, letter: mask or key_bit(letter)),
        ("no shift", has, lambda mask, letter: mask | (ord(letter) - 97)),
        (None, has, lambda mask, letter: None),
    ],
)
def test_each_mistake_with_masks_gets_its_own_message(mistake, has_key, add_key):
    result = exercises.keys.check(has_key, add_key)
    assert not result.passed and result.mistake == mistake, result.message


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("mask_acd", "0b1101"),
        ("too_long", ".../.#./TAS/##a"),
        ("four_visits", "#a#/bSc/#A#/#B#/#C#/#T#"),
        ("four_visits", "##a##/bASBc/##C##/##T##"),
    ],
)
def test_other_right_answers_pass(name, answer):
    result = getattr(exercises, name).check(answer)
    assert result.passed, result.message


@pytest.mark.parametrize(
    ("name", "answer", "mistake", "words"),
    [
        ("mask_acd", 0b1011, "a on the left", "rightmost"),
        ("mask_acd", 1 + 3 + 4, "adds places", "twice"),
        ("too_long", "aSAT", "dies", "returns None"),
        ("too_long", "aS.T", "no door", "returns 2, which is right"),
        ("too_long", "SaAT", None, "returns 3, which is right"),
        ("too_long", "SAaT", None, "no route at all"),
        ("too_long", "@aA", None, "could not be read"),
        ("four_visits", "aSbABT", "too few keys", "more than twice"),
        ("four_visits", "#a#/bSc/#A#/#B#/#T#", None, "more than 3 times"),
        ("four_visits", "abcS#T", None, "no route at all"),
    ],
)
def test_a_wrong_answer_is_told_why(name, answer, mistake, words):
    result = getattr(exercises, name).check(answer)
    assert not result.passed and result.mistake == mistake and words in result.message
