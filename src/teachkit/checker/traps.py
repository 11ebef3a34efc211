"""Words for Python's own traps, for what wrong results share, and for Python's errors.

Each text in these tables is a message to translate, as if it were written with `later`.
"""

import re
import traceback
from itertools import chain, repeat
from typing import Any

from teachkit.checker.guard import Outcome
from teachkit.language import say

Place = tuple[Any, ...]  # the indexes or keys that lead to one entry of a result

TRAPS = {  # under the names that `edits` gives them
    "shared rows": "`[row] * n` does not make n rows. It lists the same row n times, so a "
    "change to one shows in all. Make each row afresh: `[[0] * n for _ in range(n)]`.",
    "power": "In Python `^` is XOR, so `2 ^ 3` is 1. A power is written `2 ** 3`.",
    "in place": "A method such as `.reverse()`, `.sort()` or `.append()` changes its list and "
    "gives back None. Call it on a line of its own, and then use the list.",
    "prints": "`print` only shows a value. To hand it back, use `return`.",
    "no return": "The function works out its result, but does not hand it back. Without a "
    "`return`, a function gives None.",
    "return in loop": "This `return` is inside the loop, so the function ends on the first round. "
    "It belongs after the loop.",
    "list sum": "`+` joins two lists end to end. To add vectors, add them entry by entry, and keep "
    "only odd or even.",
    "missing copy": "`=` and `append` make no copy: they give one list or array a second name, and "
    "a change through either name shows in both. This line needs a copy of its own.",
    "shallow copy": "`.copy()` on a list of lists copies the outer list alone. The rows are "
    "shared.",
    "division": "`/` always gives a float, such as 1.5 or 2.0. For whole numbers, use `//`.",
    "words for bits": "The words `and` and `or` treat a whole number as true or false. To work on "
    "its bits you need `&` and `|`.",
    "one item": "`deque(x)`, `set(x)` and `list(x)` take x apart. To start with x as the one item, "
    "write `[x]` inside the brackets.",
    "no items": "A loop over a dictionary gives its keys alone. `.items()` gives (key, value) "
    "pairs.",
    "result unused": "This line works out a new value and throws it away. Put `name =` in front.",
    "append": "`append` adds a whole list as one item. To add its items, use `extend`.",
    "changes its list": "This loop runs over a list that grows or shrinks as it goes. Loop over "
    "a copy.",
    "falsy": "`if x` is false for 0 and for an empty list too, and an error for an array. To ask "
    "about None, write `x is None`.",
    "is": "`is` asks whether two things are the same object. To compare values, use `==`.",
    "set": "A set keeps one of each item, so it forgets how many there were.",
    "wrong end": "`.pop()` takes the newest entry, as a stack does. A queue gives the oldest.",
    "once": "`if` runs its lines once at most. `while` runs them again until its test fails.",
    "not a heap": "A list is a heap only while every entry goes in by `heappush` and out by "
    "`heappop`. This line goes round them, so entries no longer leave cheapest first.",
    "odd or even": "This line counts in whole numbers. In GF(2) only odd or even is kept: 1 + 1 "
    "= 0.",
    "negative index": "Nothing here keeps the number from being negative. Python raises no error "
    "for an index of -1: it counts from the other end.",
    "swapped views": "A row of a numpy array is a view, not a copy, so this swap writes over one "
    "row before it has been moved. Use `M[[i, j]] = M[[j, i]]`.",
    "by length": "`<` and `>` put strings and lists in dictionary order. To ask which is shorter, "
    "compare their `len`.",
    "else": "This is under `elif` or `else`, so it is skipped whenever the `if` above it is true. "
    "Here both can apply.",
    "carried over": "This changes a variable from before the loop, so the change is still there in "
    "the next round. Each round must start from the old value: give the new one another name.",
    "never updated": "The loop below reads this variable, but never gives it a new value. It must "
    "be brought up to date as the loop goes.",
}

