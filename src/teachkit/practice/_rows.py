"""Row reduction over GF(2) by hand, which three topics share. Rows and columns count from 0."""

import re
from collections.abc import Callable, Generator, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.lights.boards import matrix_picture
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.shapes import label, line
from teachkit.language import say
from teachkit.lights import Elimination, reduce_rows
from teachkit.lights.chasing import digits
from teachkit.maze._carving import Dice
from teachkit.practice._reading import BITS, NUMBER, bits, exactly, first_difference
from teachkit.practice.paper import Matrices, Matrix, Part
from teachkit.practice.protocol import Step, Wrong

Rows = tuple[tuple[int, ...], ...]

_EDGE = 22


class Operation(NamedTuple):
    sign: str  # "+" adds `source` to `row`, and "↔" swaps them
    row: int
    source: int

    def __str__(self) -> str:
        return f"{self.row} {self.sign} {self.source}"

    def apply(self, matrix: np.ndarray) -> None:
        if self.sign == "+":
            matrix[self.row] ^= matrix[self.source]
        else:
            matrix[[self.row, self.source]] = matrix[[self.source, self.row]]


def random_rows(dice: Dice, shape: tuple[int, int], free: int, terms: int = 2) -> Rows | None:
    """`free` random rows, and others that are each the sum of `terms` of those, shuffled.

    None if a row or a column is zero, or two rows are the same.
    """
    rows = [1 + dice.below(2 ** shape[1] - 1) for _ in range(free)]
    while len(rows) < shape[0]:
        rows.append(int(np.bitwise_xor.reduce(dice.shuffled(rows[:free])[:terms])))
    if len({0, *rows}) <= shape[0] or np.bitwise_or.reduce(rows) != 2 ** shape[1] - 1:
        return None
    return tuple(tuple(row >> at & 1 for at in range(shape[1])) for row in dice.shuffled(rows))


def eliminated(matrix: Any, unknowns: int) -> Elimination:
    """As `eliminate`, for any number of columns beside A's."""
    start, reduced = np.array(matrix), np.array(matrix)
    return Elimination(start, tuple(reduce_rows(reduced, unknowns)), reduced, unknowns)


def operations(steps: Iterable[Any]) -> list[Operation]:
    """The steps of an elimination that change the matrix."""
    signs = {"add": "+", "swap": "↔"}
    return [Operation(signs[it.kind], it.row, it.source) for it in steps if it.kind in signs]


def holds_the_traps(done: Elimination, work: range) -> bool:
    """It takes about this many operations, has a swap, and has a pivot after a free column."""
    signs = [it.sign for it in operations(done.steps)]
    return len(signs) in work and "↔" in signs and min(done.free, default=9) < done.pivots[-1]


def rows_picture(matrix: np.ndarray, *bars: int) -> Picture:
    """With its rows numbered, and its columns up to the first bar."""
    height, width = matrix.shape
    size = min(34, 330 / width)
    parts = [matrix_picture(matrix, size).at(_EDGE, _EDGE)]
    parts += [label(it, (8, _EDGE + (it + 0.5) * size), 14) for it in range(height)]
    parts += [label(it, (_EDGE + (it + 0.5) * size, 9), 14) for it in range(min([width, *bars]))]
    for x in (_EDGE + bar * size for bar in bars):
        parts.append(line([(x, _EDGE), (x, _EDGE + height * size)], colours.DARK, thickness=3))
    return overlay(parts)


def read_operation(typed: str, height: int) -> Operation:
    """
    >>> [str(read_operation(it, 3)) for it in ("2+0", "R2 = R0 + R2", "add 0 to 2", "swap 0 1")]
    ['2 + 0', '2 + 0', '2 + 0', '0 ↔ 1']
    """
    plain = re.sub(r"rows?|r|and|\s|,", "", typed.lower())
    if found := re.fullmatch(r"(\d)(?:↔|<-?>|swap|s)(\d)|s(?:wap)?(\d)(\d)", plain, re.ASCII):
        operation = Operation("↔", *map(int, filter(None, found.groups())))
    elif found := re.fullmatch(r"add(\d)to(\d)", plain, re.ASCII):
        operation = Operation("+", int(found[2]), int(found[1]))
    elif found := re.fullmatch(r"(\d)(?:[+^]=?|[=←]\1\+|[=←](?=\d\+\1$))(\d)(\+\1)?", plain):
        if found[3] and not re.match(r"\d[=←]\d\+\d$", plain):
            raise InputError(say("Do one row operation at a time."))
        operation = Operation("+", int(found[1]), int(found[2]))
    else:
        raise InputError(say("Write 2 + 0 to add row 0 to row 2, or 0 ↔ 1 to swap two rows."))
    if max(operation.row, operation.source) >= height:
        raise InputError(say("The rows are numbered from 0 to {last}.", last=height - 1))
    if operation.row == operation.source and operation.sign == "+":
        raise Wrong(say("A row added to itself becomes zero, and its equation is lost."))
    return operation


