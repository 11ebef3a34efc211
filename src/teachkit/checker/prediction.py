"""A question with a short answer."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from teachkit.checker.cards import Code
from teachkit.checker.exercise import Exercise, ask
from teachkit.checker.guard import guarded
from teachkit.checker.traps import TRAPS
from teachkit.checker.values import drained, meant, plain, same, same_items, shown
from teachkit.checker.verdict import Result
from teachkit.language import say, say_n


@dataclass(eq=False, repr=False)
class Prediction(Exercise):
    """A question with a short answer. A wrong guess is never told the right one.

    `compare(guess, answer)` says whether two answers count as the same.

    >>> states = Prediction("states", "Boards of 3×3", answer=2**9)
    >>> states.check(...).status, states.check(81).status, states.check(512).status
    ('todo', 'wrong', 'passed')
    """

    _: KW_ONLY
    answer: Any
    compare: Callable[[Any, Any], Any] = same

    @property
    def source(self) -> str:
        return f"{self.name} = {self.answer!r}"

    def check(self, guess: Any) -> Result:
        """Say whether the guess is right."""
        return self._record(self._verdict(guess))

    def _verdict(self, *answer: Any) -> Result:
        (typed,) = answer
        if typed is ...:
            return self._not_done()
        guess = guarded(lambda: self._read(typed)).value
        if self._is(guess, self.answer):
            return Result("passed", self.title, (self._why,))
        yours = Code(say("your answer: {answer}", answer=shown(typed)))
        for known in self.mistakes:
            listed = known.answers if known.answer is ... else [known.answer]
            is_listed = any(self._is(guess, it) for it in listed)
            if is_listed or known.when and ask(known.when, guess)[0]:
                return Result("wrong", self.title, (yours, say(known.message)), known.name)
        name, words = guarded(lambda: _near_miss(guess, self.answer)).value or (None, "")
        again = say("Try again, or run `{handle}.hint()`.", handle=self._handle)
        return Result("wrong", self.title, (yours, words), name, _next=again)

    def _read(self, typed: Any) -> Any:
        guess = drained(typed)
        if isinstance(self.answer, list) and isinstance(guess, str) and guess.strip().isdecimal():
            return [int(digit) for digit in guess.strip()]  # "11000" for a row of bits
        if type(self.answer) is int and type(guess) is tuple and _in_thousands(guess):
            return int("".join(map(str, guess)))  # Python reads 65,536 as a pair
        return meant(guess)

    def _is(self, guess: Any, answer: Any) -> bool:
        return ask(self.compare, guess, meant(answer))[0]


def _in_thousands(groups: tuple[Any, ...]) -> bool:
    small = len(groups) > 1 and all(type(it) is int and 0 < it < 1000 for it in groups)
    return small and min(groups[1:]) > 99


def _near_miss(guess: Any, answer: Any) -> tuple[str | None, str]:
    """Where a guess first goes wrong, without the answer: a name, if it has one, and words."""
    guess, answer = plain(guess), plain(meant(answer))
    if isinstance(answer, tuple):
        if not isinstance(guess, tuple) or len(guess) != len(answer):
            return None, say_n(
                "The answer is a list of {n} item.",
                "The answer is a list of {n} items.",
                len(answer),
            )
        if same_items(guess, answer):
            return "order", say("Those are the right items, in another order.")
        at = next(at for at, item in enumerate(guess) if not same(item, answer[at]))
        words = "The first item that is wrong is {item}, at index {at}."
        return None, say(words, item=shown(guess[at]), at=at)
    if type(answer) is not int:
        return None, ""
    if not isinstance(guess, int | float) or guess != guess:
        return None, say("The answer is one number.")
    exponent = answer.bit_length() - 1
    if exponent > 3 and answer == 1 << exponent and guess == 2 ^ exponent:
        return "power", say("That is too low. If you typed `^`: {trap}", trap=say(TRAPS["power"]))
    return None, say("That is too high." if guess > answer else "That is too low.")