RESULTS = {  # under the names that `patterns` gives them
    "one too many": "Each wrong result is exactly 1 too high.",
    "one too few": "Each wrong result is exactly 1 too low.",
    "opposite": "You give the opposite answer.",
    "odd or even": "Your numbers are right as to odd and even, but are not all 0 or 1. Take them "
    "`% 2`.",
    "swapped": "Your result would be right with its rows and columns exchanged.",
    "backwards": "Your result is right, but in reverse order.",
    "too much": "The first item of your result is the answer. Return it alone.",
    "too much after": "The last item of your result is the answer. Return it alone.",
    "extra first": "Your result would be right without its first item.",
    "extra last": "Your result would be right without its last item.",
}

PLACES = {"row": "row {at}", "column": "column {at}", "cell": "cell {at}", "item": "item {at}"}
PLACES |= {"state": "state {at}", "index": "index {at}", "light": "light {at}"}

_ERRORS = {
    "unhashable type": "A set, or the keys of a dictionary, cannot hold a list, a set or an array. "
    "Turn it into a tuple first.",
    "truth value of an array": "`==` on arrays gives one answer for each entry, so `if` cannot use "
    "it. Use `np.array_equal(a, b)`, `.any()` or `.all()`; for None, use `is None`.",
    "'NoneType'": "A value here is None, and None has no parts, length or arithmetic.",
    "IndexError: pop from|IndexError: index out of range$": "It takes an entry from something "
    "empty.",
    "IndexError": "An index is past the end. With n items, the last index is n - 1.",
    "RecursionError": "The function calls itself about a thousand deep, which is Python's limit.",
    "KeyError": "The dictionary has no such key. `in` tells you whether it has.",
    "UnboundLocalError|NameError": "That name has no value yet. Check its spelling, and that the "
    "line or the import that makes it has been run.",
    "values to unpack|cannot unpack": "The number of names on the left is not the number of parts "
    "in the value. Print the value to see what it holds.",
    "does not support item assignment": "A tuple or a string cannot be changed. Make a list of it.",
    "indices must be integers|only integers|interpreted as an integer": "An index or a count must "
    "be one whole number. A list of lists takes `grid[row][column]`, and `/` gives a float.",
    "not callable": "Round brackets call a function. To look something up, use square brackets; "
    "and `.shape` takes none.",
    "not subscriptable|not iterable|has no len": "That value is not a collection. Print it to see.",
    "AttributeError": "That kind of value has no such method or part. A list, a set, a deque "
    "and an array each have their own.",
    "broadcast|mismatch in its core dimension|not aligned": "The two arrays have shapes that do "
    "not fit. Print `.shape` for each.",
    "changed size during iteration|mutated during": "The loop changes the collection that it "
    "runs over.",
    "requires both operands to be instances": "galois will not add an ordinary number to a field "
    "array, and Python's `sum` starts from the number 0. `np.count_nonzero` counts the 1s.",
    "bitwise_xor|bitwise_and|bitwise_or": "`^`, `&` and `|` need whole numbers, and `np.zeros` "
    "makes floats unless you add `dtype=int`.",
    "unsupported operand|can only concatenate|not supported between": "That operator does not work "
    "on these two kinds of value. A list is not an array: `np.array(...)` makes one.",
}


def in_plain_words(outcome: Outcome) -> str:
    """What the error that ended a run means."""
    if outcome.error is None:
        return ""
    if not outcome.where:
        return say(
            "That happened as the check called your code or used its result. Does it take the "
            "arguments, and return the kind of value, that the exercise describes?"
        )
    text = traceback.format_exception_only(outcome.error)[-1].strip()
    return next((say(words) for sign, words in _ERRORS.items() if re.search(sign, text)), "")


def place_in_words(place: Place, nouns: tuple[str, ...]) -> str:
    """Such as "row 1, column 0". A noun that is not in `PLACES` stays as its author wrote it."""
    parts = []
    for key, noun in zip(place, chain(nouns, repeat("item")), strict=False):
        named = say(PLACES[noun], at=key) if noun in PLACES else f"{noun} {key}"
        parts.append(f"`{key}`" if isinstance(key, str) else named)
    return ", ".join(parts)
