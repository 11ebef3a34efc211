"""Reads "rows columns" and then a maze. Prints the fewest steps that collect every key, or -1."""

import heapq
import sys
from collections import deque

Cell = tuple[int, int]


def bit(letter: str) -> int:
    return 1 << (ord(letter.lower()) - ord("a"))


def edges_from(cells: dict[Cell, str], source: Cell) -> list[tuple[Cell, int, int]]:
    """A (key's cell, length, doors) for each way that no earlier way beats."""
    edges = []
    earlier = {source: [0]}  # the doors of each walk that has come to a cell
    queue = deque([(source, 0, 0)])
    while queue:
        (row, column), length, doors = queue.popleft()
        if cells[row, column].islower():
            edges.append(((row, column), length, doors))
        for cell in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if cell in cells:
                more = doors | bit(cells[cell]) if cells[cell].isupper() else doors
                if not any(more & needed == needed for needed in earlier.get(cell, [])):
                    earlier.setdefault(cell, []).append(more)
                    queue.append((cell, length + 1, more))
    return edges


def fewest_steps(grid: list[str]) -> int:
    cells = {(r, c): it for r, line in enumerate(grid) for c, it in enumerate(line) if it != "#"}
    starts = tuple(cell for cell in cells if cells[cell] == "@")
    keys = [cell for cell in cells if cells[cell].islower()]
    graph = {node: edges_from(cells, node) for node in [*starts, *keys]}
    all_keys = sum({bit(cells[cell]) for cell in keys})
    settled = set()
    heap = [(0, starts, 0)]
    while heap:
        cost, positions, mask = heapq.heappop(heap)
        if mask == all_keys:
            return cost
        if (positions, mask) in settled:
            continue
        settled.add((positions, mask))
        for robot, node in enumerate(positions):
            for cell, length, doors in graph[node]:
                if mask & bit(cells[cell]) == 0 and mask & doors == doors:
                    moved = positions[:robot] + (cell,) + positions[robot + 1 :]
                    heapq.heappush(heap, (cost + length, moved, mask | bit(cells[cell])))
    return -1


if __name__ == "__main__":
    words = sys.stdin.read().split()
    print(fewest_steps(words[2:] if words[0].isdigit() else words))
