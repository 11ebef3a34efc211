"""The exercises of lesson 2: bit masks, and breadth-first search over (row, column, mask)."""

import operator
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from teachkit.draw import Picture, Scene, column, maze_picture, row, text, titled
from teachkit.exercises import Construction, Exercises, Function, Mistake, Prediction, plain
from teachkit.exercises import _random_cases as random_case
from teachkit.figures.maze.floors import flood_scene, is_entry, stopped, table_scene
from teachkit.figures.maze.masks import bit_headings, bit_row
from teachkit.figures.maze.searches import trails
from teachkit.figures.shapes import cell_size
from teachkit.figures.words import n_steps
from teachkit.language import say, say_n
from teachkit.maze import (
    Cell,
    Keys,
    Maze,
    State,
    escape,
    escape_maze,
    key_bfs,
    key_bit,
    next_states,
    visited_by_cell,
)
from teachkit.maze.flood import flood_of

__all__ = ["exercises"]

Table = dict[State, int]

# Mazes to build


def _with_target(source: Any) -> Maze:
    maze = Maze.parse(source)
    escape(maze)  # refuses a maze with robots or with no T, and says why
    return maze


def _draw_floors(maze: Maze) -> Scene:
    return flood_scene(stopped(flood_of(maze)), visited_by_cell(maze))


def _draw_both_routes(maze: Maze) -> Picture:
    size, panels = cell_size(maze.shape, 420, 280, largest=56), []
    routes = {say("first attempt"): visited_by_cell(maze).route, say("shortest"): escape(maze)}
    for name, route in routes.items():
        plan = maze_picture(maze, size, under=trails(maze, route.moves if route else (), size))
        found = n_steps(route.steps) if route else say("no route")
        panels.append(titled(f"{name}: {found}", plan))
    return row(*panels, gap=40)


def _judge_too_long(maze: Maze) -> bool | str:
    best, found = escape(maze), visited_by_cell(maze).route
    if best is None:
        return say("Your maze has no route at all.")
    if found is None:
        words = "The shortest route has {steps}, but `first_attempt` returns None."
        return say(words, steps=n_steps(best.steps))
    return found.steps > best.steps or say(
        "`first_attempt` returns {n}, which is right.", n=found.steps
    )


def _most_visits(maze: Maze) -> int:
    """The most times that any shortest route stands on one cell. 0 if there is no route."""
    search = key_bfs(maze)
    if search.goal is None:
        return 0
    distance, most = search.distance, 0
    before: dict[State, Counter[Cell]] = {state: Counter() for state in distance}
    for state, steps in distance.items():
        visits = before.pop(state) + Counter([state[:2]])
        if maze.is_target(state[:2]) and steps == distance[search.goal]:
            most = max(most, *visits.values())
        for following in next_states(maze, state):
            if distance.get(following) == steps + 1:
                before[following] |= visits  # for each cell, the larger count
    return most


def _judge_four_visits(maze: Maze) -> bool | str:
    most = _most_visits(maze)
    if most == 0:
        return say("Your maze has no route at all.")
    if most == 1:
        return say("No shortest route stands on a cell more than once.")
    return most >= 4 or say_n(
        "No shortest route stands on a cell more than {n} time.",
        "No shortest route stands on a cell more than {n} times.",
        most,
    )


# Masks


def has_key(mask: Keys, letter: str) -> bool:
    """Is this key in the mask?"""
    bit = 1 << (ord(letter) - ord("a"))
    return mask & bit != 0


def add_key(mask: Keys, letter: str) -> Keys:
    """The mask with this key in it."""
    bit = 1 << (ord(letter) - ord("a"))
    return mask | bit


def _mask_cases() -> Iterator[dict[str, Any]]:
    for mask, letter in [*product(range(8), "abc"), *product([0, 21, 42, 63], "def")]:
        yield {"mask": mask, "letter": letter}
    yield {"mask": 5, "letter": "z"}


def _run_both(case: dict[str, Any], has: Callable[..., Any], add: Callable[..., Any]) -> Any:
    """Any true value will do for has_key, such as the bit itself."""
    held = has(*case.values())
    return {"has_key": None if held is None else bool(held), "add_key": add(*case.values())}


