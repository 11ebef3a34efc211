import io
import json

import galois
import numpy as np
import pytest

from teachkit.errors import InputError, TooLarge
from teachkit.lights._reader import HOLE, read_board

BOARD = [[1, 0, 1], [0, 0, 1]]


@pytest.mark.parametrize("dtype", [bool, np.uint8, int, float, object, str])
@pytest.mark.parametrize("write", [np.array, str, repr, np.ndarray.tolist, list])
def test_arrays_and_their_printed_forms(dtype, write):
    board = read_board(write(np.array(BOARD).astype(dtype)))
    assert board.tolist() == BOARD
    assert board.dtype == np.int64


@pytest.mark.parametrize("write", [lambda array: array, str, repr, list])
def test_field_arrays_become_plain(write):
    board = read_board(write(galois.GF2(BOARD)))
    assert type(board) is np.ndarray
    assert board.tolist() == BOARD


@pytest.mark.parametrize(
    "source",
    [
        "1. 0. 1.\n0. 0. 1.",
        "1E+00,0E+00,1.0\n0,0.00,1",
        "TRUE;FALSE;TRUE\nFALSE;FALSE;TRUE",
        "[1, 0, 1]\n[0, 0, 1]",
        "((1, 0, 1), (0, 0, 1))",
        json.dumps(np.array(BOARD, dtype=bool).tolist()),
        repr([list(row) for row in np.array(BOARD)]),
        repr([list(row) for row in np.array(BOARD, dtype=bool)]),
        np.str_("101/001"),
    ],
)
def test_other_spellings(source):
    assert read_board(source).tolist() == BOARD


def test_savetxt():
    file = io.StringIO()
    np.savetxt(file, BOARD)
    assert read_board(file.getvalue()).tolist() == BOARD


def test_a_printed_row_may_wrap():
    wide = np.eye(2, 90)
    assert len(str(wide).splitlines()) > 2
    assert np.array_equal(read_board(str(wide)), wide)


@pytest.mark.parametrize("source", [[1, 0, 1], np.array([1, 0, 1]), "[1 0 1]", "1 0 1"])
def test_flat_numbers_are_one_row(source):
    assert read_board(source).tolist() == [[1, 0, 1]]


@pytest.mark.parametrize("source", [["1", "0", "1"], '["1", "0", "1"]'])
def test_strings_in_a_list_are_rows(source):
    assert read_board(source).tolist() == [[1], [0], [1]]


MASKED = np.ma.masked_less([[1, -1], [0, 1]], 0)


@pytest.mark.parametrize(
    "source",
    ["1_/01", [[1, None], [0, 1]], [[1, "_"], [0, 1]], "[[1, null], [0, 1]]", MASKED, str(MASKED)],
)
def test_holes(source):
    assert read_board(source).tolist() == [[1, HOLE], [0, 1]]


def test_more_states():
    assert read_board("012/1._", states=3).tolist() == [[0, 1, 2], [1, 0, HOLE]]
    assert read_board("10 3", states=11).tolist() == [[10, 3]]


def test_the_result_is_a_copy():
    array = np.array(BOARD)
    assert not np.shares_memory(read_board(array), array)


@pytest.mark.parametrize("write", [lambda array: array, str, np.ndarray.tolist])
@pytest.mark.parametrize("number", [2, -1, 0.5, 256, np.nan, np.inf])
def test_numbers_are_never_reduced(write, number):
    with pytest.raises(InputError, match="row 1, column 0 "):
        read_board(write(np.array([[0, 1], [number, 1]])))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("01/20", "row 1, column 0 .*0 or 1, not 2"),
        ([[0, -1]], "for a hole write '_' or None"),
        ("010,111", "row 0, column 0 .*'010' is not one cell"),
        ("0o", "row 0, column 1 .*unknown character 'o'"),
        ("0х", "row 0, column 1 .*Latin letter 'x'"),
        ("111\n 1 \n 1 ", "'_' for a hole"),
        (" 11\n11 ", "'_' for a hole"),
        ("3 3\n010\n111\n010", "--cases"),
        (str(np.zeros((40, 40), dtype=int)), "numpy left out"),
        (repr(np.zeros((400, 3))), "row 3, column 0 .*numpy left out"),
        (str(np.zeros(2000)), "row 0, column 3 .*numpy left out"),
        ("0 1 ... 1 0", "row 0, column 2 .*numpy left out"),
        ([[0, 1], [1]], "row 1, column 1 .*ragged"),
        (np.zeros((2, 2, 2)), r"shape is \(2, 2, 2\)"),
        (np.zeros((0, 3)), "empty"),
        (1, "got int"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(InputError, match=message):
        read_board(source)


def test_the_limit_is_checked_before_any_copy():
    assert read_board(np.ones((2000, 2000), dtype=bool)).sum() == 4_000_000
    with pytest.raises(TooLarge, match="4,000,000"):
        read_board(np.broadcast_to(0, (10**6, 10**6)))
    with pytest.raises(TooLarge):
        read_board([[0] * 10**5] * 10**5)


def test_a_tall_board_is_refused_before_its_rows_are_read():
    assert read_board("1\n" * 10_000).shape == (10_000, 1)
    with pytest.raises(TooLarge, match="10,000 rows"):
        read_board("?\n" * 10_001)
