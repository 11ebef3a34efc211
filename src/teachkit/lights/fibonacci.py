"""The nullity of a plus-rule rectangle from two polynomials, with no matrix at all.

Chasing through k rows multiplies the first row by f_k(T), where T is the effect of a row
of presses on its own row and

    f_0 = 1,   f_1 = x,   f_(k+1) = x·f_k + f_(k−1)

are the Fibonacci polynomials over GF(2). For n columns, the least polynomial that is zero
at T is f_n(x + 1). So the nullity is the degree of gcd(f_rows(x), f_columns(x + 1)).

A polynomial is held in an integer, with the coefficient of x^i at bit i.
"""

from functools import cache

from teachkit.lights._limits import check_rectangle, whole_number


@cache
def fibonacci(k: int, shifted: bool) -> int:
    """f_k(x), or f_k(x + 1) if `shifted`.

    >>> bin(fibonacci(2, False))  # x² + 1
    '0b101'
    """
    before, polynomial = 0, 1
    for _ in range(k):
        product = polynomial << 1 ^ polynomial if shifted else polynomial << 1
        before, polynomial = polynomial, product ^ before
    return polynomial


def gcd(first: int, second: int) -> int:
    """Euclid's algorithm for polynomials over GF(2)."""
    while second:
        length = second.bit_length()
        while (shift := first.bit_length() - length) >= 0:
            first ^= second << shift
        first, second = second, first
    return first


def nullity(rows: int, columns: int) -> int:
    """The number of independent quiet patterns of the plus rule on a rectangle.

    >>> [nullity(n, n) for n in range(1, 10)]
    [0, 0, 0, 4, 2, 0, 0, 0, 8]
    """
    rows, columns = whole_number(rows, "rows", 1), whole_number(columns, "columns", 1)
    check_rectangle(rows, columns)
    return gcd(fibonacci(rows, False), fibonacci(columns, True)).bit_length() - 1
