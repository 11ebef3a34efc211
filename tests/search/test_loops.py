"""The two searches, against Floyd and Warshall's table of all distances."""

import random
from itertools import pairwise, product
from math import inf

import pytest

from teachkit.errors import InputError, TooLarge
from teachkit.search import breadth_first, cheapest_first


@pytest.mark.parametrize("seed", range(60))
def test_paths_are_real_and_cheapest(seed):
    dice, nodes = random.Random(seed), range(8)
    longest = 9 if seed % 2 else 1
    graph = {
        a: {b: dice.randint(1 - seed % 2, longest) for b in nodes if dice.random() < 0.25}
        for a in nodes
    }
    table = {(a, b): 0 if a == b else graph[a].get(b, inf) for a, b in product(nodes, nodes)}
    for via, a, b in product(nodes, repeat=3):
        table[a, b] = min(table[a, b], table[a, via] + table[via, b])
    low = {a: dice.random() * min(table[a, 7], 99) for a in nodes}  # never too high, but uneven

    def edges(node):
        return graph[node].items()

    searches = [cheapest_first(0, edges, (7).__eq__, guess) for guess in (None, low.get)]
    if longest == 1:
        searches.append(breadth_first(0, graph.get, (7).__eq__))
    for found in searches:
        if table[0, 7] == inf:
            assert (found.path, found.cost) == ([], None)
            assert found.distance == {b: table[0, b] for b in nodes if table[0, b] < inf}
        else:
            assert found.cost == table[0, 7] == sum(graph[a][b] for a, b in pairwise(found.path))
            assert (found.path[0], found.path[-1]) == (0, 7)


def test_states_need_no_order_and_none_is_a_state():
    graph = {None: [("a", 1), ((1,), 1)], "a": [(3, 1)], (1,): [], 3: []}
    assert cheapest_first(None, graph.get, lambda state: state == 3).path == [None, "a", 3]
    found = breadth_first(1, lambda n: [None], lambda state: state is None)
    assert (found.path, found.cost) == ([1, None], 1)


def test_an_endless_space_and_a_negative_cost_are_refused():
    with pytest.raises(TooLarge):
        breadth_first(0, lambda n: [n + 1], budget=100)
    with pytest.raises(InputError):
        cheapest_first(0, lambda n: [(n + 1, -1)])
