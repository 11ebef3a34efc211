import heapq
import random

from teachkit.search import heap_pop, heap_push


def test_pops_what_heapq_pops_and_keeps_the_heap_rule():
    dice = random.Random(0)
    ours, theirs = [], []
    for _ in range(2000):
        if ours and dice.random() < 0.48:
            assert heap_pop(ours) == heapq.heappop(theirs)
        else:
            entry = dice.randrange(20)
            heap_push(ours, entry)
            heapq.heappush(theirs, entry)
        assert all(ours[(at - 1) // 2] <= ours[at] for at in range(1, len(ours)))
