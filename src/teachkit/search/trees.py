"""The lightest tree that joins some places: a bound for A*, when all of them must be visited."""

from collections.abc import Callable, Mapping
from math import inf

from teachkit.search.found import State


def lightest_tree(gaps: dict[State, float], links: Callable[[State], Mapping[State, float]]) -> int:
    """Prim's algorithm: keep joining the place that is nearest to what is joined already.

    `gaps` says how far each place is from the root, and is used up. `links(place)` says how far
    each is from that place. A place that is infinitely far is left out.
    """
    total = 0
    while gaps:
        nearest = min(gaps, key=gaps.__getitem__)
        if gaps[nearest] == inf:
            break
        total += int(gaps.pop(nearest))
        lengths = links(nearest)
        for place, gap in gaps.items():
            if lengths[place] < gap:
                gaps[place] = lengths[place]
    return total
