"""Lesson 10's exercises: count the states, write out a tour, order it, and bring the robot home."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise, permutations
from typing import Any

import numpy as np

from teachkit.draw import Picture, Scene, board_picture
from teachkit.errors import InputError
from teachkit.exercises import Construction, Exercises, Function, Mistake, Prediction, plain
from teachkit.exercises import _random_cases as random_case
from teachkit.figures.lights.tours import MOST_MOVES, race_scene, tour_scene
from teachkit.figures.words import n_steps
from teachkit.language import later, say, say_n
from teachkit.lights import Game, cheapest_tour
from teachkit.lights.lamplighter import next_stops
from teachkit.lights.town import STEPS, Cell, Town
from teachkit.search import cheapest_first, path_to

__all__ = ["exercises"]

_LONGEST_STREET = 14


# Worked solutions


def moves_for(start: Cell, buttons: list[Cell]) -> str:
    moves = ""
    row, column = start
    for next_row, next_column in buttons:
        down, right = next_row - row, next_column - column
        moves += "D" * down + "U" * -down + "R" * right + "L" * -right + "P"
        row, column = next_row, next_column
    return moves


def steps_along(cells: Sequence[Cell]) -> int:
    return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(cells))


def best_order(start: Cell, buttons: list[Cell]) -> list[Cell]:
    return list(min(permutations(buttons), key=lambda order: steps_along([start, *order])))


def trip_through(town: Town, buttons: list[Cell]) -> str:
    start = (town.mask_of(buttons), town.start)
    found = cheapest_first(start, lambda stop: next_stops(town, stop))
    trips = []
    for stop in found.distance:
        left, last = stop
        if left == 0:
            order = [cell for _, cell in path_to(stop, found.parents)[1:]]
            trips.append(town.moves_through(order) + town.walk(last, town.start))
    return min(trips, key=len)


def round_trip(board: str) -> str | None:
    town = Town(board)
    trips = [trip_through(town, buttons) for buttons in town.solutions()]
    return min(trips, key=len, default=None)


# Reading and drawing a learner's tour


def _letters(result: Any) -> str:
    """The moves as one string. A list of letters will do."""
    moves = plain(result)
    if isinstance(moves, tuple) and all(isinstance(move, str) for move in moves):
        moves = "".join(moves)
    if not isinstance(moves, str) or set(moves) - set("UDLRP"):
        raise InputError(say('Expected a string of the letters U, D, L, R and P, such as "RRP".'))
    return moves


def _pressed(start: Cell, result: Any) -> list[Cell]:
    """Where these moves press, on a board with no edges."""
    (row, column), cells = start, []
    for move in _letters(result):
        down, right = STEPS.get(move, (0, 0))
        row, column = row + down, column + right
        if move == "P":
            cells.append((row, column))
    return cells


def _town_for(start: Cell, buttons: list[Cell]) -> Town:
    """A board that these buttons clear."""
    rows, columns = np.max([start, *buttons, (1, 1)], axis=0) + 1
    game = Game.grid(int(rows), int(columns))
    board = game.board(0)
    for button in buttons:
        board = game.press(board, button)
    return Town(board, game=game, start=start)


def _played(town: Town, result: Any) -> Scene:
    """The moves, as far as they can be made."""
    moves, made = _letters(result)[:MOST_MOVES], -1
    with suppress(InputError):
        for _ in town.replay(moves):
            made += 1
    return tour_scene(town, moves[:made])


# From buttons to moves

_Errand = tuple[Cell, list[Cell]]  # the start, and the buttons

_WALKS: list[_Errand] = [
    ((0, 0), []),
    ((0, 0), [(0, 0)]),
    ((0, 0), [(0, 1)]),
    ((0, 0), [(2, 0)]),
    ((0, 0), [(0, 1), (0, 2)]),
    ((0, 0), [(0, 2), (0, 1)]),
    ((0, 0), [(1, 1), (0, 1)]),
    ((1, 1), [(1, 2)]),
    ((2, 2), [(0, 1), (2, 0), (1, 3)]),
    ((0, 0), [(1, 1), (3, 2), (0, 2), (0, 3)]),
]


def _judge_moves(case: _Errand, result: Any) -> bool | str:
    start, buttons = case
    if (pressed := _pressed(start, result)) != buttons:
        if not pressed:
            return say("Those moves press nothing.")
        return say("Those moves press {cells}.", cells=", ".join(map(str, pressed)))
    least, cost = len(moves_for(start, buttons)), len(_letters(result))
    return cost == least or say_n(
        "Those are the right buttons for {n} move, but {least} will do.",
        "Those are the right buttons for {n} moves, but {least} will do.",
        cost,
        least=least,
    )


# The best order

_ORDERS: list[_Errand] = [
    ((0, 0), []),
    ((0, 0), [(0, 1)]),
    ((0, 0), [(0, 2), (0, 1)]),
    ((0, 0), [(0, 1), (0, 2)]),
    ((0, 2), [(0, 0), (0, 1)]),
    ((0, 0), [(0, 3), (1, 0)]),
    ((0, 0), [(0, 1), (0, 3), (2, 0)]),
    ((0, 2), [(0, 0), (0, 3), (0, 5)]),
    ((0, 0), [(0, 2), (0, 3), (1, 1), (3, 2)]),
    ((0, 0), [(3, 3), (1, 0), (0, 1), (2, 0), (0, 3)]),
    ((2, 2), [(0, 0), (0, 4), (2, 3), (4, 0), (4, 4)]),
    ((0, 0), [(0, 1), (0, 3), (1, 2), (2, 0), (3, 1), (3, 3)]),
]


def _order(case: _Errand, result: Any) -> list[Cell]:
    order = plain(result)
    if not isinstance(order, tuple) or sorted(order, key=str) != sorted(case[1], key=str):
        words = "Expected a list that holds each of the buttons once, and nothing else."
        raise InputError(say(words))
    return list(order)


def _judge_order(case: _Errand, result: Any) -> bool | str:
    steps = steps_along([case[0], *_order(case, result)])
    least = steps_along([case[0], *best_order(*case)])
    return steps == least or say(
        "That order takes {steps}, and the best takes {least}.", steps=n_steps(steps), least=least
    )


def _nearest_first(start: Cell, buttons: list[Cell]) -> list[Cell]:
    order, left = [start], list(buttons)
    while left:
        order.append(min(left, key=lambda button: steps_along([order[-1], button])))
        left.remove(order[-1])
    return order[1:]


# An upset in a street


def _judge_street(town: Town) -> bool | str:
    if not _is_street(town):
        return say_n(
            "A street is one row of at most {n} light, with no holes.",
            "A street is one row of at most {n} lights, with no holes.",
            _LONGEST_STREET,
        )
    fewest, cheapest = cheapest_tour(town, fewest_presses=True), cheapest_tour(town)
    if not (fewest and cheapest):
        return say("No tour clears this street.")
    return cheapest.cost < fewest.cost or say("No tour beats the fewest presses on this street.")


def _draw_street(town: Town) -> Picture | Scene:
    fewest, cheapest = cheapest_tour(town, fewest_presses=True), cheapest_tour(town)
    if fewest and cheapest:
        return race_scene(town, fewest, cheapest, editable=False)
    return board_picture(town.board, game=town.game)


def _is_street(town: Town) -> bool:
    return town.game.shape[0] == 1 and len(town.bit) == town.game.shape[1] <= _LONGEST_STREET


# The round trip

_BOARDS = """
    11 00 10 011 110/001 000/101 00/10/11 00000100 01110011 0_1 001/111/110 10110/10110 11110/11011
    00111/11011 1101/0__1/1011 00000/00011/00110/01001
