"""Read a learner's result by what it holds, whatever type it comes in."""

import ast
import copy
import itertools
import re
import warnings
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Set
from typing import Any

import numpy as np

from teachkit.errors import InputError
from teachkit.language import say
from teachkit.maze import Maze

_MOST_ITEMS = 200_000
# In every language at once, since homework may be done in one and marked in another.
_YES_OR_NO = {"yes": True, "true": True, "да": True, "no": False, "false": False, "нет": False}


def plain(value: Any) -> Any:
    """The value in plain Python: sequences and arrays as tuples, sets as frozensets.

    >>> plain([np.array([1, 0]), range(2), {np.int64(3)}])
    ((1, 0), (0, 1), frozenset({3}))
    """
    if isinstance(value, np.ndarray | np.generic):
        value = np.asarray(value).tolist()
    if _is_flat(value):
        return tuple(value)
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, Set):
        return frozenset(plain(item) for item in value)
    if isinstance(value, list | tuple | deque | range | Iterator | type({}.values())):
        return tuple(plain(item) for item in _listed(value))
    return value


def same(first: Any, second: Any) -> bool:
    """Do the two hold the same things in the same order? A set has no order to compare.

    >>> same([(0, 1), (1, 0)], np.array([[0, 1], [1, 0]])), same([1, 2], [2, 1])
    (True, False)
    """
    return _equal(plain(first), plain(second))


def same_items(first: Any, second: Any) -> bool:
    """Do the two hold the same items, each as many times, in any order?

    >>> same_items([[0, 1], [1, 0]], {(1, 0), (0, 1)}), same_items([1, 1], [1])
    (True, False)
    """
    first, second = plain(first), plain(second)
    if not (isinstance(first, tuple | frozenset) and isinstance(second, tuple | frozenset)):
        return _equal(first, second)
    unmatched = list(second)
    for item in first:
        match = next((i for i, other in enumerate(unmatched) if _equal(item, other)), None)
        if match is None:
            return False
        del unmatched[match]
    return not unmatched


def as_array(value: Any, shape: tuple[int, ...] | None = None) -> np.ndarray:
    """The value as an integer array. With a `shape`, a flat vector of that size will do too.

    Anything else raises an `InputError`, whose words a check passes on to the learner.

    >>> as_array([True, False, 0.0, 1], (2, 2)).tolist()
    [[1, 0], [0, 1]]
    """
    try:
        numbers = np.array(plain(value))
    except ValueError:
        raise InputError(say("Expected rows of equal length.")) from None
    if numbers.dtype.kind not in "biuf" or not np.all(np.isfinite(numbers)):
        raise InputError(say("Expected a list or an array of whole numbers."))
    if np.any(numbers != np.round(numbers.astype(float))):
        raise InputError(say("Expected whole numbers, but there are fractions."))
    if shape is None or numbers.shape == tuple(shape):
        return numbers.astype(int)
    if numbers.size == np.prod(shape) and (numbers.ndim == 1 or len(shape) == 1):
        return numbers.astype(int).reshape(shape)
    words = "Expected the shape {wanted}, but got {shape}."
    raise InputError(say(words, wanted=tuple(shape), shape=numbers.shape))


def meant(answer: Any) -> Any:
    """What a typed answer stands for.

    >>> [meant(it) for it in ("4", "80%", "65,536", "2^16", "1 0 1", "Yes", " Queue")]
    [4, 80, 65536, 65536, [1, 0, 1], True, 'queue']
    """
    if not isinstance(answer, str):
        return answer
    text = answer.strip().removesuffix("%").strip()
    if re.fullmatch(r"[1-9]\d{0,2}([, \u00a0\u202f]\d{3}){1,30}", text):
        return int(re.sub(r"\D", "", text))
    if power := re.fullmatch(r"(\d{1,3}) *(?:\^|\*\*) *(\d{1,2})", text):
        return int(power[1]) ** int(power[2])
    if re.fullmatch(r"\[?\d{1,99}( +\d{1,99})+\]?", text):
        return [int(number) for number in re.findall(r"\d+", text)]
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):  # all that it lists
        return _YES_OR_NO.get(text.lower(), text.lower())


def drained(value: Any) -> Any:
    """The value with any generator in it run to its end, so that it can be read twice."""
    if isinstance(value, Iterator):
        return [drained(item) for item in _listed(value)]
    if _is_flat(value):
        return value[:]
    if type(value) in (list, tuple):
        return type(value)(drained(item) for item in value)
    if type(value) is dict:
        return {key: drained(item) for key, item in value.items()}
    return value


def copied(value: Any) -> Any:
    """A copy that the learner's code may change freely."""
    if type(value) in (list, tuple):
        return type(value)(copied(item) for item in value)
    try:
        return copy.deepcopy(value)
    except TypeError:  # a read-only view, such as a mapping proxy, which needs no copy
        return value


def differs(original: Any, used: Any) -> bool:
    """Has a list, set, dict or array changed since `used` was copied from `original`?"""
    if isinstance(original, list | tuple | deque):
        return len(original) != len(used) or any(map(differs, original, used))
    if isinstance(original, dict):
        return original.keys() != used.keys() or any(differs(original[k], used[k]) for k in used)
    if isinstance(original, Collection | int | float):
        return not same(original, used)
    return False


def shown(value: Any) -> str:
    """A value as a learner would type it, cut to a few lines."""
    try:
        with np.printoptions(legacy="1.25"):  # 0, and not np.int64(0)
            text = str(value) if isinstance(value, Maze) else repr(value)
    except Exception:
        return say("<a {kind} that cannot be printed>", kind=type(value).__name__)
    short = "\n".join(text[:400].splitlines()[:12])
    return text if short == text else f"{short} …"


def brief(value: Any) -> str:
    """The same on one short line."""
    if isinstance(value, list | dict | set | deque) and len(value) > 1000:
        return say("<a {kind} of length {length:,}>", kind=type(value).__name__, length=len(value))
    text = " ".join(shown(value).replace("\n", "/" if isinstance(value, Maze) else " ").split())
    return text if len(text) <= 70 else f"{text[:70]} …"


def table(rows: list[tuple[str, str]]) -> str:
    """Texts in a column, each after its name."""
    width = max((len(name) for name, _ in rows), default=0) + 2
    margin = "\n" + " " * width
    return "\n".join(f"{name}:".ljust(width) + text.replace("\n", margin) for name, text in rows)


def _is_flat(value: Any) -> bool:
    """A row of plain numbers needs no look at each item, which matters on a large board."""
    return type(value) in (list, tuple) and set(map(type, value)) <= {int, bool, float, str}


def _listed(items: Any) -> list[Any]:
    """The items as a list, unless there seems to be no end to them."""
    listed = list(itertools.islice(items, _MOST_ITEMS + 1))
    if len(listed) > _MOST_ITEMS:
        raise Endless(say("it gave items without end"))
    return listed


class Endless(InputError):
    """A generator that goes on and on."""


def _equal(first: Any, second: Any) -> bool:
    if _is_flat(first) and _is_flat(second):
        return first == second
    if isinstance(first, tuple) and isinstance(second, tuple):
        return len(first) == len(second) and all(map(_equal, first, second))
    if {type(first), type(second)} == {tuple, frozenset}:
        return same_items(first, second)
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(_equal(first[k], second[k]) for k in first)
    return bool(first == second)
