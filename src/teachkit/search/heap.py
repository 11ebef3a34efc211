"""A binary heap in a plain list. `Heap` uses `heapq`, which does the same job faster."""

from heapq import heappop, heappush
from typing import Any


def heap_push(heap: list[Any], entry: Any) -> None:
    """Add an entry at the end, and let it rise while it is smaller than its parent.

    >>> heap = [3, 5, 4]
    >>> heap_push(heap, 1)
    >>> heap
    [1, 3, 4, 5]
    """
    heap.append(entry)
    child = len(heap) - 1
    while child > 0:
        parent = (child - 1) // 2
        if heap[parent] <= heap[child]:
            break
        heap[parent], heap[child] = heap[child], heap[parent]
        child = parent


def heap_pop(heap: list[Any]) -> Any:
    """Take out the smallest entry. The last entry takes its place, and sinks.

    >>> heap = [1, 3, 4, 5]
    >>> heap_pop(heap), heap
    (1, [3, 5, 4])
    """
    heap[0], heap[-1] = heap[-1], heap[0]
    smallest = heap.pop()
    parent = 0
    while 2 * parent + 1 < len(heap):
        child = 2 * parent + 1
        if child + 1 < len(heap) and heap[child + 1] < heap[child]:
            child += 1  # the smaller of the two children
        if heap[parent] <= heap[child]:
            break
        heap[parent], heap[child] = heap[child], heap[parent]
        parent = child
    return smallest


class Heap(list):
    """The (cost, state) entries of a search. The least cost + estimate leaves first."""

    def __init__(self) -> None:
        self.pushed = 0  # breaks ties, oldest first, so that states need not be comparable

    def push(self, cost: Any, state: Any, estimate: Any = 0) -> None:
        self.pushed += 1
        heappush(self, (cost + estimate, self.pushed, cost, state))

    def pop(self) -> tuple[Any, Any]:  # type: ignore[override]
        return heappop(self)[2:]


class OrderedHeap(Heap):
    """Breaks ties by taking the smallest state, as `heapq` does with (cost, state) entries."""

    def push(self, cost: Any, state: Any, estimate: Any = 0) -> None:
        self.pushed += 1
        heappush(self, (cost + estimate, state, cost, state))