""".split()

_best_trip = cache(round_trip)


def _judge_trip(board: str, result: Any) -> bool | str:
    best = _best_trip(board)
    if best is None or result is None:
        if best is not None:
            return say("There is a round trip that clears this board.")
        return result is None or say("No tour clears this board, so the answer is None.")
    town, moves = Town(board), _letters(result)
    *_, (cell, lit) = town.replay(moves)
    if lit:
        return say_n("That leaves {n} light on.", "That leaves {n} lights on.", lit.bit_count())
    if cell != town.start:
        return say("The robot ends at {cell}, and home is {home}.", cell=cell, home=town.start)
    return len(moves) == len(best) or say(
        "That costs {cost}, and the best costs {least}.", cost=len(moves), least=len(best)
    )


def _tour_then_home(board: str) -> str | None:
    tour = cheapest_tour(town := Town(board))
    if tour is None:
        return None
    *_, (last, _) = town.replay(tour.moves)
    return tour.moves + town.walk(last, town.start)


_HOME, _ALL = " + town.walk(last, town.start)", "town.solutions()"
_HOME_AFTERWARDS = later(
    "Your code finds a best one-way tour, and then walks home. A dearer tour may end nearer home, "
    "so add that walk before you compare."
)

exercises = Exercises(
    Prediction(
        "reachable",
        "The states that a 4×4 robot can reach",
        answer=16 * 2**12,
        mistakes=[
            Mistake(
                "every board",
                "That counts all 2¹⁶ boards. From one board, presses reach only some of them.",
                answer=16 * 2**16,
            ),
            Mistake(
                "no robot",
                "That is the number of boards. Two states with the same lights still differ if "
                "the robot stands on different cells.",
                answer=2**12,
            ),
            Mistake(
                "adds",
                "The robot can stand on any cell with each of the boards, so multiply.",
                answers=[16 + 2**12, 16 + 2**16],
            ),
            Mistake(
                "nullity",
                "2⁴ is the number of quiet patterns, which change nothing. The number of "
                "different changes comes from the rank.",
                answer=16 * 2**4,
            ),
        ],
        hints=[
            "Count the cells where the robot can stand, and the boards that presses can make.",
            "Each of the 12 independent buttons doubles the number of boards.",
        ],
        reasoning="Presses reach 2¹² boards, since the rank is 12. Walking changes no light, so "
        "the robot can be on any of the 16 cells with each: 16 × 4,096 = 65,536. That this is "
        "also 2¹⁶ is a coincidence.",
    ),
    Function(
        "moves_for",
        "From buttons to moves",
        worked=moves_for,
        cases=_WALKS,
        more=random_case.errand,
        judge=_judge_moves,
        # Two tours may differ in whether they take rows or columns first.
        compare=lambda one, other: _pressed((0, 0), one) == _pressed((0, 0), other),
        draw=lambda case, result: _played(_town_for(*case), result),
        mistakes=[
            Mistake(
                "never moves on",
                "Your code measures every walk from the start. After a press, the robot is "
                "standing on that button.",
                edit={"row, column = next_row, next_column": "pass"},
            ),
            Mistake(
                "only forwards",
                'The robot never goes up or left. `"R" * -2` is the empty string, so a negative '
                "difference needs a letter of its own.",
                edit={'"U"': '""', '"L"': '""'},
            ),
            Mistake(
                "start ignored",
                "Your code sets out from (0, 0). The robot begins at `start`.",
                edit={"= start": "= 0, 0"},
            ),
        ],
        hints=[
            "Keep the robot's row and column in two variables, and update them at each button.",
            '`"D" * 3` is `"DDD"`, and `"D" * -3` is `""`.',
        ],
        reasoning="With no holes, any walk that never moves away from the button is a shortest "
        "one, so fix the row and then the column. A letter times a negative number is empty, "
        "which picks the right one of each pair of letters.",
    ),
    Function(
        "best_order",
        "The best order",
        worked=best_order,
        cases=_ORDERS,
        more=random_case.errand,
        judge=_judge_order,
        draw=lambda case, result: _played(
            _town_for(*case), moves_for(case[0], _order(case, result))
        ),
        ways=[
            {"permutations(buttons)": f"sorted(permutations(buttons), reverse={it})"}
            for it in (0, 1)
        ],
        mistakes=[
            Mistake(
                "nearest first",
                "Your code always walks to the nearest button. As with keys, that commits too "
                "early: it can leave a button behind, and pay to come back.",
                like=_nearest_first,
            ),
            Mistake(
                "by distance",
                "You sort the buttons by their distance from the start. But each walk begins where "
                "the last one ended.",
                like=lambda start, cells: sorted(cells, key=lambda it: steps_along([start, it])),
            ),
            Mistake(
                "first walk",
                "Your code counts the steps between buttons, but not those from `start` to the "
                "first one.",
                edit={"[start, *order]": "order"},
            ),
            Mistake(
                "returns",
                "Your code counts a walk back to the start. The robot need not return.",
                edit={"*order]": "*order, start]"},
            ),
        ],
        hints=[
            "Write a function that adds up the steps of one order, beginning at `start`.",
            "`min(permutations(buttons), key=steps)` gives the order for which `steps` is least.",
        ],
        reasoning="Every order presses the same buttons, so only the steps matter. Trying them "
        "all cannot miss the best, but each extra button multiplies the work.",
    ),
    Construction(
        "street",
        "Test the claim that the fewest presses are the cheapest",
        read=Town,
        judge=_judge_street,
        example="00000100",
        draw=_draw_street,
        mistakes=[
            Mistake(
                "one solution",
                "Every street of this length has exactly one solution, so there is nothing to "
                "choose. Find a length with a quiet pattern.",
                when=lambda town: _is_street(town) and not town.game.nullity,
            ),
            Mistake(
                "unsolvable",
                "Work backwards: choose the presses first, and see which lights they turn on.",
                when=lambda town: _is_street(town) and not town.solutions(),
            ),
            Mistake(
                "too short",
                "This street has two solutions, but it is too short for the walk to outweigh the "
                "extra presses. Try the next length that has a quiet pattern.",
                when=lambda town: _is_street(town) and len(town.bit) < 8,
            ),
            Mistake(
                "too near",
                "This length can work. Put the short solution's presses at the far end, so that "
                "adding the quiet pattern cancels them.",
                when=_is_street,
            ),
        ],
        hints=[
            "You need two solutions, so `Game.grid(1, n).null_space` must not be empty.",
            "In a street, a tour costs its presses plus the column of its last press.",
            "11011011 is quiet. Split it into a short part far from the robot, and a longer part "
            "near it. Both parts change the same lights.",
        ],
        reasoning="The claim is false. Adding the quiet pattern cancels the presses at the far "
        "end, and the steps that this saves are more than the presses that it adds.",
    ),
    Function(
        "round_trip",
        "Home by dawn",
        worked=round_trip,
        cases=_BOARDS,
        more=random_case.town,
        judge=_judge_trip,
        draw=lambda board, result: _played(Town(board), "" if result is None else result),
        demo="00111/11011",
        compare=lambda one, other: one is other or len(one) == len(other),
        mistakes=[
            Mistake(
                "not home",
                "The lights are off, but the robot has not walked home.",
                edit={_HOME: ""},
            ),
            Mistake(
                "one solution",
                "Your trip is the best for a solution with the fewest presses. Another solution, "
                "even one with more presses, can have a shorter trip: try them all.",
                edit=[{_ALL: f"{_ALL}[:1]"}, {_ALL: f"{_ALL} if len(buttons) == len({_ALL}[0])"}],
            ),
            Mistake(
                "home afterwards",
                _HOME_AFTERWARDS,
                edit={"key=len)": "key=lambda trip: trip.rfind('P'))"},
            ),
            Mistake("home afterwards", _HOME_AFTERWARDS, like=_tour_then_home),
        ],
        hints=[
            "Start with one solution from `town.solutions()`, and read `tour_through` again.",
            "Several states have no buttons left: one for each button that can be the last. "
            "Do not stop at the first to be popped.",
            "For each of those states, add `town.walk(cell, town.start)` to its moves. Keep the "
            "shortest, over all the states and all the solutions.",
        ],
        reasoning="Going home changes neither which sets of presses work nor the state. It "
        "changes the goal. Dijkstra gives the cheapest way to finish on each button, and the "
        "best trip is one of those with its walk home, for one of the solutions.",
    ),
)
