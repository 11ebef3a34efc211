"""The errors that teachkit raises on purpose. Each has a one-line message meant for the reader."""

__all__ = ["InputError", "TooLarge"]


class InputError(ValueError):
    """A maze, board or option that cannot be used. The message says where and why."""


class TooLarge(InputError):
    """A job beyond a stated limit or budget. The message says what to try instead."""
