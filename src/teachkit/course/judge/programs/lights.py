"""Fewest presses. A row of [A | b] is one integer, in which bit n is b, so ^ adds two rows."""

import sys


def ones(bits: int) -> int:
    return bin(bits).count("1")


def fewest_presses(rows: int, columns: int, board: str) -> int:
    n = rows * columns
    system = [int(light) << n for light in board]
    for light in range(n):
        row, column = divmod(light, columns)
        for down, right in (0, 0), (-1, 0), (1, 0), (0, -1), (0, 1):
            if 0 <= row + down < rows and 0 <= column + right < columns:
                system[light] |= 1 << (light + down * columns + right)

    pivots: list[int] = []  # the column of each finished row's pivot
    for button in range(n):
        top = len(pivots)
        found = [at for at in range(top, n) if system[at] >> button & 1]
        if found:
            system[top], system[found[0]] = system[found[0]], system[top]
            for at in range(n):
                if at != top and system[at] >> button & 1:
                    system[at] ^= system[top]
            pivots.append(button)
    if any(system[len(pivots) :]):
        return -1  # some row says 0 = 1

    def presses(column: int) -> int:
        """The pivot buttons whose rows have a 1 in this column."""
        return sum(1 << button for at, button in enumerate(pivots) if system[at] >> column & 1)

    first = presses(n)
    solutions = [first]
    for free in set(range(n)) - set(pivots):
        quiet = presses(free) | 1 << free
        solutions += [solution ^ quiet for solution in solutions]
    return min(map(ones, solutions))


if __name__ == "__main__":
    words = sys.stdin.read().split()
    rows, columns = map(int, words[:2])
    print(fewest_presses(rows, columns, "".join(words[2:])))
