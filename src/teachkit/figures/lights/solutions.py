"""The whole answer to a board: every solution, or the parity pattern that forbids them all."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Self

import numpy as np

from teachkit.figures import colours
from teachkit.figures.charts import histogram
from teachkit.figures.controls import Button, Control
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import Figure
from teachkit.figures.layout import column, paragraph, row, tiles, titled
from teachkit.figures.lights.board_figure import BoardFigure, Rows, rows_of
from teachkit.figures.lights.boards import (
    PARITY_LEGEND,
    PRESSING_LEGEND,
    board_picture,
    press_marks,
)
from teachkit.figures.lights.parity import parity_picture, parity_words, press_tips
from teachkit.figures.lights.patterns import (
    NAME_HEIGHT,
    fit,
    gap_between,
    named_pattern,
    pattern_picture,
    share,
)
from teachkit.figures.lights.presses import frame_legend, press_count
from teachkit.figures.picture import Picture
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, box, cell_size, label, text
from teachkit.figures.words import short
from teachkit.language import later, say, say_n
from teachkit.lights import Answer, Game

HEIGHT = 356
FEW = 16  # solutions that are all drawn
MOST_PATTERNS = 32  # quiet patterns that are drawn

_LEFT, _RIGHT = 236, 636  # widths
_TOP = 222  # the height above the quiet patterns
_SHORTEST_LEGEND = frame_legend(later("★ shortest"), colours.ROUTE)


def solutions_scene(
    game: Game, board: Any, target: Any = 0, *, amounts: Sequence[int] | None = None
) -> Scene:
    """A board of any game on a grid, beside its solution set.

    When there are too many solutions to draw, one is shown: elimination's solution plus
    `amounts[i]` times quiet pattern i, or by default the shortest.

    >>> solutions_scene(Game.grid(5, 5), 1)
    <picture: 4 solutions. The shortest takes 15 presses.>
    """
    answer = game.solve(board, target)
    size = cell_size(game.shape, _LEFT, 160 if game.board(target).any() else _LEFT, largest=80)
    lights = board_picture(board, size, game=game, name="board")
    legend: list[tuple[Picture, str]] = [*PRESSING_LEGEND]
    tips: dict[Any, str] = {}
    room = _TOP if game.quiet_orders else HEIGHT - 50
    switches = None

    if not answer.solvable:
        top = _proof(game, board, target, answer.witness, room)
        tips = press_tips(game, answer.witness, "board")
        legend.append(PARITY_LEGEND)
        advice = say("Point at a button to see what it does to the marked lights.")
    elif answer.count <= FEW:
        top = _gallery(game, answer, _RIGHT, room, spots=True)
        for number, presses in enumerate(answer if size >= 9 else ()):
            lights += press_marks(presses, size).when(f"solution {number}")
        tips = _recipes(game)
        legend.append(_SHORTEST_LEGEND)
        advice = say("Point at a solution to lay it on the board.")
    else:
        switches = list(_first_amounts(game, answer) if amounts is None else amounts)
        top = _one_of_many(game, answer, switches)
        tips = _switch_tips(game, answer, switches)
        legend.append(frame_legend(later("added to elimination's solution"), colours.ROUTE))
        advice = say("Click a quiet pattern to switch it on or off.")

    facts = [it.scaled(_LEFT / it.width) if it.width > _LEFT else it for it in _facts(game, target)]
    left = column(titled(say("the board"), lights), *facts, gap=4, align="middle")
    left = left.at((_LEFT - left.width) / 2, 0).sized(_LEFT, HEIGHT)
    right = top + _quiet_patterns(game, switches).at(0, room + 6)
    return Scene(
        row(left, right, gap=28).sized(900, HEIGHT),
        verdict(game, answer),
        legend=legend,
        tips=tips,
        notes={0: say("Click a light to change it.") + f" {advice}" * bool(tips)},
    )


def side_by_side_scene(boards: Sequence[tuple[Game, Any]]) -> Scene:
    """Two boards with few solutions, each above its answer. Their grids are "board 0" and so on."""
    width = 880 / len(boards) - 20
    panels, verdicts = [], []
    for number, (game, board) in enumerate(boards):
        answer, name = game.solve(board), "{}×{}".format(*game.shape)
        size = cell_size(game.shape, 170, 170, largest=80)
        lights = board_picture(board, size, game=game, name=f"board {number}")
        facts = column(text(name, 26, bold=True), *_facts(game, 0), gap=4)
        if answer.solvable:
            result = _gallery(game, answer, width, 170, spots=False)
        else:
            proof = parity_picture(game, board, answer.witness, cell_size(game.shape, 140, 140))
            words = paragraph(" ".join(parity_words(game, board, 0, answer.witness)), 270, 15)
            result = column(text(say("No solution"), bold=True), row(proof, words, gap=14), gap=6)
        panels.append(column(row(lights, facts, gap=14), result).sized(width, HEIGHT))
        verdicts.append(f"{name}: {_solution_count(answer.count)}.")
    return Scene(
        row(*panels, gap=40),
        " ".join(verdicts),
        legend=[*PRESSING_LEGEND, _SHORTEST_LEGEND, PARITY_LEGEND],
        notes={0: say("Click a light on either board to change it.")},
    )


def _first_amounts(game: Game, answer: Answer) -> list[int]:
    """How much of each quiet pattern the shortest solution holds; none, if that is not known."""
    return list(answer.best_amounts or [0] * len(game.quiet_orders))


def verdict(game: Game, answer: Answer) -> str:
    """The answer in a sentence or two."""
    if not answer.solvable:
        return say("No solution. A parity pattern proves it.")
    if not answer.best_is_known:
        words = "{count} solutions, too many to compare. The one shown may not be the shortest."
        return say(words, count=short(answer.count, game.states))
    if answer.count == 1:
        return say("Exactly 1 solution. It takes {presses}.", presses=_presses(answer.best))
    return f"{_solution_count(answer.count)}. {_shortest(answer)}"


def rank_in_words(game: Game) -> str:
    """There is a rank only if the number of states is a prime."""
    if game.has_rank:
        return say("rank {rank:,}, nullity {nullity:,}", rank=game.rank, nullity=game.nullity)
    return say("quiet patterns: {count}", count=short(math.prod(game.quiet_orders), game.states))


def _presses(presses: Any) -> str:
    return press_count(int(presses.sum()))


def _solution_count(count: int) -> str:
    return say_n("{n:,} solution", "{n:,} solutions", count)


def _shortest(answer: Answer) -> str:
    return say("The shortest takes {presses}.", presses=_presses(answer.best))


def _facts(game: Game, target: Any) -> list[Picture]:
    lights = say_n("{n:,} light", "{n:,} lights", len(game.lights))
    buttons = say_n("{n:,} button", "{n:,} buttons", len(game.buttons))
    facts = [
        text(f"{lights}, {buttons}", 15),
        text(rank_in_words(game), 18, bold=True),
        text(share(game), 15),
    ]
    if game.board(target).any():
        goal = board_picture(target, cell_size(game.shape, 150, 76), game=game)
        facts.append(row(text(say("target"), 15), goal, gap=8, align="middle"))
    return facts


def _gallery(game: Game, answer: Answer, width: float, height: float, *, spots: bool) -> Picture:
    size, across = fit(answer.count, game.shape, width, height - 26)
    pictures = []
    for number, presses in enumerate(answer):
        shortest = presses.sum() == answer.minimum
        name = _presses(presses) if size * game.shape[1] > 92 else str(presses.sum())
        picture = named_pattern(
            game, presses, size, "★ " * bool(shortest) + name, colours.ROUTE if shortest else None
        )
        pictures.append(picture.spot(f"solution {number}") if spots else picture)
    few = {1: say("The only solution"), 2: say("Both solutions")}
    heading = few.get(answer.count) or say_n("All {n} solution", "All {n} solutions", answer.count)
    if size * game.shape[1] <= 92:
        heading = say("{solutions}, with the number of presses", solutions=heading)
    pictures = [each.sized(max(each.width, 28), each.height) for each in pictures]
    gallery = tiles(pictures, across, gap_between(answer.count))
    return column(text(heading, bold=True), gallery.at(4, 0), gap=8)


def _recipes(game: Game) -> dict[Any, str]:
    tips = {}
    for number, amounts in enumerate(product(*map(range, game.quiet_orders))):
        terms = [f" + {_times(a)}q{i}" for i, a in enumerate(amounts, 1) if a]
        words = "This is elimination's solution{terms}."
        tips[f"solution {number}"] = say(words, terms="".join(terms))
    return tips


def _switch_tips(game: Game, answer: Answer, amounts: list[int]) -> dict[Any, str]:
    shown = game.press_vector(answer.with_patterns(amounts))
    words = "Switching q{number} would give {presses}."
    return {
        f"pattern {number}": say(
            words, number=number + 1, presses=_presses((shown + pattern) % game.states)
        )
        for number, pattern in enumerate(game.null_space[:MOST_PATTERNS])
    }


def _times(amount: int) -> str:
    return f"{amount}×" if amount > 1 else ""


def _one_of_many(game: Game, answer: Answer, amounts: list[int]) -> Picture:
    presses: Any = answer.with_patterns(amounts)
    shown = pattern_picture(game, presses, cell_size(game.shape, 196, _TOP - 28))
    heading = text(_presses(presses), bold=True)
    if not answer.best_is_known:
        words = say(
            "This is one of {count} solutions. Comparing them all would take too long, so it "
            "may not be the shortest. Add quiet patterns to look for a shorter one.",
            count=short(answer.count, game.states),
        )
        return row(column(heading, shown, gap=5), paragraph(words, 390).at(0, 26))
    if presses.sum() == answer.minimum:
        heading = text(say("★ {presses}: shortest", presses=_presses(presses)), 15, bold=True)
    back = box(142, 24, colours.FLOOR, stroke=colours.MUTED, thickness=1, corner=5)
    back = (back + label(say("show the shortest"), (71, 12), 14, colours.DARK)).spot("shortest")
    if not answer.histogram_is_known:
        words = _shortest(answer) + " " + say("The solutions are too many to chart.")
        return row(column(heading, shown, gap=5), column(paragraph(words, 390), back).at(0, 26))
    chart = histogram(
        _every_bar(answer.histogram()),
        say("presses"),
        say("solutions"),
        width=404,
        height=_TOP - 6,
        marked=[int(presses.sum())],
    )
    chart += back.at(262, 0)
    return column(heading, shown, gap=5) + chart.at(_RIGHT - 404, 0)


def _every_bar(counts: dict[int, int]) -> dict[int, int]:
    """Fill the gaps, so that the axis is even. Often only every other total can occur."""
    least = min(counts)
    stride = math.gcd(*(total - least for total in counts)) or 1
    return {total: counts.get(total, 0) for total in range(least, max(counts) + 1, stride)}


def _proof(game: Game, board: Any, target: Any, witness: Any, height: float) -> Picture:
    size = cell_size(game.shape, 250, min(height - 28, 250), largest=80)
    marked = parity_picture(game, board, witness, size, name="board")
    sentences = parity_words(game, board, target, witness)
    words = [paragraph(sentence, _RIGHT - marked.width - 20, 17) for sentence in sentences]
    proof = row(marked, column(*words, gap=10), gap=20)
    return column(text(say("The parity pattern that forbids it"), bold=True), proof, gap=5)


def _quiet_patterns(game: Game, switches: list[int] | None) -> Picture:
    """A basis of the null space. With `switches`, each pattern is a spot, framed when added."""
    nullity = len(game.quiet_orders)
    if not nullity:
        return text(say("No quiet pattern but 0: no two sets of presses have the same effect."), 15)
    count = min(nullity, MOST_PATTERNS)
    heading = say("Quiet patterns: a basis of the null space")
    if count < nullity:
        words = "Quiet patterns: the first {count} of a basis of {nullity:,}"
        heading = say(words, count=count, nullity=nullity)
    if not game.has_rank:
        heading = say(
            "Quiet patterns: all the others are sums of these and more"
            if count < nullity
            else "Quiet patterns: all the others are sums of these"
        )
    height, named = HEIGHT - _TOP - 28, count <= 12
    across = max(count, 3) if named else math.ceil(count / 2)
    if named:
        size = cell_size(game.shape, _RIGHT / across - gap_between(across), height - NAME_HEIGHT)
    else:
        size = cell_size(game.shape, _RIGHT / across - 10, height / 2 - 5)
    pictures = []
    for number, pattern in enumerate(game.null_space[:count]):
        amount = switches[number] if switches else 0
        name = f"{'+' * bool(amount)}{_times(amount)}q{number + 1}" if named else ""
        frame = colours.ROUTE if amount else None
        picture = named_pattern(game, game.press_board(pattern), size, name, frame)
        pictures.append(picture.spot(f"pattern {number}") if switches else picture)
    if (game.states, nullity) == (2, 2):
        both = game.press_board(game.null_space.sum(axis=0) % 2)
        heading = say("Quiet patterns: a basis, and the sum of the two")
        pictures.append(named_pattern(game, both, size, "q1 + q2"))
    gap = gap_between(count)
    pictures = [each.sized(max(each.width, 34 * named), each.height) for each in pictures]
    return column(text(heading, bold=True), tiles(pictures, across, gap).at(4, 0), gap=6)


@dataclass(frozen=True, kw_only=True)
class Solutions(BoardFigure):
    amounts: tuple[int, ...] | None = None  # of each quiet pattern; None shows the shortest

    height = HEIGHT + 8
    largest = 64

    @property
    def answer(self) -> Answer:
        """The solutions of the board as it is now."""
        return self.game.solve(self.board, self.target)

    def controls(self) -> Iterator[Control]:
        yield from self.size_sliders(20)
        yield from self.board_controls()

    def board_controls(self) -> Iterator[Control]:
        yield self.scramble_button()
        yield Button(later("All on"), lambda: self.changed(1))
        yield self.clear_button()
        yield self.text_box()

    def changed(self, board: Any, *, target: Any = None) -> Self:
        return super().changed(board, target=target).but(amounts=None)

    def clicked(self, spot: Spot) -> Self:
        if spot.name == "shortest":
            return self.but(amounts=None)
        if not spot.name.startswith("pattern "):
            return super().clicked(spot)
        number = int(spot.name.removeprefix("pattern "))
        amounts = list(self.amounts or _first_amounts(self.game, self.answer))
        amounts[number] = (amounts[number] + 1) % self.game.quiet_orders[number]
        return self.but(amounts=tuple(map(int, amounts)))

    def scene(self) -> Scene:
        scene = solutions_scene(self.game, self.board, self.target, amounts=self.amounts)
        return self.remarked(scene)


class SolutionSets(Explorer[Solutions]):
    """A board to edit, beside its rank, its quiet patterns and its solutions.

    Without a game, the board's outline gets the plus rule; without a board, it is scrambled.

    >>> SolutionSets("00000/00000/00100/00000/00000")
    <picture: 4 solutions. The shortest takes 11 presses.>
    """

    def __init__(self, board: Any = None, *, game: Game | None = None, target: Any = 0) -> None:
        super().__init__(Solutions.starting_with(board, game, target))


_PAIR = Game.grid(3, 3), Game.grid(5, 5)


@dataclass(frozen=True, kw_only=True)
class TwoBoards(Figure):
    lights: tuple[Rows, ...] = ()
    scrambles: int = 0  # so far, which gives the next one its seed

    height = HEIGHT + 8

    @property
    def boards(self) -> list[np.ndarray]:
        return [np.array(rows) for rows in self.lights]

    def controls(self) -> Iterator[Control]:
        yield Button(later("Corner light"), lambda: self.one_light(corner=True))
        yield Button(later("Centre light"), lambda: self.one_light(corner=False))
        yield Button(later("Random lights"), lambda: self.scrambled(solvable=False))
        yield Button(later("Random presses"), lambda: self.scrambled(solvable=True))

    def changed(self, boards: Sequence[Any]) -> Self:
        return self.but(lights=tuple(rows_of(*pair) for pair in zip(_PAIR, boards, strict=True)))

    def one_light(self, *, corner: bool) -> Self:
        boards = [game.board(0) for game in _PAIR]
        for board in boards:
            place = 0 if corner else len(board) // 2
            board[place, place] = 1
        return self.changed(boards)

    def scrambled(self, *, solvable: bool) -> Self:
        random = np.random.default_rng(seed := self.scrambles + 1)
        boards = [
            it.scramble(seed) if solvable else random.integers(0, 2, it.shape) for it in _PAIR
        ]
        return self.changed(boards).but(scrambles=seed)

    def clicked(self, spot: Spot) -> Self:
        boards = self.boards
        boards[int(spot.name.removeprefix("board "))][spot.cell] ^= 1
        return self.changed(boards)

    def scene(self) -> Scene:
        return side_by_side_scene(list(zip(_PAIR, self.boards, strict=True)))


class ThreeAndFive(Explorer[TwoBoards]):
    """A 3×3 board and a 5×5 board to edit, each above its answer. `boards` holds the two.

    >>> ThreeAndFive()
    <picture: 3×3: 1 solution. 5×5: 0 solutions.>
    """

    def __init__(self) -> None:
        super().__init__(TwoBoards().one_light(corner=True))
