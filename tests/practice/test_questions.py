"""Each topic's answers and stated properties, from its `given` alone, by independent means."""

import heapq
import json
from itertools import combinations, pairwise, product
from math import inf
from pathlib import Path

import pytest

from teachkit.course.exam import Settings, deal
from teachkit.errors import InputError
from teachkit.practice import TOPICS, question


def all_pairs(edges):
    """Floyd and Warshall's distances."""
    nodes = sorted({node for edge in edges for node in edge[:2]})
    far = {(a, b): 0 if a == b else inf for a, b in product(nodes, nodes)}
    far |= {(a, b): cost for a, b, cost in edges}
    for via, a, b in product(nodes, repeat=3):
        far[a, b] = min(far[a, b], far[a, via] + far[via, b])
    return nodes, far


def check_bfs(given, answer, tables):
    edges = [(*pair, 1) for a, b in given["edges"] for pair in [(a, b), (b, a)]]
    nodes, far = all_pairs(edges)
    assert tables[1] == [[far["A", it] for it in nodes]]
    assert [far["A", it] for it in answer["order"]] == sorted(far["A", it] for it in nodes)
    assert all(far["A", it] == n for n, layer in enumerate(answer["layers"]) for it in layer)
    assert any(far["A", a] == far["A", b] for a, b, _ in edges)
    assert max(len(queue.split()) for _, queue in tables[0]) >= 3
    return len(nodes), len(edges), len(answer["layers"])


def check_masks(given, answer, tables):
    def number(keys):
        return sum(2 ** "abcdefgh".index(it) for it in set(keys))

    held = set(given["held"])
    needed = {it for n, it in enumerate("abcdefgh") if given["needed"] // 2**n % 2}
    sets = [held, held | {given["new"]}, held, {given["door"]}, held & needed, held ^ needed]
    assert answer["masks"] == list(map(number, sets)) == [int(row[-1]) for row in tables[0]]
    assert number(answer["keys"]) == given["other"]
    assert given["again"] in held and given["new"] not in held and given["door"] in held - {"a"}
    return (len(held),)


def cells_of(maze):
    return {(r, c): it for r, row in enumerate(maze) for c, it in enumerate(row) if it != "#"}


def beside(cell, cells):
    r, c = cell
    return [it for it in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)] if it in cells]


def waves(cells, start, finished):
    """Each layer of (cell, keys) states, up to the first that is finished; None if none is."""
    layers = [{(cell, frozenset()) for cell, it in cells.items() if it == start}]
    while not any(finished(cells[cell], keys) for cell, keys in layers[-1]):
        after = {
            (to, keys | {cells[to]} if cells[to].islower() else keys)
            for cell, keys in layers[-1]
            for to in beside(cell, cells)
            if cells[to] not in "ABC" or cells[to].lower() in keys
        }.difference(*layers)
        if not after:
            return None
        layers.append(after)
    return layers


def walks(cells, path):
    """Every walk that goes on from this one and visits no cell twice."""
    yield path
    for to in beside(path[-1], cells):
        if to not in path:
            yield from walks(cells, [*path, to])


def check_escape(given, answer, tables):
    cells = cells_of(given["maze"])
    layers = waves(cells, "S", lambda symbol, _: symbol == "T")
    masks = [sorted([*c, ("a" in k) + 2 * ("b" in k)] for c, k in layer) for layer in layers]
    assert answer == {"steps": len(layers) - 1, "layers": masks}
    at = {symbol: cell for cell, symbol in cells.items()}
    keys = [it for it in at if it.islower()]
    for key in keys:
        assert not waves(cells | {at[key]: "."}, "S", lambda symbol, _: symbol == "T")
    for walk in walks(cells, [at["S"]]):
        met = "".join(map(cells.get, walk))
        if met[-1] == "T":
            assert any(it.lower() not in met[:n] for n, it in enumerate(met) if it in "AB")
    return len(cells), len(keys), (answer["steps"], 2), (sum(map(len, layers)), 4)


def check_compress(given, answer, tables):
    cells = cells_of(given["maze"])
    at = {symbol: cell for cell, symbol in cells.items() if symbol in "@abc"}
    kept = []
    for source, target in combinations(sorted(at), 2):
        ways = {
            (len(walk) - 1, frozenset(map(cells.get, walk)) & set("ABC"))
            for walk in walks(cells, [at[source]])
            if walk[-1] == at[target]
        }
        kept += [
            [source, target, length, "".join(sorted(doors))]
            for length, doors in ways
            if sum(n <= length and others <= doors for n, others in ways) == 1
        ]
    assert sorted(answer["edges"]) == sorted(kept)
    assert answer["steps"] == len(waves(cells, "@", lambda _, keys: len(keys) == len(at) - 1)) - 1
    assert any(a[:2] == b[:2] and not (a[3] and b[3]) for a, b in combinations(kept, 2))
    return len(cells), len(at), len(kept)


