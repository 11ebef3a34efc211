"""Several small numbers in one integer, like the digits of a number in base 2**bits."""

from collections.abc import Iterable

from teachkit.errors import InputError
from teachkit.language import say


def pack(positions: Iterable[int], bits: int) -> int:
    """Give each position `bits` bits, with the first position highest.

    >>> bin(pack((5, 0, 3), bits=3))
    '0b101000011'
    """
    packed = 0
    for position in positions:
        if not 0 <= position < 1 << bits:
            cause = "position {position} does not fit in {bits} bits"
            raise InputError(say(cause, position=position, bits=bits))
        packed = packed << bits | int(position)
    return packed


def unpack(packed: int, count: int, bits: int) -> tuple[int, ...]:
    """The `count` positions that `pack` was given.

    >>> unpack(0b101_000_011, count=3, bits=3)
    (5, 0, 3)
    """
    if not 0 <= packed < 1 << count * bits:
        cause = "{packed} is not {count} positions of {bits} bits each"
        raise InputError(say(cause, packed=packed, count=count, bits=bits))
    positions = []
    for _ in range(count):
        positions.append(packed & ((1 << bits) - 1))
        packed >>= bits
    return tuple(positions[::-1])
