"""The homework's functions as a student could write them, with no solver of ours."""

from collections import deque
from itertools import permutations, product
from math import inf


def reachable(grid):
    (start,) = [(r, row.index("S"), frozenset()) for r, row in enumerate(grid) if "S" in row]
    steps, queue = {start: 0}, deque([start])
    while queue:
        r, c, keys = here = queue.popleft()
        for r2, c2 in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= r2 < len(grid) and 0 <= c2 < len(grid[0]):
                cell = grid[r2][c2]
                state = r2, c2, keys | {cell} if cell in "abc" else keys
                shut = cell == "#" or cell in "ABC" and cell.lower() not in keys
                if not shut and state not in steps:
                    steps[state] = steps[here] + 1
                    queue.append(state)
    return steps


def farthest(grid):
    return max(reachable(grid).values())


def masks_at_target(grid):
    return sum(grid[r][c] == "T" for r, c, _ in reachable(grid))


def by_way_of(graph, start, stop, goal):
    cost = {(a, b): graph[a].get(b, inf) if a != b else 0 for a in graph for b in graph}
    for middle, a, b in product(graph, repeat=3):
        cost[a, b] = min(cost[a, b], cost[a, middle] + cost[middle, b])
    total = cost[start, stop] + cost[stop, goal]
    return None if total == inf else total


def heap_fault(items):
    for at, item in enumerate(items):
        if at and item < items[(at - 1) // 2]:
            return at


def walk(start, cells):
    legs = (zip((start, *order), order, strict=False) for order in permutations(cells))
    return min(sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in each) for each in legs)


def share_keys(starts, keys):
    totals = []
    for owners in product(starts, repeat=len(keys)):
        shares = {it: [key for n, key in enumerate(keys) if owners[n] == it] for it in starts}
        totals.append(sum(walk(start, share) for start, share in shares.items()))
    return min(totals)


def after_presses(board, presses):
    cells = list(product(range(len(board)), range(len(board[0]))))
    board = [list(row) for row in board]
    for (r, c), (r2, c2) in product(cells, cells):
        board[r2][c2] ^= presses[r][c] and abs(r - r2) + abs(c - c2) <= 1
    return board


def free_columns(matrix):
    span, free = {(0,) * len(matrix)}, []
    for number, column in enumerate(zip(*matrix, strict=True)):
        if column in span:
            free.append(number)
        span |= {tuple(a ^ b for a, b in zip(it, column, strict=True)) for it in span}
    return free


def dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def proof(A, b):
    for y in product([1, 0], repeat=len(b)):
        if dot(y, b) % 2 and not any(dot(y, column) % 2 for column in zip(*A, strict=True)):
            return list(y)


def leftover(board, first_row):
    for r in range(len(board)):
        row = board[r - 1] if r else first_row
        board = after_presses(board, [row if n == r else [0] * len(row) for n in range(len(board))])
    return board[-1]


def count_solutions(A, b, states):
    every = product(range(states), repeat=len(A[0]))
    return sum([dot(row, x) % states for row in A] == b for x in every)


def tour_cost(start, buttons):
    return walk(start, buttons) + len(buttons)


def fewest_jumps(stones):
    layer = {(0, 1)}
    for jumps in range(2 * len(stones)):
        if any(at == len(stones) - 1 for at, _ in layer):
            return jumps
        layer = {(at + way * stones[at], way) for at, last in layer for way in {1, -last}}
        layer = {state for state in layer if 0 <= state[0] < len(stones)}


def fewest_turns(size, turns, target):
    reached = {0}
    for moves in range(size):
        if target in reached:
            return moves
        reached = {(at + turn) % size for at in reached for turn in turns}


def too_high(graph, bounds, goal):
    costs = {node: by_way_of(graph, node, goal, goal) for node in sorted(graph)}
    return [node for node, cost in costs.items() if cost is not None and bounds[node] > cost]
