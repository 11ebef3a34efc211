"""The two searches, against Floyd and Warshall's table of all distances."""

import random
import subprocess
import sys
import tracemalloc
from itertools import islice, pairwise, product
from math import inf

import pytest

from teachkit.errors import InputError, TooLarge
from teachkit.search import _budget, breadth_first, cheapest_first, dijkstra, dijkstra_on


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
    settled = {event.node: event.cost for event in dijkstra_on(graph, 0) if event.kind == "pop"}
    assert settled == {b: table[0, b] for b in nodes if table[0, b] < inf}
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
    with pytest.raises(InputError):
        list(dijkstra(0, lambda n: [(1 - n, -1)]))


def test_a_star_reopens_a_state_when_its_estimate_is_not_consistent():
    graph = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"G": 3}, "G": {}}
    found = cheapest_first(
        "S", lambda at: graph[at].items(), "G".__eq__, lambda at: 4 * (at == "A")
    )
    assert (found.path, found.cost) == (["S", "A", "B", "G"], 5)


def test_there_is_one_layer_for_each_cost():
    graph = {0: [("far", 10**12), ("a", 0.5), ("b", 0.5)]}
    assert cheapest_first(0, lambda at: graph.get(at, [])).layers == [[0], ["a", "b"], ["far"]]


def test_a_pair_as_a_cost_is_refused_but_the_callers_own_errors_stay_theirs():
    with pytest.raises(InputError, match=r"\(1, 0\).*one number"):
        cheapest_first(0, lambda n: [(n + 1, (1, 0))])
    with pytest.raises(TypeError):
        cheapest_first(0, lambda n: [(n + 1, 1)] * ((1, 0) >= n))


def test_events_come_one_at_a_time_from_an_endless_graph_and_a_fault_waits_its_turn():
    def edges(n):
        return [(n + 1, 2), (n + 2, 5), (n + 3, 5 + n % 3)]

    graph = {n: dict(edges(n)) for n in range(900)}
    assert list(islice(dijkstra(0, edges), 1000)) == dijkstra_on(graph, 0)[:1000]
    assert list(dijkstra(0, lambda n: graph.get(n, {}).items())) == dijkstra_on(graph, 0)
    events = dijkstra(0, lambda n: graph[n].items())
    assert any(event.kind == "pop" and event.node == 900 for event in events)
    with pytest.raises(KeyError):
        next(events)


SHARED = tuple(range(1000, 9000))
LARGE_STATES = {
    "flat": lambda state: [(state[0] + 1, *SHARED)],
    "nested": lambda state: [(state[0] + 1, (frozenset(range(state[0], state[0] + 900)),))],
    "doubling": lambda state: [state + state],
    "growing": lambda state: [(*state, 0), (*state, 1)] if len(state) > 900 else [(*state, 0)],
}


@pytest.mark.parametrize("moves", LARGE_STATES.values(), ids=LARGE_STATES)
def test_large_states_stop_a_search_by_their_memory(moves, monkeypatch):
    monkeypatch.setattr(_budget, "BYTES_A_STATE", 20)  # 20 MB in all
    tracemalloc.start()
    try:
        with pytest.raises(TooLarge, match="GB"):
            breadth_first((0,), moves, budget=10_000)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 15e6 < peak < (70e6 if moves is LARGE_STATES["doubling"] else 30e6)


def test_what_states_share_is_not_counted_for_each(monkeypatch):
    monkeypatch.setattr(_budget, "BYTES_A_STATE", 2)
    found = breadth_first((0, SHARED), lambda state: [(min(state[0] + 1, 999), SHARED)])
    assert len(found.distance) == 1000


def test_the_solvers_import_numpy_alone():
    code = """
import pkgutil, sys, numpy
before = set(sys.modules)
for name in "search", "maze", "lights":
    package = __import__(f"teachkit.{name}", fromlist=["_"])
    for module in pkgutil.walk_packages(package.__path__, f"teachkit.{name}."):
        __import__(module.name)
names = sys.modules.keys() - before
new = {".".join(name.split(".")[: 1 + name.startswith("teachkit")]) for name in names}
print(*sorted(new - sys.stdlib_module_names - {"numpy", "teachkit"}))
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    ours = "_text errors language lights maze search".split()
    assert printed.split() == [f"teachkit.{it}" for it in ours]
