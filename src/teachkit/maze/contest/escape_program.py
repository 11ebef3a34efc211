"""Reads "rows columns" and then a maze. Prints the fewest steps from S to a T, or -1."""

import sys
from collections import deque


def fewest_steps(grid: list[str]) -> int:
    height, width = len(grid), len(grid[0])
    row, column = divmod("".join(grid).index("S"), width)
    distance = {(row, column, 0): 0}
    queue = deque([(row, column, 0)])
    while queue:
        row, column, mask = queue.popleft()
        if grid[row][column] == "T":
            return distance[row, column, mask]
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if not (0 <= r < height and 0 <= c < width) or grid[r][c] == "#":
                continue
            symbol, held = grid[r][c], mask
            if symbol.islower():
                held = mask | 1 << (ord(symbol) - ord("a"))
            elif symbol not in ".ST" and mask & 1 << (ord(symbol) - ord("A")) == 0:
                continue  # a shut door
            if (r, c, held) not in distance:
                distance[r, c, held] = distance[row, column, mask] + 1
                queue.append((r, c, held))
    return -1


if __name__ == "__main__":
    words = sys.stdin.read().split()
    print(fewest_steps(words[2:] if words[0].isdigit() else words))
