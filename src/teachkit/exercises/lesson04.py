"""The exercises of lesson 4: the state of several robots, and how to keep it small."""

import random
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import Any, NamedTuple

from teachkit.draw import Picture, bars, column, maze_picture, row, text
from teachkit.exercises import (
    Construction,
    Exercises,
    Function,
    Mistake,
    Prediction,
    lesson04b,
    plain,
    same,
)
from teachkit.exercises.lesson04b import Positions, robots_on
from teachkit.figures import colours
from teachkit.figures.maze.mazes import robot_symbol
from teachkit.figures.shapes import cell_size
from teachkit.language import say, say_n
from teachkit.maze import Keys, Maze, collect, compress
from teachkit.maze.robots import corridors, next_teams
from teachkit.search import cheapest_first

__all__ = ["exercises"]

# Packing


def pack_places(places: tuple[int, ...], size: int) -> int:
    """One integer that holds these places, each of which is from 0 to size - 1."""
    bits = (size - 1).bit_length()
    packed = 0
    for place in places:
        packed = (packed << bits) | place
    return packed


def unpack_places(packed: int, count: int, size: int) -> tuple[int, ...]:
    """The `count` places that pack_places was given, in the same order."""
    bits = (size - 1).bit_length()
    places = []
    for _ in range(count):
        places.append(packed & ((1 << bits) - 1))
        packed = packed >> bits
    return tuple(reversed(places))


class _Places(NamedTuple):
    places: tuple[int, ...]
    size: int


def _packing_cases() -> Iterator[_Places]:
    dice = random.Random(4)
    for size in 2, 3, 4, 5, 8, 9, 16, 17, 30, 33, 300, 81 * 81:
        yield _Places((size - 1, 0), size)
        yield _Places((1, size - 1), size)
        for count in 3, 4:
            yield _Places(tuple(dice.randrange(size) for _ in range(count)), size)
    yield from [_Places((0, 0, 1), 5), _Places((0, 0), 1), _Places(tuple(range(30)), 30)]


def _round_trip(case: _Places, pack: Callable, unpack: Callable) -> dict[str, Any]:
    packed = pack(case.places, case.size)
    return {"packed": packed, "unpacked": unpack(packed, len(case.places), case.size)}


def _judge_packing(case: _Places, result: dict[str, Any]) -> bool | str:
    packed, room = plain(result["packed"]), len(case.places) * case.size.bit_length()
    if not isinstance(packed, int) or packed < 0:
        return say("`pack_places` should return one integer, 0 or more.")
    if plain(result["unpacked"]) != case.places:
        return say("Unpacking does not give back the places that were packed.")
    return packed.bit_length() <= room or say_n(
        "That takes {n} bit; {room} will do.",
        "That takes {n} bits; {room} will do.",
        packed.bit_length(),
        room=room,
    )


def _draw_packing(case: _Places, result: dict[str, Any]) -> Picture:
    def robots(places: Any) -> Picture:
        shown = []
        for robot, place in enumerate(list(places)[:4]):
            right = case.places[robot : robot + 1] == (place,)
            words = text(
                place if right else f"{place} ✗", 18, colours.INK if right else colours.BAD
            )
            shown.append(row(robot_symbol(robot, (13, 13), 26), words, gap=4, align="middle"))
        return row(*shown, gap=14)

    packed = result["packed"]
    digits = f"{packed:b}" if isinstance(plain(packed), int) else str(packed)
    bits = text(digits, min(20, 680 / len(digits)), mono=True)
    steps = [
        text(say("↓ pack"), colour=colours.MUTED),
        bits,
        text(say("↓ unpack"), colour=colours.MUTED),
    ]
    return column(robots(case.places), *steps, robots(result["unpacked"]), gap=6)


# One name for all the states that differ only in who is where


def canonical(positions: Positions, mask: Keys) -> Hashable:
    """The same value for two states exactly when they differ only in which robot is where."""
    return tuple(sorted(positions)), mask


class _Pair(NamedTuple):
    first: tuple[Positions, Keys]
    second: tuple[Positions, Keys]


class _Crowd(NamedTuple):
    """Every state of this size, so that no two can share a name unnoticed."""

    rows: int
    columns: int
    robots: int
    masks: int


_CROWDS = [(3, 3, 2, 1), (2, 3, 2, 8), (2, 3, 3, 1), (2, 2, 4, 1), (13, 13, 1, 2), (2, 101, 1, 1)]