def check_table(given, answer, rows, estimate):
    """Every cell, from the definition. Returns the distances, and the count of improvements."""
    nodes, far = all_pairs(given["edges"])
    lengths = {(a, b): cost for a, b, cost in given["edges"]}
    assert answer["path"][0] == "A" and answer["path"][-1] == given["goal"]
    assert sum(lengths[it] for it in pairwise(answer["path"])) == far["A", given["goal"]]
    settled, best, improved = [], {"A": 0}, 0
    for node, cost, *entries in rows:
        waiting = [best[it] + estimate.get(it, 0) for it in best if it not in settled]
        assert cost == far["A", node] and cost + estimate.get(node, 0) == min(waiting)
        settled.append(node)
        for other in nodes * (not estimate or node != given["goal"]):
            if cost + lengths.get((node, other), inf) < best.get(other, inf):
                improved += other in best
                best[other] = cost + lengths[node, other]
        shown = {it: f"{g}+{estimate[it]}" if estimate else g for it, g in best.items()}
        assert entries == ["–" if it in settled else shown.get(it, "∞") for it in nodes]
    assert improved
    return nodes, far, improved


def check_dijkstra(given, answer, tables):
    nodes, far, improved = check_table(given, answer, tables[0], {})
    assert answer["distance"] == {it: far["A", it] for it in nodes}
    assert len(answer["path"]) >= 4
    return len(nodes), len(given["edges"]), improved


def check_astar(given, answer, tables):
    h, settled = given["estimate"], answer["settled"]
    nodes, far, _ = check_table(given, answer, tables[0], h)
    assert h[given["goal"]] == 0 and all(h[a] <= cost + h[b] for a, b, cost in given["edges"])
    assert answer["cost"] == far["A", given["goal"]] and settled[-1] == given["goal"]
    assert set(settled) > set(answer["path"])
    assert any(far["A", it] < answer["cost"] and it not in settled for it in nodes)
    return len(nodes), len(given["edges"]), len(settled)


