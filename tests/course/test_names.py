import pytest
from nbformat.v4 import new_code_cell

from teachkit.course.names import followers


@pytest.mark.parametrize(
    "middle, later",
    [
        ("m = m + 1", [1, 2]),
        ("m += 1", [1, 2]),
        ("n = m\nm = 0", [1, 2]),
        ("%time m = m + 1\n!ls", [1, 2]),
        ("for m in range(m): pass", [1, 2]),
        ("for _ in range(2): m = 2 * m", [1, 2]),
        ("def f(): return m", [1, 2]),
        ("m = 5\nprint(m)", []),
        ("for m in range(3): print(m)", []),
        ("def f(m): return m", [2]),
        ("[m for m in range(3)]", [2]),
        ("m +", [2]),
    ],
)
def test_the_cells_that_depend_on_the_first(middle, later):
    assert followers([new_code_cell(it) for it in ("m = 1", middle, "print(m)")])[0] == later


@pytest.mark.parametrize("change", ["xs.append(m)", "xs[0] = m", "xs[0].size += m"])
def test_a_change_in_place_is_passed_on(change):
    cells = [new_code_cell(it) for it in ("xs = []", "m = 1", change, "print(xs)")]
    assert followers(cells) == [[2, 3], [2, 3], [3], []]