def _pairs() -> Iterator[_Pair | _Crowd]:
    p, q, r, s = (0, 0), (1, 2), (0, 2), (1, 0)
    teams = [(p, q), (q, p), (p, r), (r, s), (s, r), (p, q, r), (r, p, q), (p, p, q), (p, q, q)]
    teams += [(q, p, p), (p, q, r, s), (s, r, q, p), (p, p, q, q), (p, q, q, q), (q, p, q, p)]
    yield _Pair(((p, q), 0), ((p, q), 1))
    for first, second in combinations(teams, 2):
        if len(first) == len(second):
            yield _Pair((first, 1), (second, 1))
    yield _Pair(((p, q, r, s), 5), ((s, p, r, q), 5))
    yield _Pair(((p, q), 0), ((q, p), 1 << 25))
    yield from (_Crowd(*it) for it in _CROWDS)


def _random_pair(dice: random.Random) -> _Pair:
    team = [divmod(dice.randrange(6), 3) for _ in range(dice.randint(2, 4))]
    other = dice.sample(team, len(team))
    if dice.random() < 0.5:
        other[0] = divmod(dice.randrange(6), 3)
    return _Pair((tuple(team), 3), (tuple(other), dice.choice([3, 3, 3, 5])))


def _run_canonical(case: _Pair | _Crowd, name: Callable[..., Any]) -> Any:
    """A pair's two names. For a crowd, two different states that share a name, or none."""
    if isinstance(case, _Pair):
        return [name(*case.first), name(*case.second)]
    cells, first = list(product(range(case.rows), range(case.columns))), dict[Any, Any]()
    for state in product(combinations_with_replacement(cells, case.robots), range(case.masks)):
        if (other := first.setdefault(name(*state), state)) != state:
            return {say("states with one name"): [other, state]}
    return {say("states with one name"): []}


def _is_merged(result: Any) -> Any:
    return result if isinstance(result, dict) else result[0] == result[1]


def _judge_pair(case: _Pair | _Crowd, names: Any) -> bool | str:
    if isinstance(case, _Crowd):
        return not any(names.values()) or say("Two different states get one name.")
    try:
        merged = len(set(names)) == 1
    except TypeError:
        words = "The search keeps these in a dictionary, so they must not be or hold lists or sets."
        return say(words)
    if None in names:
        return say("`canonical` returned None, which names no state.")
    if canonical(*case.first) == canonical(*case.second):
        return merged or say("These states differ only in who is where, but your results differ.")
    return not merged or say("These are different states, but your results are equal.")


def _draw_pair(case: _Pair | _Crowd, names: list[Any]) -> Picture | None:
    if isinstance(case, _Crowd):
        return None
    boards = [
        column(
            robots_on(["...", "..."], positions, 56),
            text(say("mask {bits}", bits=f"{mask:03b}")),
            gap=4,
        )
        for positions, mask in case
    ]
    verdict = say("one state" if names[0] == names[1] else "two states")
    return column(row(*boards), text(verdict, 18, bold=True), align="middle")


# When sorting saves nothing


@cache
def _reachable(maze: Maze, sort: bool) -> int:
    """Every state of the compressed search, so that the count does not depend on ties."""
    ways = corridors(maze, compress(maze), stop_at_keys=False)
    found = cheapest_first((maze.starts, 0), lambda team: next_teams(maze, team, ways, sort))
    return len(found.distance)


def _judge_sorting(maze: Maze) -> bool | str:
    if len(maze.starts) < 2 or not 3 <= len(maze.keys) <= 6:
        return say("For a fair test, use at least two robots, and from three to six keys.")
    if collect(maze) is None:
        return say("For a fair test, the robots must be able to collect every key.")
    if not all(compress(maze)[start] for start in maze.starts):
        return say("For a fair test, every robot must have a way to some key.")
    plain_count, sorted_count = _reachable(maze, False), _reachable(maze, True)
    return plain_count == sorted_count or say_n(
        "Here sorting does help: {n:,} state can be reached, and it merges it into {merged:,}.",
        "Here sorting does help: {n:,} states can be reached, and it merges them into {merged:,}.",
        plain_count,
        merged=sorted_count,
    )


def _draw_sorting(maze: Maze) -> Picture:
    picture = maze_picture(maze, cell_size(maze.shape, 600, 240))
    if len(maze.keys) > 6:
        return picture
    counts = {say("unsorted"): _reachable(maze, False), say("sorted"): _reachable(maze, True)}
    return column(picture, text(say("states that can be reached")), bars(counts, width=420))


_NARROW = {"(size - 1).bit_length()": "size.bit_length() - 1"}
_SORTED = "tuple(sorted(positions))"

