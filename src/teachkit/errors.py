"""The errors that teachkit raises on purpose. Each has a one-line message meant for the reader."""

from collections.abc import Iterator
from contextlib import contextmanager

from teachkit.language import say

__all__ = ["InputError", "TooLarge"]


class InputError(ValueError):
    """A maze, board or option that cannot be used. The message says where and why."""


class TooLarge(InputError):
    """A job beyond a stated limit or budget. The message says what to try instead."""


class OverBudget(TooLarge):
    """A search stopped at a limit that its caller may raise."""

    def __str__(self) -> str:
        reason, enough = self.args
        return say("{reason}, or, with memory to spare, pass budget={n}", reason=reason, n=enough)


def without_advice(error: Exception) -> str:
    """The error's words for a widget or a command, where nobody can pass an argument."""
    return error.args[0] if isinstance(error, OverBudget) else str(error)


@contextmanager
def in_case(number: int | None) -> Iterator[None]:
    """Put the number of one puzzle among several in front of any error's words."""
    try:
        yield
    except InputError as error:
        if number:
            error.args = (say("case {n}", n=number) + f": {error.args[0]}", *error.args[1:])
        raise