def _draw_masks(case: dict[str, Any], result: dict[str, Any]) -> Picture:
    mask, letter, added = case["mask"], case["letter"], operator.index(result["add_key"])
    count = min(8, max(3, (mask | key_bit(letter) | added).bit_length()))
    rows = [bit_headings(count), bit_row(say("mask"), mask, count)]
    rows.append(bit_row(say("add {key}", key=letter), added, count))
    verdict = text(f"has_key({mask}, {letter!r}) → {result['has_key']}", 20, mono=True)
    return column(*rows, verdict, gap=6).scaled(0.75)


# The search


def steps_to_states(maze: Maze) -> Table:
    """The fewest steps to each (row, column, mask) state that can be reached."""
    start = (*maze.starts[0], 0)
    steps = {start: 0}
    queue = deque([start])
    while queue:
        row, column, mask = queue.popleft()
        for cell in maze.neighbours((row, column)):
            door = maze.door_at(cell)
            if door != 0 and mask & door == 0:
                continue
            state = (*cell, mask | maze.key_at(cell))
            if state not in steps:
                steps[state] = steps[row, column, mask] + 1
                queue.append(state)
    return steps


def _search_cases() -> Iterator[Maze]:
    rows = "ST ST. SAT SaAT aSAT SbBT aSBT TBSa SabAT aSbABT TBAbSa a.S.bABT"
    yield from map(Maze.parse, [*rows.split(), "S../.../..T", "a.S.b/.#A#./..BT#"])
    for seed in range(9):
        yield escape_maze(5, 7, keys=1 + seed % 3, loops=0.5, seed=seed)


def _judge_table(maze: Maze, table: Any) -> bool | str:
    if not isinstance(table, Mapping):
        return say("The result should be a dictionary from (row, column, mask) to steps.")
    table, right = plain(table), steps_to_states(maze)
    for state, steps in table.items():
        if not is_entry(state, steps):
            words = "Each entry should be (row, column, mask): steps. One is {state!r}: {steps!r}."
            return say(words, state=state, steps=steps)
        if state not in right:
            return say("No route leads to the state {state}, but you have it.", state=state)
        if steps != right[state]:
            words = "The fewest steps to {state} is {fewest}, and you have {yours}."
            return say(words, state=state, fewest=right[state], yours=steps)
    for state, steps in right.items():
        if state not in table:
            words = "Your result lacks the state {state}, which is reached at step {step}."
            return say(words, state=state, step=steps)
    return True


def _draw_table(maze: Maze, table: Any) -> Scene:
    return replace(table_scene(maze, table, 430, 250), notes={})


_PLUS, _EQUALS_ONE = {"mask | bit": "mask + bit"}, {"bit != 0": "bit == 1"}
_SHUT, _POP = "mask & door == 0", "queue.popleft()"
_PICK_UP = "mask | maze.key_at(cell)"
_LEAKS = {_PICK_UP: f"(mask := {_PICK_UP})"}
_LATE = {"key_at(cell)": "key_at((row, column))"}
_BY_CELL = {"state not in steps": "cell not in [it[:2] for it in steps]"}
_STEPS_KEPT = {_POP: f"here = {_POP}", "steps[row, column, mask]": "steps[here]"}

