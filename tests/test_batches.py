"""Batches written in each layout come back whole, or are refused where they have two readings."""

import random
from itertools import product

import pytest

from teachkit._text import split_cases
from teachkit.errors import InputError
from teachkit.lights._reader import board_form
from teachkit.maze._reader import maze_form

HEADS = {  # what stands above case n, which has r rows and c columns
    "blank": lambda n, r, c: [""] * (n > 1),
    "numbered": lambda n, r, c: [f"Case {n}:"],
    "hashed": lambda n, r, c: ["", f"PUZZLE #{n}"],
    "named": lambda n, r, c: [["simple", "all_off", "harder", "difficult"][n - 1]],
    "size": lambda n, r, c: [f"{r} {c}"],
    "size and limit": lambda n, r, c: ["", f"{r} {c} {17 * n}"],
    "name and size": lambda n, r, c: [f"Case {n}:", f"{r} {c}"],
    "side": lambda n, r, c: [f"{r}"],
    "nothing": lambda n, r, c: [],
}


def grids(dice, kind, layout):
    shapes = [(dice.randint(1, 4), dice.randint(1, 4)) for _ in range(dice.randint(1, 4))]
    if layout == "side":
        shapes = [(rows, rows) for rows, _ in shapes]
    for rows, columns in shapes[:1] * len(shapes) if layout == "nothing" else shapes:
        cells = dice.choices("..#aAT" if kind == "maze" else "001"[: dice.randint(2, 3)], k=16)
        if kind == "maze":
            cells[dice.randrange(rows * columns)] = "S"
        yield [tuple(cells[row * columns : (row + 1) * columns]) for row in range(rows)]


@pytest.mark.parametrize("kind, layout", list(product(["board", "maze"], HEADS)))
def test_a_batch_is_read_back(kind, layout):
    dice, form = random.Random(kind + layout), maze_form() if kind == "maze" else board_form()
    for _ in range(250):
        batch, gap = list(grids(dice, kind, layout)), dice.choice(["", "", " ", ","])
        counted = layout == "nothing" or dice.random() < 0.5
        lines = [str(len(batch))] * counted
        for number, grid in enumerate(batch, 1):
            lines += HEADS[layout](number, len(grid), len(grid[0])) + list(map(gap.join, grid))
        if "size" in layout or layout == "side" or kind == "maze":
            lines += dice.choice([[], ["0"], ["0 0"], ["", "end"]])
        text = dice.choice(["\n", "\r\n"]).join(lines)
        try:
            cases = split_cases(text, form)
        except InputError as error:
            # Only a column of digits can pass for counts and sizes, or `0 0` for the end.
            doubtful = len(batch[0][0]) == 1 or lines[-2:] == ["", "0 0"]
            assert kind == "board" and doubtful and "may be" in str(error), (text, error)
            assert str(error).startswith("case ")
            continue
        if layout == "nothing" and "side" in cases[0].note:  # n rows of n, under the number n
            assert cases[0].grid == [row for (row,) in batch]
            continue
        assert [case.grid for case in cases] == batch, text
        assert all("third" in case.note for case in cases) == (layout == "size and limit")
