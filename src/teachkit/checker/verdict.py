"""What a check returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from teachkit.checker import cards
from teachkit.draw import Scene
from teachkit.language import say

Status = Literal["passed", "todo", "wrong", "raised", "stopped"]


class Finding(NamedTuple):
    """One thing that was found out about a refused function."""

    name: str | None = None  # of the cause, if it is one
    blocks: tuple[str, ...] = ()
    moment: tuple[int, Any] | None = None  # a line's number, and the result just after it ran
    is_all: bool = False  # it explains the refusal, and no one line is to blame


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict of one check. As the last line of a cell, it shows itself.

    `status` is "passed", "todo", "wrong", "raised" or "stopped". `mistake` is the name of the
    known mistake that was recognised, if any. `case` is the smallest that a function fails.
    """

    status: Status
    _title: str
    _blocks: tuple[str, ...]
    mistake: str | None = None
    _draw: Callable[[], Scene | None] = field(default=lambda: None)
    case: Any = field(default=None, compare=False)
    _next: str = ""  # what to do now, in a notebook

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def message(self) -> str:
        """All that the learner is told, as plain text."""
        return "\n".join(filter(None, [*self._blocks, self._next]))

    @property
    def feedback(self) -> str:
        """The same, for someone who cannot try again, as when homework is marked."""
        return "\n".join(filter(None, self._blocks))

    @cached_property
    def scene(self) -> Scene | None:
        """The drawing that goes with the message, if there is one."""
        return self._draw()

    def __repr__(self) -> str:
        return repr(self._card())

    def _card(self) -> cards.Card:
        verdict, colour = cards.LOOKS[self.status]
        return cards.Card(say(verdict, title=say(self._title)), (*self._blocks, self._next), colour)

    def _ipython_display_(self) -> None:
        cards.show(self._card(), self.scene)
