"""A puzzle for each lesson. Every student's is as hard as the next, and any right answer counts."""

import heapq
import json
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, count, pairwise
from random import Random
from typing import Any

import numpy as np

from teachkit.draw import Picture, board_picture, maze_picture, row, titled
from teachkit.errors import InputError
from teachkit.exercises.homework.forms import KEY_LETTERS
from teachkit.exercises.lesson03b import pop, push
from teachkit.exercises.lesson11 import with_turns
from teachkit.figures.colours import key_colour
from teachkit.figures.maze.mazes import trail
from teachkit.language import later, say
from teachkit.lights import Game, Town, cheapest_tour, tour_through
from teachkit.lights.town import STEPS
from teachkit.maze import (
    Cell,
    Maze,
    collect,
    collect_maze,
    escape,
    key_bit,
    nearest_first,
    next_states,
    visited_by_cell,
)
from teachkit.maze.generate import mazes_of_length
from teachkit.maze.turns import take_turns
from teachkit.search import breadth_first, cheapest_first
from teachkit.search.events import Recorder

_FIRST_SIX = "abcdef"


@dataclass(frozen=True)
class Puzzle:
    """A puzzle is text. `cost` replays an answer, and raises an InputError if it does not work."""

    task: str
    example: str  # of the answer's form, and no answer to any student's puzzle
    properties: str  # what every student's puzzle has in common
    section: str
    attempt: Callable[[Random], str | None]  # a puzzle, or None if this one lacks the properties
    cost: Callable[[str, Any], int]
    best: int  # the cost of a best answer
    solve: Callable[[str], Any]
    show: Callable[[str, Any], Picture] | None = None  # what an answer does, right or wrong

    def make(self, seed: str) -> str:
        return next(filter(None, (self.attempt(Random(f"{seed}/{n}")) for n in count())))


def _text(maze: Maze) -> str:
    return "/".join(maze.rows)


def _fewest_moves(start: Any, moves: Callable[[Any], dict[str, Any]], is_goal: Any) -> str:
    """`moves(state)` has the next states, each under the letter of its move."""
    path = breadth_first(start, lambda state: moves(state).values(), is_goal).path
    return "".join(next(it for it, to in moves(a).items() if to == b) for a, b in pairwise(path))


# Routes


def _route_maze(dice: Random, steps: int, keys: int) -> str | None:
    options = {"rows": 9, "columns": 15, "keys": keys, "loops": 0.2}
    maze = next(mazes_of_length(dice.getrandbits(60), steps, "escape", options))
    if keys:
        return _text(maze) if len(maze.keys) == keys and not visited_by_cell(maze).route else None
    return _text(maze) if len(take_turns(maze, stack=True)[0].path) - 1 > steps else None


def _wall(cells: list[Cell]) -> str:
    return say("Move {n}, from {cell}, meets a wall or the edge.", n=len(cells), cell=cells[-1])


def _walked(maze: Maze, moves: str) -> tuple[list[Cell], str]:
    """The cells as far as the moves can be made, and what stops the next."""
    cells, mask = [maze.starts[0]], 0
    for down, right in map(STEPS.__getitem__, moves):
        cell = cells[-1][0] + down, cells[-1][1] + right
        if cell not in maze.neighbours(cells[-1]):
            return cells, _wall(cells)
        if not maze.can_enter(cell, mask):
            door = "Move {n}, from {cell}, meets door {door}, and you do not have its key."
            return cells, say(door, n=len(cells), cell=cells[-1], door=maze[cell])
        cells.append(cell)
        mask |= maze.key_at(cell)
    return cells, ""


def _walk(text: str, moves: str, follow: Any = _walked) -> int:
    cells, obstacle = follow(maze := Maze.parse(text), moves)
    if obstacle:
        raise InputError(obstacle)
    if not maze.is_target(cells[-1]):
        raise InputError(say("The route ends at {cell}, and not on T.", cell=cells[-1]))
    return len(cells) - 1


def _show_route(text: str, moves: str, follow: Any = _walked) -> Picture:
    cells, obstacle = follow(maze := Maze.parse(text), moves)
    title = say("Your route, as far as it gets" if obstacle else "Your route")
    return titled(title, maze_picture(maze, 32, under=trail(cells, 32)))


