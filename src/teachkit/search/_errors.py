"""The usual slips in a search's arguments, put into words."""

import traceback
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from teachkit.errors import InputError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

HASHABLE = "a state cannot be or hold a list, a set or an array; use a tuple or a frozenset"
ONE_NUMBER = (
    "a cost must be one number. To compare pushes first and then steps, give "
    "1_000_000 * pushes + steps, and take the total apart with divmod(cost, 1_000_000)"
)


def negative_length(state: Any, length: Any) -> InputError:
    return InputError(f"a cost must be 0 or more, but a move from {state!r} costs {length}")


def plain_errors(search: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @wraps(search)
    def explained(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        try:
            return search(*arguments, **options)
        except TypeError as error:
            *_, (frame, _) = traceback.walk_tb(error.__traceback__)
            if "unhashable type" in str(error):
                raise InputError(f"{error}: {HASHABLE}") from error
            if frame.f_code is search.__code__ and "'>='" in str(error):
                raise InputError(
                    f"a move costs {frame.f_locals['length']!r}: {ONE_NUMBER}"
                ) from None
            raise

    return explained