def next_operation(matrix: np.ndarray, unknowns: int) -> tuple[Operation, str] | None:
    """What the textbook's elimination would do now, and why. None if the matrix is reduced."""
    for step in reduce_rows(matrix.copy(), unknowns):
        for operation in operations([step]):
            words = "Row {source} has the pivot of column {column}. Adding it clears row {row}'s 1."
            if step.kind == "swap":
                words = (
                    "Column {column} needs a pivot in row {row}, and row {source} has a 1 there."
                )
            return operation, say(words, **step._asdict())
    return None


def operation_step(matrix: np.ndarray, unknowns: int, picture: Callable[[], Picture]) -> Step:
    """Any row operation is valid, whether or not it helps."""
    best = next_operation(matrix, unknowns)
    assert best
    return Step(
        say("operation"),
        say("Give a row operation: 2 + 0 adds row 0 to row 2, and 0 ↔ 1 swaps two rows."),
        str(best[0]),
        best[1],
        lambda typed: read_operation(typed, len(matrix)),
        [*NUMBER[: len(matrix)], "+", "↔"],
        picture,
    )


def carry_out(
    operation: Operation, matrix: np.ndarray, width: int, picture: Callable[[], Picture]
) -> Generator[Step, Any, None]:
    """The student works out the first `width` entries of a sum. Changes `matrix`."""
    row, source = matrix[operation.row, :width], matrix[operation.source, :width]

    def take(typed: str) -> None:
        if (at := first_difference(bits(typed, width), row ^ source)) is not None:
            words = "Column {at} is {one} + {other}, which is {sum} over GF(2)."
            raise Wrong(say(words, at=at, one=row[at], other=source[at], sum=row[at] ^ source[at]))

    if operation.sign == "+":
        ask = "Add row {source} to row {row}. Write the new row {row}. Digits needed: {width}."
        why = "Add column by column, with 1 + 1 = 0 and no carry: {row} + {source}."
        yield Step(
            say("row {row}", row=operation.row),
            say(ask, row=operation.row, source=operation.source, width=width),
            digits(row ^ source),
            say(why, row=digits(row), source=digits(source)),
            take,
            BITS,
            picture,
        )
    operation.apply(matrix)


def reducing(
    matrix: np.ndarray, unknowns: int, picture: Callable[[], Picture]
) -> Generator[Step, Any, None]:
    """Row operations of the student's choice, until `matrix` is in reduced row echelon form."""
    while next_operation(matrix, unknowns):
        operation = yield operation_step(matrix, unknowns, picture)
        yield from carry_out(operation, matrix, matrix.shape[1], picture)


def rank_step(rank: int, picture: Callable[[], Picture]) -> Step:
    why = say("The rank is the number of pivots: one leads each row of $A$ that is not zero.")
    ask = say("The matrix is reduced. What is the rank of $A$?")
    return Step(say("rank"), ask, str(rank), why, exactly(rank, lambda _: why), NUMBER, picture)


def chain(done: Elimination, grids: int) -> Matrices:
    """The matrix after the operations on each column."""
    matrix, each = done.start.copy(), []
    bar = done.unknowns if matrix.shape[1] > done.unknowns else 0
    for _, steps in groupby(done.steps, lambda step: step.column):
        if made := operations(steps):
            for operation in made:
                operation.apply(matrix)
            each.append(Matrix("", matrix.tolist(), bar, list(map(_in_maths, made))))
    return Matrices(each, grids)


def _in_maths(operation: Operation) -> str:
    row, source = f"r_{operation.row}", f"r_{operation.source}"
    return f"{row} ← {row} + {source}" if operation.sign == "+" else f"{row} ↔ {source}"


def reduction_part(task: str, marks: int, done: Elimination) -> Part:
    scheme = say(
        "Any row operations are right, and all end in the same matrix. Take off 1 for each slip, "
        "and 1 if a pivot has a 1 left above it. Mark the later parts from the student's matrix."
    )
    return Part(task, marks, scheme, chain(done, 6 if len(done.start) < 5 else 8))


def column_of(name: str, entries: Sequence[int]) -> Matrix:
    return Matrix(name, [[it] for it in entries])