def check_heap(given, answer, tables):
    heap, rises, sinks, right = list(given["heap"]), [], [], False
    assert all(heap[(n - 1) // 2] < heap[n] for n in range(1, len(heap)))
    for entry, expected in zip(given["operations"], answer["heaps"], strict=True):
        if entry is None:
            last, child = heap[-1], heap[2]
            heapq.heappop(heap)
            sinks.append((heap.index(last) + 1).bit_length() - 1)
            right |= heap[0] == child
        else:
            heapq.heappush(heap, entry)
            rises.append(len(heap).bit_length() - (heap.index(entry) + 1).bit_length())
        assert heap == expected
    assert max(rises) >= 2 and right
    return len(given["heap"]), len(rises), len(sinks), sum(rises + sinks)


def check_equations(given, answer, tables):
    cells = [cell for cell, it in cells_of(given["board"]).items() if it != "_"]
    dots = [cell for cell, it in cells_of(given["rule"].split("/")).items() if it == "1"]
    A = [[int((r - i + 1, c - j + 1) in dots) for i, j in cells] for r, c in cells]
    b = [int(given["board"][r][c] != given["target"][r][c]) for r, c in cells]
    assert answer == {"matrix": A, "b": b}
    assert [row[1:] for row in tables[0]] == A and [row[-1] for row in tables[1]] == b
    assert b != [int(given["board"][r][c]) for r, c in cells]
    assert (A == transposed(A)) == (given["rule"] == "010/111/010")
    return len(A), (sum(map(sum, A)), 1)


def transposed(A):
    return [list(column) for column in zip(*A, strict=True)]


def times(A, x):
    return [sum(a * b for a, b in zip(row, x, strict=True)) % 2 for row in A]


def solutions(A, b):
    return [list(x) for x in product([0, 1], repeat=len(A[0])) if times(A, x) == list(b)]


def by_hand(rows, unknowns, stop=lambda rows: False):
    """Gauss and Jordan on lists: the reduced rows, the pivots, and the operations' names."""
    rows, pivots, done = [list(row) for row in rows], [], []
    for column in range(unknowns):
        top = len(pivots)
        if found := [n for n in range(top, len(rows)) if rows[n][column]]:
            rows[top], rows[found[0]] = rows[found[0]], rows[top]
            done += ["swap"] * (found[0] != top)
            for n, row in enumerate(rows):
                if n != top and row[column] and not stop(rows):
                    rows[n] = [a ^ b for a, b in zip(row, rows[top], strict=True)]
                    done.append("add")
            pivots.append(column)
            if stop(rows):
                break
    return rows, pivots, done


def check_reduce(given, answer, tables):
    A = given["matrix"]
    rows, pivots, done = by_hand(A, len(A[0]))
    free = [it for it in range(len(A[0])) if it not in pivots]
    assert answer == {"reduced": rows, "rank": len(pivots), "free": free}
    assert len(solutions(A, [0] * len(A))) == 2 ** len(free)
    assert "swap" in done and free[0] < pivots[-1]
    return len(A), len(A[0]), (len(done), 1)


def check_solve(given, answer, tables):
    A, b = given["matrix"], given["b"]
    assert answer["solutions"] == solutions(A, b)
    assert len(answer["solutions"]) == 2 ** (len(A[0]) - answer["rank"]) > 1
    basis = answer["null_space"]
    span = [times(transposed(basis), it) for it in product([0, 1], repeat=len(basis))]
    assert sorted(span) == solutions(A, [0] * len(A))
    _, pivots, done = by_hand(A, len(A[0]))
    assert "swap" in done and pivots != list(range(len(pivots))) and any(b)
    return len(A), len(A[0]), answer["rank"], (len(done), 1)


def proofs(A, b):
    return solutions([*transposed(A), b], [0] * len(A[0]) + [1])


def check_impossible(given, answer, tables):
    A, b = given["matrix"], given["b"]
    assert not solutions(A, b) and answer["y"] in proofs(A, b)
    assert len(A) != len(A[0]) or any(times(A, answer["y"]))
    absurd = [0] * len(A[0]) + [1]
    done = by_hand(transposed([*transposed(A), b]), len(A[0]), lambda rows: absurd in rows)[2]
    return len(A), len(A[0]), min(map(sum, proofs(A, b))), (len(done), 1)


def pressed(board, presses):
    """The rows of lights after these rows of presses."""
    cells, marks = cells_of(board), cells_of(presses)
    after = {
        cell: (int(it) + sum(int(marks.get(near, 0)) for near in [cell, *beside(cell, cells)])) % 2
        for cell, it in cells.items()
    }
    return ["".join(str(after[r, c]) for c in range(len(row))) for r, row in enumerate(board)]


def check_chase(given, answer, tables):
    board = given["board"]
    first, second = ([row[1] for row in table] for table in tables)
    dark = ["0" * len(board[0])] * len(board)
    assert second == answer["presses"] and pressed(board, second) == dark
    assert first[0] == dark[0] != answer["leftover"]
    assert pressed(board, first) == [*dark[1:], answer["leftover"]]
    return len(board), len(board[0]), ("".join(first + second).count("1"), 4)


@pytest.mark.parametrize("variants", [5, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("topic", TOPICS)
def test_variants_are_right_different_and_equally_hard(topic, level, variants):
    """A check returns measures of hardness. A pair is a measure with the spread it may have."""
    measures, givens = [], set()
    for (it,) in deal(Settings("test", (topic,), variants, level)):
        given, answer = json.loads(json.dumps([it.given(), it.answer()]))
        parts = it.parts()
        tables = [part.answer.rows for part in parts if hasattr(part.answer, "rows")]
        measures.append(globals()[f"check_{topic}"](given, answer, tables))
        givens.add(json.dumps(given))
        assert sum(part.marks for part in parts) == 10
        assert it.judge([line for _, line in it.worked()]).next is None
    assert len(givens) == variants
    for values in zip(*measures, strict=True):
        low, high = min(values), max(values)
        assert high[0] - low[0] <= low[1] if isinstance(low, tuple) else low == high


@pytest.mark.parametrize("arguments", [("dikstra",), (None,), ("bfs", 0, 4), ("bfs", 0, "2")])
def test_an_unknown_topic_or_level_is_refused(arguments):
    with pytest.raises(InputError):
        question(*arguments)


@pytest.mark.parametrize("kind", TOPICS.values(), ids=TOPICS)
def test_its_lesson_links_to_a_topic_and_the_manual_has_its_minutes(kind):
    root = Path(__file__).parents[2]
    (lesson,) = root.glob(f"notebooks/0{kind.lesson}_*.ipynb")
    ending = "".join(json.loads(lesson.read_bytes())["cells"][-1]["source"]).replace("\\", "")
    assert f"[{kind.title}](practice.ipynb)" in ending
    row = f"| `{kind.topic}` | {kind.lesson} | {', '.join(map(str, kind.times))} |"
    assert row in (root / "docs/practice.md").read_text(encoding="utf-8")