exercises = Exercises(
    Prediction(
        "total_steps",
        "Two robots, two rooms",
        answer=10,
        mistakes=[
            Mistake(
                "each room alone",
                "That is the total if the left robot fetches a first. But door B is shut until "
                "the right robot has b. What does the right robot need before that?",
                answer=9,
            ),
            Mistake("one robot", "Add the right robot's steps too.", answer=8),
        ],
        hints=["Only one key can be fetched first. Which?"],
        reasoning="The order is forced. The left robot fetches c (3 steps), which lets the right "
        "robot fetch b (2), which lets the left robot walk all the way back to a (5).",
    ),
    Function(
        "packing",
        "Pack and unpack",
        worked=[pack_places, unpack_places],
        cases=_packing_cases,
        more=lambda dice: _Places(
            tuple(dice.choices(range(size := dice.randint(2, 70)), k=dice.randint(1, 4))), size
        ),
        run=_round_trip,
        judge=_judge_packing,
        draw=_draw_packing,
        demo=_Places((5, 0, 29, 17), 30),
        compare=lambda one, other: same(one["unpacked"], other["unpacked"]),
        forbids=("pack", "unpack"),
        ways=[{"place in places": "place in places[::-1]", "(places))": "(places[::-1]))"}],
        mistakes=[
            Mistake(
                "reversed",
                "The places come back in reverse. The last one packed is the first one out.",
                edit={"return tuple(reversed": "return tuple(list"},
            ),
            Mistake(
                "too few bits",
                "A place has too few bits, so a large one spills into its neighbour. How many "
                "bits does the largest place, `size - 1`, need?",
                edit=[_NARROW, _NARROW | {"| place": "+ place"}],
            ),
            Mistake(
                "zeros lost",
                "Places that are 0 go missing at one end. A number does not show its leading "
                "zeros, so unpack `count` places, even when nothing is left of it.",
                edit={"for _ in range(count)": "while packed"},
            ),
            Mistake(
                "fixed width",
                "Your fields have one width, whatever the size. Work the width out from `size`.",
                edit=[
                    {"(size - 1).bit_length()": bits, "| place": f"{sign} place"}
                    for bits, sign in product("458", "|+")
                ],
            ),
        ],
        hints=[
            "`(size - 1).bit_length()` is the number of bits that the largest place needs.",
            "To pack, shift what you have left by that many bits, and `|` the next place in.",
            "`packed & ((1 << bits) - 1)` is the last place, and `packed >> bits` is the rest.",
        ],
        reasoning="The places are the digits of one number in base 2 to the power `bits`. Digits "
        "come off the low end, last first, so the list is turned round at the end.",
    ),
    Function(
        "canonical",
        "One name for each situation",
        worked=canonical,
        cases=_pairs,
        more=_random_pair,
        run=_run_canonical,
        demo=_Pair((((0, 0), (1, 2), (0, 2)), 5), (((0, 2), (0, 0), (1, 2)), 5)),
        judge=_judge_pair,
        draw=_draw_pair,
        compare=lambda one, other: _is_merged(one) == _is_merged(other),
        mistakes=[
            Mistake(
                "set",
                "Your name forgets how many robots stand on a cell, as a set does.",
                edit={_SORTED: "frozenset(positions)"},
            ),
            Mistake(
                "order kept",
                "Your result still depends on which robot is where.",
                edit={_SORTED: "positions"},
            ),
            Mistake(
                "mask dropped",
                "Your name leaves out the mask. The keys held are part of the state.",
                edit={"), mask": ")"},
            ),
            Mistake(
                "cells taken apart",
                "Your name forgets which row goes with which column. Keep each cell whole.",
                edit=[
                    {_SORTED: "tuple(sorted(sum(positions, ())))"},
                    {_SORTED: "tuple(tuple(sorted(it)) for it in zip(*positions))"},
                ],
            ),
        ],
        hints=[
            "Put the positions in an order that does not depend on the robots' numbers.",
            "`sorted` gives a list, and a list cannot be a key of a dictionary.",
        ],
        reasoning="Sorting gives every ordering of the same positions the same form, and keeps "
        "repeats. A tuple of it, with the mask, can be a key of a dictionary.",
    ),
    Construction(
        "sorting_saves_nothing",
        "Test the claim that sorting always saves states",
        read=Maze.parse,
        judge=_judge_sorting,
        example="a@b#@c",
        draw=_draw_sorting,
        taken=["aB@..c#@Cb", "aB@....c#@.Cb"],
        hints=[
            "Sorting merges two states in which the robots have changed places.",
            "Make it impossible for any robot to stand where another could.",
        ],
        reasoning="The claim is false. Sorting merges states in which robots have changed places, "
        "and in your maze they never can. It costs time there, and saves nothing.",
    ),
)
# Stored copies of lesson 4 have this exercise, and check it through this module.
vars(exercises)["steps_at_least"] = lesson04b.exercises.steps_at_least
