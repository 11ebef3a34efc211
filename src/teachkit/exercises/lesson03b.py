"""The exercises of the heap's lesson: push and pop."""

import heapq
from collections import Counter
from random import Random
from typing import Any

from teachkit.draw import Picture
from teachkit.exercises import Exercises, Function, Mistake, Prediction, plain
from teachkit.figures.search.heaps import MOST_ENTRIES, heap_picture
from teachkit.language import say

__all__ = ["exercises"]


def push(heap: list[int], entry: int) -> None:
    """Add the entry to the heap, which is changed in place."""
    heap.append(entry)
    child = len(heap) - 1
    while child > 0 and heap[child] < heap[(child - 1) // 2]:
        parent = (child - 1) // 2
        heap[child], heap[parent] = heap[parent], heap[child]
        child = parent


def pop(heap: list[int]) -> int:
    """Take the smallest entry out of the heap, and return it."""
    smallest = heap[0]
    heap[0] = heap[-1]
    heap.pop()
    parent = 0
    while 2 * parent + 1 < len(heap):
        child = 2 * parent + 1
        if child + 1 < len(heap) and heap[child + 1] < heap[child]:
            child = child + 1
        if heap[parent] <= heap[child]:
            break
        heap[parent], heap[child] = heap[child], heap[parent]
        parent = child
    return smallest


def _heap(dice: Random) -> list[int]:
    heap = dice.sample(range(1, 60, 2), dice.randint(5, MOST_ENTRIES - 1))
    heapq.heapify(heap)
    return heap


def _run_push(case: dict[str, Any], function: Any) -> list[int]:
    """The list itself must change, whatever is returned."""
    function(case["heap"], case["entry"])
    return case["heap"]


def _run_pop(case: dict[str, Any], function: Any) -> dict[str, Any]:
    return {"returned": function(case["heap"]), "heap afterwards": case["heap"]}


def _judge_heap(mine: Any, right: list[int]) -> bool | str:
    mine = list(plain(mine))
    if lost := Counter(right) - Counter(mine):
        return say("{entry} should be in the list afterwards, and it is not.", entry=[*lost][0])
    if extra := Counter(mine) - Counter(right):
        return say("The list holds {entry} once too often afterwards.", entry=[*extra][0])
    for child in range(1, len(mine)):
        if mine[child] < mine[parent := (child - 1) // 2]:
            words = "{entry}, at index {index}, is smaller than its parent {parent}."
            return say(words, entry=mine[child], index=child, parent=mine[parent])
    has_ties = len(set(right)) < len(right)  # then either of two equal children may rise
    return (
        has_ties
        or mine == right
        or say("That is a heap, but entries have moved that had no need to.")
    )


def _judge_pop(case: dict[str, Any], result: dict[str, Any]) -> bool | str:
    right = list(case["heap"])
    if result["returned"] != (smallest := pop(right)):
        words = "The smallest entry is {smallest}, and your code returned {yours!r}."
        return say(words, smallest=smallest, yours=result["returned"])
    return _judge_heap(result["heap afterwards"], right)


def _draw(heap: Any) -> Picture:
    return heap_picture(list(heap)[:MOST_ENTRIES]).scaled(0.55)


_SMALL = [
    [5],
    [3, 5],
    [3, 5, 4],
    [3, 4, 5],
    [3, 5, 4, 9],
    [3, 6, 4, 9, 7, 8],
    [1, 3, 9, 4, 5, 10, 11, 6],
    [-9, -4, 0, -2, -1],
    [2, 2, 2],
    [1, 4, 4, 7, 5, 5, 7, 8],
    list(range(1, 80, 2)),
]
_NO_SHORT_CUTS = "heapq", "heappush", "heappop", "heapify", "sort", "sorted", "insort"

exercises = Exercises(
    Prediction(
        "parent_index",
        "The parent of index 12",
        answer=5,
        mistakes=[Mistake("from one", "That would be right if the list counted from 1.", answer=6)],
        hints=["Which index has 12 as one of its two children?"],
        reasoning="The children of index 5 are at 2 × 5 + 1 = 11 and 2 × 5 + 2 = 12.",
    ),
    Function(
        "push",
        "Push",
        worked=push,
        cases=[{"heap": heap, "entry": entry} for heap in [[], *_SMALL] for entry in (20, 2, 0)],
        more=lambda dice: {"heap": _heap(dice), "entry": dice.randrange(0, 40, 2)},
        run=_run_push,
        judge=lambda case, heap: _judge_heap(
            heap, _run_push({**case, "heap": [*case["heap"]]}, push)
        ),
        changes="allow",
        draw=lambda _, heap: _draw(heap),
        forbids=_NO_SHORT_CUTS,
        nouns=("index",),
        mistakes=[
            Mistake(
                "no swap", "The new entry joins at the end, but never rises.", like=list.append
            ),
            Mistake(
                "one swap",
                "The new entry rises one level at most. After a swap it has a new parent, so "
                "compare again, until it is in place.",
                edit={"while ": "if "},
            ),
            Mistake(
                "unchanged",
                "The list that you are given stays as it was. `heap = …` would only give its name "
                "to another list: change the list itself.",
                like=lambda heap, entry: None,
            ),
            Mistake(
                "lost in a swap",
                "Your swap writes over an entry before it has been moved. Swap both at once: "
                "`a, b = b, a`.",
                edit=[
                    {", heap[parent] = heap[parent], heap[child]": " = heap[parent]"},
                    {"heap[child], heap[parent] = heap[parent], ": "heap[parent] = "},
                ],
            ),
            Mistake(
                "parent",
                "You take `i // 2` for the parent of index i. That is wrong for a right child: the "
                "parent of index 2 is index 0.",
                edit={"(child - 1) // 2": "child // 2"},
            ),
            Mistake(
                "past the root",
                "At index 0 your code goes on, and compares the root with index -1, which is the "
                "last entry. The root has no parent.",
                edit={"child > 0 and ": ""},
            ),
        ],
        hints=[
            "Append the entry, and keep its index in a variable.",
            "While that index is above 0 and its entry is smaller than its parent's, swap the two, "
            "and move the index to the parent.",
        ],
        reasoning="Only the new entry can be smaller than its parent, and a swap moves that one "
        "fault up a level. At the root there is no parent left.",
    ),
    Prediction(
        "after_pop",
        "Pop by hand",
        answer=[4, 6, 5, 9, 7, 8],
        mistakes=[
            Mistake(
                "shifted",
                "That only drops the front, which changes every parent.",
                answer=[6, 4, 9, 7, 5, 8],
            ),
            Mistake(
                "no swap",
                "8 is in the right place to begin. Now let it sink.",
                answer=[8, 6, 4, 9, 7, 5],
            ),
            Mistake("one swap", "8 has a new child. Compare again.", answer=[4, 6, 8, 9, 7, 5]),
            Mistake(
                "left child",
                "Swap with the smaller child, not the left.",
                answer=[6, 7, 4, 9, 8, 5],
            ),
        ],
        hints=["2 leaves, and 8 takes its place at index 0. Which of its children is smaller?"],
        reasoning="8 moves to the root, swaps with the 4 at index 2, and then with the 5 at "
        "index 5.",
    ),
    Function(
        "pop",
        "Pop",
        worked=pop,
        cases=[{"heap": heap} for heap in [*_SMALL, *(_heap(Random(n)) for n in range(40))]],
        demo={"heap": _SMALL[6]},
        more=lambda dice: {"heap": _heap(dice)},
        run=_run_pop,
        judge=_judge_pop,
        changes="allow",
        draw=lambda _, result: _draw(result["heap afterwards"]),
        forbids=_NO_SHORT_CUTS,
        nouns=("index",),
        mistakes=[
            Mistake(
                "shifted",
                "Taking out index 0 moves every entry along, and gives each a new parent. Put the "
                "last entry in the root's place instead.",
                edit=[{"heap[0] = heap[-1]": "return heap.pop(0)"}, {"heap.pop()": "del heap[0]"}],
            ),
            Mistake(
                "last entry",
                "When the heap has one entry, `heap.pop()` leaves it empty, so there is no index 0 "
                "to write to.",
                edit={"heap[-1]\n    heap.pop()": "heap.pop()"},
            ),
            Mistake(
                "left child",
                "Your entry always goes left. Swap it with the smaller child.",
                edit={"child = child + 1": "pass"},
            ),
            Mistake(
                "no right child",
                "Your code looks at the right child when there is only a left one.",
                edit={"child + 1 < len(heap) and ": ""},
            ),
            Mistake(
                "one swap",
                "The entry sinks one level at most. After a swap it has new children, so compare "
                "again.",
                edit={"parent = child": "break"},
            ),
            Mistake(
                "never stops",
                "Your entry sinks to the bottom. It should stop when no child is smaller.",
                edit={"break": "pass"},
            ),
        ],
        hints=[
            "Keep `heap[0]` to return. Copy the last entry over it, and then `heap.pop()`.",
            "Loop while the sinking entry has a left child. It may have no right child.",
            "Find the smaller child. If that is no smaller than the entry, stop; otherwise swap.",
        ],
        reasoning="The smaller child becomes the parent of the other, so only the sinking entry "
        "can be out of place, and each swap takes it one level down.",
    ),
)
