"""Escape. A state is one number, cell * 64 + mask, and its steps are kept in one flat list."""

import sys
from collections import deque

BIT = {"a": 1, "b": 2, "c": 4, "d": 8, "e": 16, "f": 32}


def fewest_steps(rows: int, columns: int, maze: str) -> int:
    steps = [-1] * (rows * columns * 64)
    start = maze.index("S") * 64
    steps[start] = 0
    queue = deque([start])
    while queue:
        state = queue.popleft()
        cell, mask = divmod(state, 64)
        if maze[cell] == "T":
            return steps[state]
        row, column = divmod(cell, columns)
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            near = r * columns + c
            if not (0 <= r < rows and 0 <= c < columns) or maze[near] == "#":
                continue
            symbol, held = maze[near], mask
            if symbol in "abcdef":
                held = mask | BIT[symbol]
            elif symbol in "ABCDEF" and mask & BIT[symbol.lower()] == 0:
                continue  # a shut door
            after = near * 64 + held
            if steps[after] < 0:
                steps[after] = steps[state] + 1
                queue.append(after)
    return -1


if __name__ == "__main__":
    words = sys.stdin.read().split()
    rows, columns = map(int, words[:2])
    print(fewest_steps(rows, columns, "".join(words[2:])))