def _best_route(text: str) -> str:
    maze, names = Maze.parse(text), {step: name for name, step in STEPS.items()}
    route = escape(maze)
    cells = [maze.starts[0], *(cell for _, cell in (route.moves if route else ()))]
    return "".join(names[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(cells))


def _route(steps: int, keys: int, properties: str, section: str) -> Puzzle:
    return Puzzle(
        later(
            "Give a shortest route from `S` to `T`, as a string of the moves `U`, `D`, `L` and `R`."
        ),
        '"RRDL"',
        later(
            "9×15, with a shortest route of exactly {steps} steps; {more}",
            steps=steps,
            more=properties,
        ),
        section,
        lambda dice: _route_maze(dice, steps, keys),
        _walk,
        steps,
        _best_route,
        _show_route,
    )


# A calculator


def _buttons(text: str, n: int) -> dict[str, int]:
    """What each button makes of n, if the display can show it."""
    _, _, plus, times, minus = json.loads(text)
    results = {"A": n + plus, "B": n * times, "C": n - minus}
    return {button: after for button, after in results.items() if 0 <= after <= 999}


def _calculator(dice: Random) -> str | None:
    start, plus, minus = dice.sample(range(2, 14), 3)
    text = json.dumps([start, dice.randint(100, 999), plus, dice.randint(2, 4), minus])
    return text if len(_best_buttons(text)) == 8 else None


def _best_buttons(text: str) -> str:
    start, goal, *_ = json.loads(text)
    return _fewest_moves(start, lambda n: _buttons(text, n), lambda n: n == goal)


def _calculate(text: str, presses: str) -> int:
    n, goal, *_ = json.loads(text)
    for number, button in enumerate(presses, 1):
        if button not in _buttons(text, n):
            message = "Press {at}, from {n}, leaves the range 0 to 999."
            raise InputError(say(message, at=number, n=n))
        n = _buttons(text, n)[button]
    if n != goal:
        raise InputError(say("Those presses end at {n}, and not at {goal}.", n=n, goal=goal))
    return len(presses)


# Orders of keys


def _order_maze(dice: Random, steps: int, robots: int) -> str | None:
    maze = collect_maze(9, 13, keys=6, robots=robots, loops=0, seed=dice.getrandbits(60))
    best, greedy = collect(maze), len(maze.keys) == 6 and nearest_first(maze)
    is_fit = best and greedy and steps == best.steps < greedy.steps
    return own_letters(_text(maze), dice) if is_fit else None


def own_letters(text: str, dice: Random) -> str:
    """Other letters for the keys and doors, so that one student's order is none for the next."""
    letters = _FIRST_SIX
    while set(letters) == set(_FIRST_SIX) or len(set(map(key_colour, letters))) < 6:
        letters = "".join(dice.sample(KEY_LETTERS, 6))
    return text.translate(str.maketrans(_FIRST_SIX + _FIRST_SIX.upper(), letters + letters.upper()))


def _way_to(maze: Maze, state: Any, key: str, named: int) -> Any:
    """Keys are picked up on the way, but only the doors of those `named` may be opened."""

    def moves(state: Any) -> Any:
        return (it for it in next_states(maze, state) if maze.can_enter(it[:2], named))

    return breadth_first(state, moves, lambda it: it[2] & key_bit(key))


def _fetch(text: str, order: str) -> int:
    maze = Maze.parse(text)
    if sorted(order) != (keys := sorted(maze.keys.values())):
        raise InputError(say("Name each of your keys once: {keys}.", keys=", ".join(keys)))
    positions, mask, steps = list(maze.starts), 0, 0
    # Sheets with the keys a to f were handed out under a rule that lets every order work.
    named = maze.all_keys if set(order) == set(_FIRST_SIX) else 0
    for key in order:
        for robot, cell in enumerate(positions):
            found = _way_to(maze, (*cell, mask), key, named)
            if found.goal:
                positions[robot], mask, steps = found.goal[:2], found.goal[2], steps + found.cost
                break
        else:
            message = "Key {key} lies behind a door whose key comes later in your order."
            raise InputError(say(message, key=key))
        named |= key_bit(key)
    return steps


def _best_order(text: str) -> str:
    route = collect(maze := Maze.parse(text))
    return "".join(
        dict.fromkeys(maze[cell] for _, cell in (route.moves if route else ()) if cell in maze.keys)
    )


def _order(steps: int, robots: int, section: str) -> Puzzle:
    return Puzzle(
        later(
            "In which order should the keys be fetched, to collect them all in the fewest steps? "
            "Give all their letters as a string, with each door's key before any key behind that "
            "door."
        ),
        '"abc"',
        later(
            "9×13, {robots} of `@` and 6 keys; the best takes exactly {steps} steps, and "
            "nearest-first takes more",
            robots=robots,
            steps=steps,
        ),
        section,
        lambda dice: _order_maze(dice, steps, robots),
        _fetch,
        steps,
        _best_order,
    )


# A heap


def _heap_after(text: str) -> list[int]:
    heap, entry = json.loads(text)
    push(heap, entry)
    pop(heap)
    return heap


def _heap_task(dice: Random) -> str | None:
    entry, *heap = dice.sample(range(1, 60), 12)
    heapq.heapify(heap)
    text = json.dumps([heap, entry])
    rises_twice = heap[0] < entry < heap[2]
    return text if rises_twice and _heap_after(text).index(heap[5]) > 2 else None


def _same_heap(text: str, heap: np.ndarray) -> int:
    wrong = np.flatnonzero(heap != (right := _heap_after(text)))
    if len(wrong):
        message = "Your list is first wrong at index {at}, which should hold {entry}."
        raise InputError(say(message, at=wrong[0], entry=right[wrong[0]]))
    return 0


# The pops of A*


def _heap_events(text: str) -> list[Any]:
    (graph, bounds), heap = json.loads(text), Recorder()
    cheapest_first("S", lambda node: graph[node].items(), "G".__eq__, bounds.get, heap=heap)
    return heap.events


def _pops(text: str) -> str:
    return "".join(event.node for event in _heap_events(text) if event.kind == "pop")


def _bounded_graph(dice: Random) -> str | None:
    """No two entries tie, so there is one right order."""
    nodes = ["S", *dice.sample("ABCDE", 5), "G"]
    graph: dict[str, dict[str, int]] = {node: {} for node in nodes}
    for at, on in combinations(range(7), 2):
        if on - at == 1 or on - at == 2 and dice.random() < 0.8:
            graph[nodes[at]][nodes[on]] = dice.randint(1, 5 * (on - at))
    left = {"G": 0}
    for node in nodes[-2::-1]:
        left[node] = min(length + left[after] for after, length in graph[node].items())
    bounds = {node: dice.randint(0, left[node]) for node in nodes} | {"S": 0}
    text = json.dumps([graph, bounds])
    totals = [event.cost for event in _heap_events(text) if event.kind == "push"]
    pops = _pops(text)
    is_fit = len(set(totals)) == len(totals) and (len(pops), len(set(pops))) == (7, 6)
    return text if is_fit else None


def _same_pops(text: str, order: str) -> int:
    right = _pops(text)
    for number, (theirs, ours) in enumerate(zip(order, right, strict=False), 1):
        if theirs != ours:
            message = "Pop {n} is {ours}, and not {theirs}."
            raise InputError(say(message, n=number, ours=ours, theirs=theirs))
    if len(order) != len(right):
        raise InputError(say("There are {n} pops, and the last is G.", n=len(right)))
    return 0


# Boards


def _line(game: Game, board: Any) -> str:
    return game.text(board).replace("\n", "/")


def _check_dark(board: np.ndarray) -> None:
    if lit := [str((row, column)) for row, column in np.argwhere(board).tolist()]:
        words = "That leaves lights on at {at}." if lit[1:] else "That leaves a light on at {at}."
        raise InputError(say(words, at=", ".join(lit)))


def _show_presses(game: Game, text: str, x: np.ndarray) -> Picture:
    return row(
        titled(say("Your presses"), board_picture(text, 44, presses=x, game=game)),
        titled(say("After them"), board_picture(game.apply(text, x), 44, game=game)),
        gap=40,
    )


def _presses(
    game: Game, presses: int, task: str, more: str, section: str, *, quiet: bool = False
) -> Puzzle:
    def attempt(dice: Random) -> str | None:
        board = game.scramble(dice.getrandbits(60), presses=presses)
        first: Any = game.solve(board).solution
        return _line(game, board) if not quiet or first.sum() >= presses + 2 else None

    def cost(text: str, x: np.ndarray) -> int:
        _check_dark(game.apply(text, x))
        return int(x.sum())

    rows, columns = game.shape
    return Puzzle(
        later(
            "{task} Give the presses as text in the shape of the board, with `/` between rows.",
            task=task,
        ),
        '"' + "/".join(["0" * columns] * rows) + '"',
        later(
            "{size}, cleared by exactly {n} presses at best; {more}",
            size=f"{rows}×{columns}",
            n=presses,
            more=more,
        ),
        section,
        attempt,
        cost,
        presses,
        lambda text: _line(game, game.solve(text).best),
        lambda text, x: _show_presses(game, text, x),
    )


_FOUR = Game.grid(4, 4)


def _impossible(dice: Random) -> str | None:
    """The holes leave one parity pattern. Of the whole 4×4's, each would prove half the class's."""
    cells = list("_____11111111000")
    dice.shuffle(cells)
    text = "/".join("".join(cells[at : at + 4]) for at in range(0, 16, 4))
    game = Game.outline(text)
    if game.nullity != 1 or (y := game.solve(text).witness) is None:
        return None
    return text if y.sum() >= 5 and (y.ravel() @ _FOUR.matrix % 2).any() else None


def _proves(text: str, marks: np.ndarray) -> int:
    game = Game.outline(text)
    if len(holes := np.argwhere(marks * ~game.is_light).tolist()):
        raise InputError(say("You mark {cell}, which is a hole.", cell=tuple(holes[0])))
    if not (y := game.light_vector(marks)).any():
        raise InputError(say("No light is marked."))
    if len(odd := np.flatnonzero(y @ game.matrix % 2)):
        message = "Button {at} changes an odd number of your marks."
        raise InputError(say(message, at=game.buttons[odd[0]]))
    if y @ game.light_vector(text) % 2 == 0:
        raise InputError(say("That is a parity pattern, but an even number of its lights are on."))
    return 0


def _town(dice: Random) -> str | None:
    town = Town(_FOUR.scramble(dice.getrandbits(60)))
    best, first = cheapest_tour(town), _FOUR.solve(town.board).solution
    if not best or best.cost != 12 or first is None:
        return None
    other = tour_through(town, [(row, column) for row, column in np.argwhere(first).tolist()])
    return _line(_FOUR, town.board) if other and other.cost > 12 else None


def _pressed(moves: str) -> np.ndarray:
    """The buttons that a tour presses an odd number of times, until it leaves the board."""
    x, cell = np.zeros((4, 4), int), (0, 0)
    for move in moves:
        down, right = STEPS.get(move, (0, 0))
        if (cell := (cell[0] + down, cell[1] + right)) not in _FOUR.buttons:
            break
        x[cell] ^= move == "P"
    return x


def _tour(text: str, moves: str) -> int:
    list(Town(text).replay(moves))  # which refuses a step off the board
    _check_dark(_FOUR.apply(text, _pressed(moves)))
    return len(moves)


def _best_tour(text: str) -> str:
    tour = cheapest_tour(Town(text))
    return tour.moves if tour else ""


# A robot that turns


def _turned(maze: Maze, state: Any, move: str) -> Any:
    (row, column), (down, right) = state
    if move != "F":
        return (row, column), ((right, -down) if move == "R" else (-right, down))
    ahead = row + down, column + right
    return (ahead, (down, right)) if ahead in maze.neighbours((row, column)) else None


def _driven(maze: Maze, moves: str) -> tuple[list[Cell], str]:
    """As `_walked`, with a cell for each move, whether it is a step or a turn."""
    states = [(maze.starts[0], (0, 1))]
    for move in moves:
        if not (state := _turned(maze, states[-1], move)):
            break
        states.append(state)
    cells = [cell for cell, _ in states]
    return cells, _wall(cells) if len(cells) <= len(moves) else ""


def _best_drive(text: str) -> str:
    maze = Maze.parse(text)
    return _fewest_moves(
        (maze.starts[0], (0, 1)),
        lambda state: {move: it for move in "FLR" if (it := _turned(maze, state, move))},
        lambda state: maze.is_target(state[0]),
    )


def _turning_maze(dice: Random) -> str | None:
    """S and T vary within their corners, or one route would suit too many students."""
    cells, corner = dice.choices("..#", k=63), (0, 1, 2, 9, 10, 11)
    cells[dice.choice(corner)], cells[-1 - dice.choice(corner)] = "S", "T"
    maze = Maze(tuple("".join(cells[at : at + 9]) for at in range(0, 63, 9)))
    if with_turns(maze) != 20:
        return None
    moves = "R" + _best_route(_text(maze))
    turns = sum(1 + (a + b in ("RL", "LR")) for a, b in pairwise(moves) if a != b)
    return _text(maze) if len(moves) - 1 + turns > 20 else None


PUZZLES = {
    "1": _route(
        30, 0, later("a stack finds a longer one"), "Why the first arrival is the shortest"
    ),
    "2": _route(
        50,
        3,
        later("3 keys, all needed; visited by cell finds no route"),
        "What must a search remember?",
    ),
    "2b": Puzzle(
        later(
            "A calculator has three buttons, and its display holds the numbers from 0 to 999. The "
            "puzzle lists the start, the goal, what `A` adds, what `B` multiplies by and what `C` "
            "subtracts. Give the fewest presses that reach the goal, as a string of those letters."
        ),
        '"ABBC"',
        later("a goal of three digits, which takes exactly 8 presses"),
        "The path too",
        _calculator,
        _calculate,
        8,
        _best_buttons,
    ),
    "3": _order(120, 1, "Why not fetch the nearest key?"),
    "3b": Puzzle(
        later(
            "The puzzle is a heap, and then a number. Push that number, and then pop once. Give "
            "the list that is left."
        ),
        "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]",
        later("11 entries; the push takes 2 swaps, and the pop at least 2"),
        "Pop: fill the hole, and sink",
        _heap_task,
        _same_heap,
        0,
        _heap_after,
    ),
    "4": _order(80, 2, "The state is (positions, mask)"),
    "4b": Puzzle(
        later(
            "The puzzle is a graph with one-way edges, and a bound for each node. Run A\\* from "
            "`S` to `G`, with reopening. Give the nodes in the order of their pops, as a string. "
            "Leave out stale entries."
        ),
        '"SABG"',
        later("7 nodes, no bound too high and no ties; 7 pops, with one node popped twice"),
        "Two ways out",
        _bounded_graph,
        _same_pops,
        0,
        _pops,
    ),
    "5": _presses(
        Game.grid(3, 4),
        5,
        later("Turn every light off."),
        later("it has one solution"),
        "The whole puzzle in one equation",
    ),
    "6": _presses(
        Game.grid(3, 4),
        6,
        later("Turn every light off, by elimination."),
        later("it has one solution"),
        "Pivots",
    ),
    "7": Puzzle(
        later(
            "This board has no solution. Give a parity pattern that proves it, as text in the "
            "shape of the board, with 1 for a marked light and 0 anywhere else. A `_` in the "
            "puzzle is a hole: it has no light and no button."
        ),
        '"0000/0000/0000/0000"',
        later("4×4 and impossible, with exactly 8 lights on"),
        "A proof of impossibility",
        _impossible,
        _proves,
        0,
        lambda text: _line(_FOUR, Game.outline(text).solve(text).witness),
        lambda text, marks: titled(say("Your marks"), board_picture(text, 44, parity=marks)),
    ),
    "8": _presses(
        Game.grid(5, 5),
        9,
        later("Turn every light off in the fewest presses."),
        later("elimination's solution takes at least 11"),
        "The shortest solution",
        quiet=True,
    ),
    "9": _presses(
        Game.grid(3, 3, states=3),
        9,
        later(
            "The lights have three states. "
            "Bring them all to 0, pressing each button 0, 1 or 2 times."
        ),
        later("it has three states, and one solution"),
        "What changes mod 3",
    ),
    "10": Puzzle(
        later(
            "The lamplighter starts at the top left. Give a cheapest tour, as a string of `U`, "
            "`D`, `L`, `R` and `P`."
        ),
        '"RPDP"',
        later(
            "4×4; the cheapest tour costs exactly 12, and any through elimination's solution costs "
            "more"
        ),
        "Both halves together",
        _town,
        _tour,
        12,
        _best_tour,
        lambda text, moves: _show_presses(_FOUR, text, _pressed(moves)),
    ),
    "11": Puzzle(
        later(
            "The robot starts on `S`, facing right. Give the fewest moves to `T`, as a string of "
            "`F` (forward), `L` and `R` (turn)."
        ),
        '"FFRF"',
        later(
            "7×9; the best takes exactly 20 moves, and the route that BFS over cells finds takes "
            "more"
        ),
        "A robot that must turn",
        _turning_maze,
        lambda text, moves: _walk(text, moves, _driven),
        20,
        _best_drive,
        lambda text, moves: _show_route(text, moves, _driven),
    ),
}
