"""Fewest presses, done wrong: it eliminates with fractions, in which 1 + 1 is not 0."""

import sys


def fewest_presses(columns: int, board: str) -> int:
    n = len(board)
    cells = [divmod(light, columns) for light in range(n)]
    system = [
        [float(abs(row - r) + abs(column - c) <= 1) for r, c in cells] + [float(light)]
        for (row, column), light in zip(cells, board, strict=True)
    ]
    top = 0
    for button in range(n):
        found = [at for at in range(top, n) if abs(system[at][button]) > 1e-9]
        if found:
            pivot = system.pop(found[0])
            pivot = [it / pivot[button] for it in pivot]
            system = [[a - it[button] * b for a, b in zip(it, pivot, strict=True)] for it in system]
            system.insert(top, pivot)
            top += 1
    if any(abs(row[n]) > 1e-9 for row in system[top:]):
        return -1
    return sum(round(row[n]) % 2 for row in system[:top])


if __name__ == "__main__":
    words = sys.stdin.read().split()
    print(fewest_presses(int(words[1]), "".join(words[2:])))
