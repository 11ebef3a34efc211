"""Every text form gives what the clean text gives, in both readers; doubtful ones are refused."""

import json
import random

import pytest

from teachkit._text import MAX_CHARACTERS
from teachkit.errors import InputError, TooLarge
from teachkit.lights._reader import read_board
from teachkit.maze._reader import read_maze


def lines(rows, separator="", before="", after=""):
    return "\n".join(before + separator.join(row) + after for row in rows)


def cells(rows):
    return [list(row) for row in rows]


FORMS = {
    "crlf": lambda rows: "\r\n".join(rows) + "\r\n",
    "cr": lambda rows: "\r".join(rows),
    "bom": lambda rows: "\ufeff" + lines(rows),
    "bytes with a bom": lambda rows: lines(rows).encode("utf-8-sig"),
    "blank lines": lambda rows: "\n \n" + "\n\n".join(rows) + "\n\n",
    "indented": lambda rows: lines(rows, before="    "),
    "indented by tabs": lambda rows: lines(rows, before="\t"),
    "indented but for the first": lambda rows: lines(rows, before="    ").lstrip(),
    "trailing spaces": lambda rows: lines(rows, after="  "),
    "fence": lambda rows: f"```\n{lines(rows)}\n```\n",
    "fence with a language": lambda rows: f"```text\r\n{lines(rows)}\r\n```\r\n",
    "fence against the rows": lambda rows: f"```{lines(rows)}```",
    "excel's separator line": lambda rows: "sep=;\r\n" + lines(rows, ";"),
    "tilde fence": lambda rows: f"~~~\n{lines(rows)}\n~~~",
    "fenced json": lambda rows: f"```json\n{json.dumps(rows)}\n```",
    "inline code": lambda rows: f"`{'/'.join(rows)}`",
    "slashes": "/".join,
    "spaced slashes": " / ".join,
    "trailing slash": lambda rows: "/".join(rows) + "/\n",
    "slashes at line ends": lambda rows: lines(rows, after="/"),
    "slashes and spaces": lambda rows: " / ".join(" ".join(row) for row in rows),
    "typed backslash-n": "\\n".join,
    "repr of the text": lambda rows: repr("\r\n".join(rows)),
    "triple quotes": lambda rows: f'grid = """\n{lines(rows)}\n"""',
    "spaces": lambda rows: lines(rows, " "),
    "no-break spaces": lambda rows: lines(rows, "\u00a0"),
    "tabs": lambda rows: lines(rows, "\t"),
    "commas": lambda rows: lines(rows, ","),
    "commas and spaces": lambda rows: lines(rows, ", "),
    "semicolons": lambda rows: lines(rows, ";"),
    "trailing commas": lambda rows: lines(rows, ",", after=","),
    "empty spreadsheet rows": lambda rows: lines(rows, ";") + "\n;;\n;;\n",
    "quoted cells": lambda rows: lines(rows, '","', '"', '"'),
    "quoted rows": lambda rows: lines(rows, before='  "', after='",'),
    "json rows": json.dumps,
    "json cells": lambda rows: json.dumps(cells(rows), indent=2),
    "python rows": repr,
    "python tuple": lambda rows: repr(tuple(rows)),
    "python cells": lambda rows: f"grid = {cells(rows)}",
    "smart quotes": lambda rows: "[" + ", ".join(f"“{row}”" for row in rows) + "]",
    "list": list,
    "list from readlines": lambda rows: [row + "\r\n" for row in rows] + ["\n"],
    "printed readlines": lambda rows: repr([row + "\r\n" for row in rows]),
    "list of separated rows": lambda rows: [", ".join(row) for row in rows],
    "list of cells": cells,
    "generator": iter,
}
SHAPES = [(1, 2), (1, 7), (2, 1), (6, 1), (2, 2), (3, 3), (4, 9)]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("height", "width"), SHAPES)
def test_a_maze_in_any_form(form, height, width):
    rng = random.Random(f"{form} {height} {width}")
    for _ in range(5):
        flat = ["S", "T", *rng.choices("##...naAx", k=height * width - 2)]
        rng.shuffle(flat)
        rows = ["".join(flat[r * width : (r + 1) * width]) for r in range(height)]
        assert read_maze(FORMS[form](rows)) == tuple(rows)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("height", "width"), [(1, 1), *SHAPES])
