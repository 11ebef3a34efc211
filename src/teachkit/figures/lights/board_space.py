"""Every board of a tiny game at once: by distance from a start, and by the buttons it needs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from teachkit.figures import colours
from teachkit.figures.controls import Control
from teachkit.figures.explorer import Explorer
from teachkit.figures.layout import row, titled
from teachkit.figures.lights.board_figure import BoardFigure, SizeFigure
from teachkit.figures.lights.boards import LIGHTS_LEGEND
from teachkit.figures.lights.equations import button_pad, numbered_board
from teachkit.figures.lights.presses import frame_legend, press_in_words
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Point, Spot, box, cell_size, label, line, spot_grid
from teachkit.language import later, say, say_n
from teachkit.lights import Game
from teachkit.lights.bfs import Board, board_layers

_WIDTH, _HEIGHT = 700, 250


def _little_boards(game: Game, places: dict[Board, tuple[int, int]], pitch: float) -> Picture:
    """Boards on the (row, column) places of a square lattice, as two paths in all."""
    span = max(game.shape) + 1
    top, left = ((span - side) / 2 for side in game.shape)
    paths = ["", ""]  # off, on
    for board, (down, across) in places.items():
        for state, (r, c) in zip(board, game.lights, strict=True):
            paths[state] += f"M{across * span + left + c:g} {down * span + top + r:g}h.92v.92h-.92z"
    off, on = paths
    svg = f'<path d="{off}" fill="{colours.WALL}"/><path d="{on}" fill="{colours.LIT}"/>'
    return Picture(0, 0, svg).scaled(pitch / span)


def search_scene(game: Game, lights: Any) -> Scene:
    """Breadth-first search from a board: each layer is a pile of the boards in it."""
    layers = list(board_layers(game, lights))
    numbers = {button: number for number, button in enumerate(game.buttons)}
    goal = (0,) * len(game.lights)
    route = next((layer[goal] for layer in layers if goal in layer), None)
    widest = max(map(len, layers))
    tall = min(widest, 14 if widest > 40 else 7 if widest > 12 else 6)
    across = [math.ceil(len(layer) / tall) for layer in layers]
    pitch = min(56, _HEIGHT / tall, _WIDTH / (sum(across) + 0.7 * len(layers)))

    parts, tips, notes, left, seen = [], {}, {}, 0.0, 0
    on_route: list[Point] = []
    for depth, (layer, width) in enumerate(zip(layers, across, strict=True)):
        places = {board: (tall - 1 - n // width, n % width) for n, board in enumerate(layer)}
        pile = _little_boards(game, places, pitch)
        for board, path in layer.items():
            presses = press_in_words([numbers[button] for button in path]).lower()
            words = "To reach this board: {presses}"
            tips[Spot(f"layer {depth}", places[board])] = say(words, presses=presses)
            if route is not None and path == route[:depth] and depth <= len(route):
                down, right = places[board]
                frame = box(pitch, pitch, stroke=colours.ROUTE, thickness=3, corner=3)
                marked = frame.at(left + right * pitch, down * pitch)
                parts.append(marked.during(len(route)))
                on_route.append((left + (right + 0.5) * pitch, (down + 0.5) * pitch))
        top = min(down for down, _ in places.values()) * pitch
        pile += label(len(layer), (width * pitch / 2, top - 11), 15, bold=True)
        pile += spot_grid(f"layer {depth}", (tall, width), pitch)
        parts.insert(0, pile.at(left, 0).during(depth))
        parts.append(label(depth, (left + width * pitch / 2, tall * pitch + 14), 15))
        left += (width + 0.7) * pitch
        seen += len(layer)
        notes[depth] = say_n(
            "Layer {depth} holds {n} new board: {seen} so far.",
            "Layer {depth} holds {n} new boards: {seen} so far.",
            len(layer),
            depth=depth,
            seen=seen,
        )
        if goal in layer:
            notes[depth] += " " + say("All off is among them.")
    if route:
        path_line = line(on_route, colours.ROUTE, thickness=1.5, dashed=True)
        parts.append(path_line.during(len(route)))
    parts.append(label(say("presses from the start"), (max(left / 2, 90), tall * pitch + 36), 15))
    start = numbered_board(game, lights, cell_size(game.shape, 140, 140, 60), name="board")
    reached = say_n(
        "The search reaches {seen} of the {n} board.",
        "The search reaches {seen} of the {n} boards.",
        2 ** len(goal),
        seen=seen,
    )
    found = say("All off is not among them.")
    if route is not None:
        found = say("All off is in layer {depth}.", depth=len(route))
    return Scene(
        row(titled(say("start"), start), overlay(parts).at(0, 22), align="middle"),
        f"{reached} {found}",
        legend=[*LIGHTS_LEGEND, frame_legend(later("a shortest path to all off"), colours.ROUTE)],
        steps=len(layers) - 1,
        step_name=later("layer"),
        notes=notes,
        tips=tips,
    )


def doubling_scene(game: Game) -> Scene:
    """The boards that can be made from all off, as the buttons are allowed one by one."""
    count = len(game.lights)
    boards = list(product((0, 1), repeat=count))
    across = min(len(boards), math.ceil(math.sqrt(2.5 * len(boards))))
    down = math.ceil(len(boards) / across)
    pitch = min(90, 670 / across, 270 / down)
    places = {board: divmod(number, across) for number, board in enumerate(boards)}
    picture = _little_boards(game, places, pitch).faded(0.16)

    made: Sequence[Board] = [boards[0]]
    picture += _little_boards(game, {boards[0]: (0, 0)}, pitch)
    notes, useful = {0: say("With no button, the only board is all off.")}, 0
    for button, effect in enumerate(game.matrix.T.tolist()):
        moved = [tuple(a ^ b for a, b in zip(board, effect, strict=True)) for board in made]
        new = {board: places[board] for board in moved if board not in made}
        made = [*made, *new]
        useful += bool(new)
        picture += _little_boards(game, new, pitch).during(button + 1)
        frame = box(pitch, pitch, stroke=colours.PRESS, thickness=2.5, corner=3)
        marks = overlay(frame.at(c * pitch, r * pitch) for r, c in new.values())
        picture += marks.during(button + 1, button + 1)
        words = "Button {button} adds nothing: earlier buttons do its job. Still {count}."
        if new:
            words = "Button {button} doubles the boards, to {count}."
        notes[button + 1] = say(words, button=button, count=len(made))
    cell = cell_size(game.shape, 190, 150, 60)
    pads = frames(button_pad(game, cell, range(n)) for n in range(len(game.buttons) + 1))
    doubling = say_n(
        "{n} of the {buttons} buttons doubles the count.",
        "{n} of the {buttons} buttons double the count.",
        useful,
        buttons=len(game.buttons),
    )
    if len(game.buttons) == 1:
        doubling = say("The only button doubles the count.")
    result = say_n(
        "So {made} of the {n} board can be made.",
        "So {made} of the {n} boards can be made.",
        len(boards),
        made=len(made),
    )
    everything = picture.sized(across * pitch, down * pitch)
    return Scene(
        row(
            titled(say("buttons allowed"), pads),
            titled(say_n("all {n} board", "all {n} boards", len(boards)), everything),
            align="middle",
        ),
        f"{doubling} {result}",
        legend=[
            *LIGHTS_LEGEND,
            (box(18, 18, colours.WALL).faded(0.16), later("faint: cannot be made")),
            frame_legend(later("new with this button")),
        ],
        steps=len(game.buttons),
        step=min(4, len(game.buttons)),
        step_name=later("buttons"),
        notes=notes,
    )


@dataclass(frozen=True, kw_only=True)
class SearchedBoard(BoardFigure):
    height = 330
    largest = 3

    def controls(self) -> Iterator[Control]:
        yield from self.size_sliders(3)
        yield self.scramble_button()
        yield self.text_box()

    def scene(self) -> Scene:
        return search_scene(self.game, self.board)


class BoardSearch(Explorer[SearchedBoard]):
    """Breadth-first search from a board of up to 3×3, with every board that it meets."""

    def __init__(self, board: Any = "110/001/011") -> None:
        super().__init__(SearchedBoard.starting_with(board))


@dataclass(frozen=True, kw_only=True)
class Doubling(SizeFigure):
    height = 300
    most = 2, 4

    def scene(self) -> Scene:
        return doubling_scene(Game.grid(self.rows, self.columns))


class ReachableBoards(Explorer[Doubling]):
    """Allow the buttons one by one, and see which boards they can make."""

    def __init__(self, rows: int = 2, columns: int = 3) -> None:
        super().__init__(Doubling(rows=rows, columns=columns))
