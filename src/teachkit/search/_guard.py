"""What stands round the two loops: a budget, and words for the usual slips in their arguments."""

import inspect
import traceback
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

from teachkit.errors import InputError
from teachkit.language import say
from teachkit.search._budget import BUDGET, UNLIMITED, Budget
from teachkit.search.found import Found


def guarded(search: Callable[..., Found[Any]]) -> Callable[..., Found[Any]]:
    """Give a search the option `budget`: the most states that it may store, or a `Budget`."""
    signature = inspect.signature(search)

    @wraps(search)
    def guarded_search(*arguments: Any, budget: int | Budget = BUDGET, **options: Any) -> Any:
        given = signature.bind(*arguments, **options).arguments
        if budget is not UNLIMITED:
            (_count_moves if "moves" in given else _count_pushes)(given, budget)
        try:
            return search(**given)
        except TypeError as error:
            *_, (frame, _) = traceback.walk_tb(error.__traceback__)
            if "unhashable type" in str(error):
                cause = say(
                    "a state cannot be or hold a list, a set or an array; "
                    "use a tuple or a frozenset"
                )
                raise InputError(f"{error}: {cause}") from error
            if frame.f_code is search.__code__ and "'>='" in str(error):
                cause = say("a move costs {cost!r}", cost=frame.f_locals["length"])
                raise InputError(f"{cause}: {one_number()}") from None
            raise

    return guarded_search


def _count_moves(given: dict[str, Any], budget: int | Budget) -> None:
    moves, seen, store = given["moves"], set[Any](), Budget.of(budget).store

    def counted(state: Any) -> Iterator[Any]:
        seen.add(state)
        for after in moves(state):
            if after not in seen:
                seen.add(after)
                store(after, state)
            yield after

    given["moves"] = counted


def _count_pushes(given: dict[str, Any], budget: int | Budget) -> None:
    """Each push asks for an estimate. A number limits the states, and a `Budget` the pushes."""
    edges, estimate, store = given["edges"], given.get("estimate"), Budget.of(budget).store
    parent, seen = None, None if isinstance(budget, Budget) else set[Any]()

    def noted(state: Any) -> Any:
        nonlocal parent
        parent = state
        return edges(state)

    def counted(state: Any) -> Any:
        store(state, parent, seen is None or state not in seen)
        if seen is not None:
            seen.add(state)
        return estimate(state) if estimate else 0

    given.update(edges=noted, estimate=counted)


def negative_length(state: Any, length: Any) -> InputError:
    cause = "a cost must be 0 or more, but a move from {state!r} costs {cost}"
    return InputError(say(cause, state=state, cost=length))


def one_number() -> str:
    return say(
        "a cost must be one number. To compare pushes first and then steps, give "
        "1_000_000 * pushes + steps, and take the total apart with divmod(cost, 1_000_000)"
    )
