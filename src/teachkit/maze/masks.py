"""A set of keys as one integer: key a is bit 0, key b is bit 1, and so on."""

from string import ascii_lowercase

Keys = int  # a bit mask: 0b101 holds a and c


def key_bit(letter: str) -> Keys:
    """The mask that holds this one key. A door has the same bit as its key.

    >>> key_bit("a"), key_bit("c"), key_bit("C")
    (1, 4, 4)
    """
    return 1 << (ord(letter.lower()) - ord("a"))


def has_key(mask: Keys, letter: str) -> bool:
    """Is this key's bit set?

    >>> has_key(0b101, "c"), has_key(0b101, "b")
    (True, False)
    """
    return mask & key_bit(letter) != 0


def add_key(mask: Keys, letter: str) -> Keys:
    """The mask with this key's bit set. Adding a key twice changes nothing.

    >>> add_key(0b001, "c"), add_key(0b101, "c")
    (5, 5)
    """
    return mask | key_bit(letter)


def has_all(mask: Keys, needed: Keys) -> bool:
    """Is every key of `needed` in `mask`?

    >>> has_all(0b111, 0b101), has_all(0b011, 0b101)
    (True, False)
    """
    return mask & needed == needed


def mask_of(letters: str) -> Keys:
    """The mask that holds these keys.

    >>> bin(mask_of("ac"))
    '0b101'
    """
    mask = 0
    for letter in letters:
        mask = add_key(mask, letter)
    return mask


def letters_of(mask: Keys) -> str:
    """The keys in a mask, in alphabetical order.

    >>> letters_of(0b101)
    'ac'
    """
    letters = ascii_lowercase[: int(mask).bit_length()]
    return "".join(letter for letter in letters if has_key(mask, letter))