exercises = Exercises(
    Construction(
        "too_long",
        "A maze where the first attempt gives a wrong number",
        read=_with_target,
        judge=_judge_too_long,
        example="aSAT\n#.#.\n#...",
        draw=_draw_both_routes,
        mistakes=[
            Mistake(
                "no door",
                "A key matters only if it opens a door. Without both, visiting by cell is right.",
                when=lambda maze: (
                    not any(maze.door_at(cell) & maze.all_keys for cell in maze.doors)
                ),
            ),
            Mistake(
                "dies",
                "That is the failure that you have seen already. Give the wave another way to T.",
                when=lambda maze: bool(escape(maze)) and visited_by_cell(maze).goal is None,
            ),
        ],
        hints=[
            "Start from `aSAT`, where the first attempt misses the route of 4 steps.",
            "Add rows below it, with a way from S to T that needs no key and takes over 4 steps.",
        ],
        reasoning="The short route doubles back, so the first attempt misses it and reports the "
        "long one. That is worse than None, because nothing about the answer looks wrong.",
    ),
    Prediction(
        "mask_acd",
        "The mask that holds a, c and d",
        answer=0b1101,
        mistakes=[
            Mistake("a on the left", "Key a is the rightmost bit, worth 1.", answers=[11, 44]),
            Mistake(
                "adds places",
                "That adds up the keys' places in the alphabet. Each key is worth twice as much "
                "as the one before it.",
                answers=[5, 8],
            ),
            Mistake("from one", "Bits count from 0, so key a is worth 1, not 2.", answer=26),
            Mistake(
                "digits",
                "Those are the right bits, but Python reads them as a decimal number. Put `0b` in "
                "front, or add up what they are worth.",
                answer=1101,
            ),
        ],
        hints=[
            "Write one bit for each of d, c, b and a, in that order. They are worth 8, 4, 2, 1."
        ],
        reasoning="The bits are 1101, and 8 + 4 + 1 = 13.",
    ),
    Function(
        "keys",
        "Test for a key, and add one",
        worked=[has_key, add_key],
        cases=_mask_cases,
        more=lambda dice: {"mask": dice.getrandbits(8), "letter": dice.choice("abcdefgh")},
        run=_run_both,
        draw=_draw_masks,
        demo={"mask": 0b001, "letter": "c"},
        mistakes=[
            Mistake(
                "plus",
                "`add_key` goes wrong when the key is held already. Adding its bit a second time "
                "carries into the next column, and turns it into another key.",
                edit=_PLUS,
            ),
            Mistake(
                "xor",
                "`add_key` flips the bit, so a key that is picked up twice is lost. The bit should "
                "end up as 1 whatever it was.",
                edit={"mask | bit": "mask ^ bit"},
            ),
            Mistake(
                "equals 1",
                "`has_key` works only for key a. What is left after `&` is the key's own worth, "
                "such as 2 or 4, and not always 1.",
                edit=_EQUALS_ONE,
            ),
            Mistake(
                "plus and equals 1",
                "There is a slip in each. `has_key` works only for key a, and `add_key` goes wrong "
                "when the key is held already.",
                edit=_EQUALS_ONE | _PLUS,
            ),
            Mistake(
                "whole mask",
                "`has_key` works only when no other key is held. Pick out the one bit first.",
                edit={"& bit != 0": "== bit"},
            ),
            Mistake(
                "no shift",
                "That uses the key's place (0, 1, 2, …) where it needs the key's bit (1, 2, 4, …).",
                edit=[{"1 << ": ""}, {"mask | bit": "mask | bit.bit_length() - 1"}],
            ),
            Mistake(
                "from one",
                "Each key's bit is one place too far left. Key a is worth 1.",
                edit={"1 << ": "2 << "},
            ),
        ],
        hints=[
            'Both begin by finding the key\'s bit: `1 << (ord(letter) - ord("a"))`.',
            "Which operator keeps only that bit of the mask? Which sets it and leaves the rest?",
        ],
        reasoning="`mask & bit` is the bit if the key is held and 0 if not, so compare it with 0. "
        "`mask | bit` sets the bit, and changes nothing if it was set already.",
    ),
    Function(
        "steps_to_states",
        "BFS with keys",
        worked=steps_to_states,
        cases=_search_cases,
        more=lambda dice: random_case.maze(dice, "STabAB"),
        judge=_judge_table,
        draw=_draw_table,
        demo=Maze.parse("aS.bABT"),
        lines=250_000,
        nouns=("state",),
        forbids=("next_states", "can_enter"),
        ways=[{"column)):": "column))[::-1]:"}],
        mistakes=[
            Mistake(
                "door equals 1",
                "Only door A ever opens. For any other door, `mask & bit` is that key's worth, "
                "such as 2 or 4, and never 1.",
                edit={_SHUT: "mask & door != 1"},
            ),
            Mistake(
                "doors ignored",
                "Your search walks through doors without their keys.",
                edit={_SHUT: "False"},
            ),
            Mistake(
                "floor is shut",
                "Your search treats open floor as a shut door. There `door_at` gives 0, and no "
                "mask has a bit in common with 0, so test for that first.",
                edit={"door != 0 and ": ""},
            ),
            Mistake(
                "doors never open",
                "Your doors stay shut even when their keys are held.",
                edit={_SHUT: "True"},
            ),
            Mistake(
                "any key opens",
                "In your search any key opens any door. Test the door's own bit.",
                edit={_SHUT: "mask == 0"},
            ),
            Mistake(
                "door needs the whole mask",
                "Your doors open only when no other key is held. Test the door's own bit.",
                edit={_SHUT: "mask != door"},
            ),
            Mistake(
                "xor",
                "Your search puts a key down when it steps on that key's cell a second time.",
                edit={"mask | ": "mask ^ "},
            ),
            Mistake(
                "plus",
                "Your mask grows each time that it steps on the same key, so the states never end.",
                edit={"mask | ": "mask + "},
            ),
            Mistake(
                "no visited set",
                "Your search queues states that it has seen already, so it never ends.",
                edit={"state not in steps": "True"},
            ),
            Mistake("keys ignored", "Your search never picks up a key.", edit={_PICK_UP: "mask"}),
            Mistake(
                "visited by cell",
                "Your search never enters a cell twice, so it cannot walk back with a key. Mark "
                "the whole state as visited, mask included.",
                edit=[
                    _BY_CELL,
                    _BY_CELL | {"return steps": "return {s[:2]: steps[s] for s in steps}"},
                ],
            ),
            Mistake(
                "picks up late",
                "Your result has a state that stands on a key without holding it. Pick the key up "
                "as you step on to its cell, before the state is stored.",
                edit=[_LATE, _LATE | {_SHUT: "(mask | maze.key_at((row, column))) & door == 0"}],
            ),
            Mistake(
                "shared mask",
                "Once a key is found anywhere, all your later states hold it, even those that "
                "never went near it. Each state needs its own mask, made from its parent's.",
                edit=_LEAKS
                | _STEPS_KEPT
                | {"row, column, mask =": "row, column, _ =", "start = ": "mask = 0; start = "},
            ),
            Mistake(
                "mask leaks",
                "A key on one neighbour is also given to the neighbours that are tried after it. "
                "Leave the parent's mask as it is, and give the new mask another name.",
                edit=[_LEAKS, _LEAKS | _STEPS_KEPT],
            ),
        ],
        hints=[
            "Start with `(row, column, 0)` in the queue and in the dictionary, at 0 steps. The "
            "dictionary is also the record of what is visited.",
            "For each neighbour of a state's cell: skip it if it is a door whose bit is not in "
            "that state's mask.",
            "Otherwise make a new mask with the neighbour's key in it, under a new name. If that "
            "state is not in the dictionary, add it and queue it.",
        ],
        reasoning="The mask travels inside each state, so every route has its own keys, and a cell "
        "can be visited once with each mask. The rest is the BFS of lesson 1.",
    ),
    Construction(
        "four_visits",
        "A shortest route that stands on one cell four times",
        read=_with_target,
        judge=_judge_four_visits,
        example="#a####\nbSABCT\n#c####",
        draw=_draw_floors,
        mistakes=[
            Mistake(
                "too few keys",
                "A shortest route never repeats a state, so each return to a cell needs a new key. "
                "How many keys do three returns need?",
                when=lambda maze: maze.all_keys.bit_count() < 3,
            )
        ],
        hints=[
            "The four visits must be on four different floors.",
            "Put S at a crossroads, with a key in each of three dead ends. Make every key needed.",
        ],
        reasoning="Each visit is on a lower floor than the one before. A route changes floor at "
        "most once for each key, so with k keys a shortest one visits no cell over k + 1 times.",
    ),
)
