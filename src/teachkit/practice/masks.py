"""Mask arithmetic.

Every question asks the same seven things, of masks with the same number of keys. One key is picked
up twice, where + goes wrong, and the door's key is not a, where `== 1` goes wrong.
"""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from teachkit.errors import InputError
from teachkit.figures.layout import column, row
from teachkit.figures.maze.mazes import key_symbol
from teachkit.figures.picture import Picture
from teachkit.figures.shapes import text
from teachkit.language import later, say
from teachkit.maze import add_key, key_bit, letters_of, mask_of
from teachkit.maze._carving import Dice
from teachkit.practice._reading import NUMBER, commas, letters, spaced
from teachkit.practice.paper import Part, Table
from teachkit.practice.protocol import Question, Step, Steps, Wrong

SIZES = {1: (5, 2), 2: (6, 3), 3: (8, 5)}  # kinds of key, and how many of them a mask holds


class Sum(NamedTuple):
    name: str
    ask: str
    result: int
    why: str


@dataclass(frozen=True)
class Masks(Question):
    held: str
    new: str  # a key that is not held
    again: str  # one that is
    door: str  # one that is
    needed: int  # some of these are held, and some are not
    other: int  # a mask to read

    topic, lesson, times = "masks", "2", (3, 4, 5)
    title = later("Mask arithmetic")

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        kinds, count = SIZES[level]
        keys = dice.shuffled("abcdefgh"[:kinds])
        held, (again, door), new = "".join(sorted(keys[:count])), keys[:2], keys[-1]
        needed, other = (mask_of("".join(dice.shuffled(keys)[:count])) for _ in range(2))
        if door == "a" or len({mask_of(held), needed, other}) < 3 or not needed & mask_of(held):
            return None
        return cls(level, held, new, again, door, needed, other)

    @property
    def keys(self) -> str:
        return "abcdefgh"[: SIZES[self.level][0]]

    def text(self) -> str:
        return say(
            "A set of keys is kept as a mask: a is bit 0, the rightmost, b is bit 1, and so on. "
            "The mask $m$ holds the keys shown, {held}. Each line below starts from that same "
            "$m$. Give masks in decimal.",
            held=commas(self.held),
        )

    def picture(self) -> Picture:
        keys = (key_symbol(it, (20, 20), 40).sized(40, 40) for it in self.held)
        return column(row(text("m:", 20), *keys, gap=8, align="middle"))

    def _binary(self, mask: int) -> str:
        return f"{mask:0{len(self.keys)}b}"

    def _sums(self) -> list[Sum]:
        m = mask_of(self.held)

        def operation(code: str, ask: str, sign: str, operand: int, result: int) -> Sum:
            bits = f"{self._binary(m)} {sign} {self._binary(operand)} = {self._binary(result)}"
            words = "In binary, {bits}, which is {result}."
            return Sum(code, ask, result, say(words, bits=bits, result=result))

        def picked_up(key: str) -> Sum:
            ask = say("You step on key {key}. What is the mask then?", key=key)
            return operation(say("pick up {key}", key=key), ask, "|", key_bit(key), add_key(m, key))

        total = " + ".join(str(key_bit(it)) for it in self.held)
        why = say("The keys' bits are worth {total} = {m}.", total=total, m=m)
        bit, needed = key_bit(self.door), self.needed
        test = f"m & (1 << {bit.bit_length() - 1})"
        at_door = say(
            "Door {door} tests `{test}`. What is that?", door=self.door.upper(), test=test
        )
        both, either = f"m & {needed}", f"m ^ {needed}"
        return [
            Sum("m", say("What is $m$?"), m, why),
            picked_up(self.new),
            picked_up(self.again),
            operation(test, at_door, "&", bit, m & bit),
            operation(both, say("What is `{code}`?", code=both), "&", needed, m & needed),
            operation(either, say("What is `{code}`?", code=either), "^", needed, m ^ needed),
        ]

    def steps(self) -> Steps:
        for it in self._sums():
            yield self._work_out(it)
        yield self._read_keys()

    def _work_out(self, it: Sum) -> Step:
        def take(line: str) -> None:
            if not (typed := re.fullmatch(r"\s*(?:0[bB]([01]+)|([0-9]+))\s*", line)):
                raise InputError(say("Write one whole number."))
            mask = int(typed[1], 2) if typed[1] else int(typed[2])
            if mask >> len(self.keys) and re.fullmatch("[01]+", typed[2] or ""):
                mask = int(typed[2], 2)  # too large to be decimal
            if mask != it.result:
                words = "{mask} is {binary} in binary, which differs in bit {bit}. {why}"
                wrong = mask ^ it.result
                bit = (wrong & -wrong).bit_length() - 1
                raise Wrong(say(words, mask=mask, binary=self._binary(mask), bit=bit, why=it.why))

        return Step(it.name, it.ask, str(it.result), it.why, take, NUMBER)

    def _read_keys(self) -> Step:
        keys = letters_of(self.other)
        words = "{mask} is {binary} in binary. Read it from the right, where a is."
        why = say(words, mask=self.other, binary=self._binary(self.other))

        def take(line: str) -> None:
            if set(letters(line, self.keys)) != set(keys):
                raise Wrong(why)

        ask = say("Which keys does the mask {mask} hold?", mask=self.other)
        return Step(say("keys of {mask}", mask=self.other), ask, spaced(keys), why, take, self.keys)

    def parts(self) -> list[Part]:
        *sums, (last, keys) = self.worked()
        rows = [[step.ask, step.why, line] for step, line in sums]
        return [
            Part(
                say("Work out each mask."),
                9,
                say("1½ for each line. If $m$ is wrong, mark the others from the student's $m$."),
                Table([say("question"), say("working"), say("mask")], rows, given=1, wide=[0, 1]),
            ),
            Part(last.ask, 1, say("All of the keys, in any order."), f"{keys}. {last.why}"),
        ]

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "level"}

    def answer(self) -> dict[str, Any]:
        return {"masks": [it.result for it in self._sums()], "keys": letters_of(self.other)}
