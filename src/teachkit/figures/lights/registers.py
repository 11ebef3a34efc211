"""A shift register with feedback, tick by tick."""

from collections.abc import Sequence

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.layout import row
from teachkit.figures.lights.boards import light
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import arrow, box, label, line
from teachkit.language import and_list, later, say, say_n

_SIZE = 64
_SMALL = 32


def bits_picture(bits: Sequence[int], size: float) -> Picture:
    """A row of lights, each with its digit."""
    middle, inks = (size / 2, size / 2), (colours.WHITE, colours.DARK)
    cells = (light(bit, size) + label(bit, middle, size / 2, inks[bit]) for bit in bits)
    return row(*cells, gap=0)


def register_scene(bits: Sequence[int], size: int, taps: Sequence[int]) -> Scene:
    """The register of this size that puts out these bits. At tick t it holds bits[t : t + size]."""
    ticks = len(bits) - size
    if ticks < 1 or not taps or not all(0 <= tap < size for tap in taps):
        raise InputError(
            say_n(
                "expected more than {n} bit, and taps from 0 to {last}",
                "expected more than {n} bits, and taps from 0 to {last}",
                size,
                last=size - 1,
            )
        )
    left, right = 60, 60 + size * _SIZE
    parts = [label(n, (left + (n + 0.5) * _SIZE, _SIZE + 76), 15) for n in range(size)]
    for tap in taps:
        x = left + (tap + 0.5) * _SIZE
        parts.append(line([(x, 60), (x, 20), (right + 50, 20)], colours.ACCENT, thickness=3))
    parts += [
        line([(right + 50, 20), (right + 50, 92)], colours.ACCENT, thickness=3),
        arrow((right + 50, 92), (right + 4, 92), colours.ACCENT, thickness=3),
        box(64, 30, colours.FLOOR, stroke=colours.ACCENT, corner=6).at(right + 18, 5),
        label("XOR", (right + 50, 20), 16, colours.DARK, bold=True),
        line([(left, 92), (16, 92)], thickness=3),
        arrow((16, 92), (16, 176), thickness=3),
        label(say("output, oldest first"), (36, 166), anchor="start"),
    ]
    pages = [
        bits_picture(bits[tick : tick + size], _SIZE).at(left, 60)
        + bits_picture(bits[:tick], _SMALL).at(0, 184)
        for tick in range(ticks + 1)
    ]
    notes = {0: say("The register holds its seed.")}
    for tick in range(ticks):
        terms = " + ".join(str(bits[tick + tap]) for tap in taps)
        words = "{out} went out, and {terms} = {new} came in."
        notes[tick + 1] = say(words, out=bits[tick], terms=terms, new=bits[tick + size])
    return Scene(
        overlay([*parts, frames(pages)]),
        say_n(
            "A register of {n} bit, with taps at {taps}.",
            "A register of {n} bits, with taps at {taps}.",
            size,
            taps=and_list(taps),
        ),
        steps=ticks,
        step=ticks // 2,
        step_name=later("tick"),
        notes=notes,
    )
