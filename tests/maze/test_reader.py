import json

import numpy as np
import pytest

from teachkit.errors import InputError, TooLarge
from teachkit.maze._reader import MAX_CELLS, read_maze


@pytest.mark.parametrize(
    "source",
    [
        "2 3\nS.a\n#AT",
        "2 3\r\nS . a\r\n# A T\r\n",
        "2,3,\nS,.,a\n#,A,T",
        "2x3\nS.a/#AT",
        "2 3/S.a/#AT",
        ["2 3\n", "S.a\n", "#AT\n"],
        "S  .  a\n#  A  T",
        np.array([list("S.a"), list("#AT")]),
        str(np.array([list("S.a"), list("#AT")])),
        repr(np.array(["S.a", "#AT"])),
    ],
)
def test_headers_and_arrays(source):
    assert read_maze(source) == ("S.a", "#AT")


@pytest.mark.parametrize("text", ["###/#ST", "@", "@SS", "@Tt", "@@@@", "STT", "S.a", ".../S.T"])
def test_mazes_that_only_look_odd(text):
    assert read_maze(text) == tuple(text.split("/"))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("3 1\nS.T", "header says 3 x 1 .*is 1 x 3"),
        ("2 3\nS.T", "header says 2 x 3 .*is 1 x 3"),
        ("2 3", "empty"),
        ("..T", "no start"),
        ("s.t", "no start.*capital"),
        ("S.T/..S", "row 1, column 2 .*second start.*row 0, column 0"),
        ("S.A", "no target"),
        ("@@@/@.@", "row 1, column 2 .*at most 4"),
        ("S.T/.?.", r"row 1, column 1 .*unknown character '\?'"),
        ("S0T", "row 0, column 1 .*'0'"),
        ("S.Т", "row 0, column 2 .*Cyrillic.*Latin letter 'T'"),
        ("@а", "row 0, column 1 .*Latin letter 'a'"),
        (json.dumps(["@а"]), "row 0, column 1 .*Latin letter 'a'"),
        ("Ы.Т", "row 0, column 0 .*Cyrillic keyboard"),
        ("№S.T", "row 0, column 0 .*Cyrillic keyboard"),
        ("аВс/S.T", "row 0, column 0 .*Cyrillic"),
        ("@é", "unknown character 'é'"),
        ([["S", "ab", "T"]], "row 0, column 1 .*'ab' is not one cell"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(InputError, match=message):
        read_maze(source)


def test_the_limit_is_exact():
    row = "@" + "." * (MAX_CELLS - 1)
    assert read_maze(row) == (row,)
    with pytest.raises(TooLarge, match="1,000,000"):
        read_maze(row + ".")


@pytest.mark.parametrize("write", [list, "\n".join, json.dumps, lambda rows: map(list, rows)])
def test_a_large_maze_is_refused_in_any_form(write):
    with pytest.raises(TooLarge):
        read_maze(write(["." * 1000] * 1001))