def test_a_board_in_any_form(form, height, width):
    rng = random.Random(f"{form} {height} {width}")
    meaning = {"0": 0, ".": 0, "1": 1, "#": 1, "*": 1, "x": 1, "X": 1, "_": -1}
    for alphabet in ["0.1_", "0.#*xX_"] * 3:
        rows = ["".join(rng.choices(alphabet, k=width)) for _ in range(height)]
        expected = [[meaning[cell] for cell in row] for row in rows]
        assert read_board(FORMS[form](rows)).tolist() == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("```\n```", "empty"),
        ("[]", "empty"),
        ([], "empty"),
        ([[]], "empty"),
        ("S.T\n..", "row 1, column 2 .*ragged"),
        ("S.T\n....", "row 1, column 3 .*ragged"),
        ("S.T//...", "row 1, column 0 .*ragged"),
        ("S,.,T\n.;.;.", "row 1, column 0 .*commas and semicolons"),
        ("S,. T", "row 0, column 1 .*commas and spaces"),
        ("S . T\n...", "row 1, column 0 .*mixed separators"),
        ("S.T\n.,.,.", "row 1, column 1 .*mixed separators"),
        ("S .  T", "row 0, column 2 .*uneven"),
        ("S  . T", "row 0, column 1 .*uneven"),
        ("S,,T", "row 0, column 1 .*empty"),
        ("S\t\tT", "row 0, column 1 .*empty"),
        ("S,T\n,\n.,.", "row 1, column 0 .*empty"),
        ("S/.\n./T", "row 0, column 1 .*'/'"),
        ("S.,.T", "row 0, column 0 .*'S.' is not one cell"),
        (["S./.T"], "row 0, column 2 .*'/'"),
        ('["S.", ".T"', "brackets"),
        ('[["S", "T"],, 5]', "list of rows"),
        ('[[["S", "T"]]]', "list of rows"),
        ('[["S",, "T"]]', "row 0, column 1 .*comma"),
        ('["S." "..", ".T"]', "comma"),
        ("a=S.T", "row 0, column 1 .*'='"),
        ("My maze\nS.T", "row 0, column 0 .*not one cell"),
        ("S…T", "row 0, column 1 .*three dots"),
        ("S.T\n.\u200b..", "row 1, column 1 .*ZERO WIDTH SPACE"),
        ("S.T".encode("utf-16"), "save it again with the encoding UTF-8"),
        ("S.T".encode("utf-16-le"), "save it again with the encoding UTF-8"),
        ("S.Т".encode("cp1251"), "save it again with the encoding UTF-8"),
        (None, "got NoneType"),
        ({"S.", ".T"}, "got set"),
        ([["S", "T"], 5], "row 1.*got int"),
    ],
)
def test_doubtful_text_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        read_maze(source)


@pytest.mark.parametrize(
    "source",
    [
        "#####\n#S T#\n#####",
        "#S T#",
        "S  #\n## T",
        "S   T",
        " ST\n## ",
        "#S#\n T",
        [["S", " ", "T"]],
    ],
)
def test_spaces_as_floor_are_named(source):
    with pytest.raises(InputError, match="write '.' for floor"):
        read_maze(source)


def test_a_path_is_not_mistaken_for_its_text(tmp_path):
    with pytest.raises(InputError, match="read_bytes"):
        read_maze(tmp_path / "maze.txt")


def test_very_long_text_is_refused():
    with pytest.raises(TooLarge, match="characters"):
        read_board(" " * MAX_CHARACTERS + "1")


@pytest.mark.parametrize("read", [read_maze, read_board])
def test_noise_is_read_or_refused_in_one_line(read):
    rng = random.Random(0)
    pieces = [*"ST@a#.01_ ,;/\t\n\n[]()\"'`=-\\", "...", "```", "array(", "\\n", "2 2", "т"]
    refusals = []
    for _ in range(5000):
        try:
            rows = read("".join(rng.choices(pieces, k=rng.randrange(9))))
        except InputError as error:
            refusals.append(str(error))
        else:
            assert len({len(row) for row in rows}) == 1
    assert 0 < len(refusals) < 5000
    assert all(len(message.splitlines()) == 1 for message in refusals)
