"""A binary heap in a plain list. The searches use `heapq`, which does the same job faster."""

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
