"""A step as people type it. What cannot be read is an `InputError`, and never counts as wrong."""

import re
from collections.abc import Callable, Iterable

from teachkit.errors import InputError
from teachkit.language import say
from teachkit.practice.protocol import Wrong

NONE = "∅"
BITS = ("0", "1")
NUMBER = tuple("0123456789")
NUMBERS = (*NUMBER, ",")

_BETWEEN = r"[\s,;()\[\]{}|]"


def spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items)) or NONE


def commas(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or NONE


def numbers(line: str, count: int | None = None) -> list[int]:
    """
    >>> numbers("[3, 12 7]")
    [3, 12, 7]
    """
    found = [int(it) for it in re.findall("[0-9]+", line)]
    readable = found and re.fullmatch(f"([0-9]|{_BETWEEN})*", line)
    if count == 1 and not (readable and len(found) == 1):
        raise InputError(say("Write one whole number."))
    if not readable:
        raise InputError(say("Write whole numbers, with commas or spaces between them."))
    if count and len(found) != count:
        words = "Numbers needed here: {count}. You wrote {found}. Put commas between them."
        raise InputError(say(words, count=count, found=len(found)))
    return found


def bits(line: str, length: int) -> list[int]:
    """
    >>> bits("1 0 | 1", 3)
    [1, 0, 1]
    """
    digits = re.sub(_BETWEEN, "", line)
    if not re.fullmatch("[01]*", digits):
        raise InputError(say("Write only 0s and 1s. Over GF(2), 1 + 1 = 0."))
    if len(digits) != length:
        words = "Digits needed here: {length}. You wrote {found}."
        raise InputError(say(words, length=length, found=len(digits)))
    return [int(it) for it in digits]


def letters(line: str, allowed: Iterable[str]) -> list[str]:
    """In either case. A dash, or the sign of the empty set, is none.

    >>> letters("a → c", "ABC"), letters("-", "ABC")
    (['A', 'C'], [])
    """
    known = {it.lower(): it for it in sorted(allowed)}
    typed = re.sub(f"{_BETWEEN}|[-–—→>'\"{NONE}]", "", line).lower()
    if not line.strip() or not set(typed) <= known.keys():
        words = "Write letters from {letters}, or a dash for none."
        raise InputError(say(words, letters=spaced(known.values())))
    return [known[it] for it in typed]


def exactly(right: int, fault: Callable[[int], str]) -> Callable[[str], int]:
    """Takes one number. `fault` has the words for any other."""

    def take(line: str) -> int:
        if (number := numbers(line, 1)[0]) != right:
            raise Wrong(fault(number))
        return number

    return take


def first_difference(ours: Iterable[object], theirs: Iterable[object]) -> int | None:
    pairs = enumerate(zip(ours, theirs, strict=True))
    return next((place for place, (one, other) in pairs if one != other), None)
