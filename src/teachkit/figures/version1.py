"""Opens the links and saved work of version 1.

They hold no figure, but the `settings` of the controls, by id, and a `puzzle`: the maze, board or
graph, in one of the forms below.
"""

import json
import zlib
from contextlib import suppress
from typing import Any

from teachkit.errors import InputError
from teachkit.figures.figure import Action, after
from teachkit.figures.lights.board_figure import BoardFigure, named
from teachkit.figures.lights.flat_figure import FlatFigure
from teachkit.figures.lights.networks import LitGraph
from teachkit.figures.lights.parity import Hunt
from teachkit.figures.lights.solutions import TwoBoards
from teachkit.figures.maze.maze_figure import MazeFigure
from teachkit.lights import Game, Stencil
from teachkit.lights._reader import read_board
from teachkit.maze import Maze
from teachkit.maze._reader import read_cells

Puzzle = dict[str, Any]


def restored(figure: Any, settings: dict[str, Any], puzzle: Puzzle) -> Any:
    """Set the controls as a reader would, one by one, and then take the puzzle."""
    for id, value in settings.items():
        for control in figure.controls():
            if control.id == id and id != "text":
                with suppress(InputError):  # a setting that suits the puzzle, but not the first one
                    figure = after(figure, Action("control", None, id, control.to_send(value)))
    if puzzle and json.dumps(puzzle) != json.dumps(_puzzle_of(figure)):
        figure = _with_puzzle(figure.settled(), puzzle)
    figure.check()
    return figure


def fingerprint(first: Any) -> int:
    """What version 1 noted of the puzzle that a widget began with."""
    return zlib.crc32(json.dumps(_puzzle_of(first)).encode())


def _puzzle_of(figure: Any) -> Puzzle:
    if isinstance(figure, MazeFigure):
        return {"maze": str(figure.maze)}
    if isinstance(figure, TwoBoards):
        return {"boards": figure.lights}
    puzzle: Puzzle = {}
    if isinstance(figure, BoardFigure):
        game, stencil = figure.game, figure.game.stencil
        puzzle = {
            "board": game.text(figure.unpressed),
            "target": game.text(figure.target),
            "rule": stencil and [stencil.offsets, stencil.must_fit],
            "states": game.states,
            "torus": game.torus,
        }
    if isinstance(figure, Hunt):
        puzzle["marks"] = figure.game.text(figure.marks)
    if isinstance(figure, FlatFigure):
        puzzle = {"board": figure.lights, "target": figure.goal}
    if isinstance(figure, LitGraph):
        puzzle["nodes"] = [str(node) for node in figure.nodes]
        puzzle |= {"edges": figure.edges, "states": figure.states, "positions": figure.positions}
    return puzzle


def _with_puzzle(figure: Any, puzzle: Puzzle) -> Any:
    if isinstance(figure, MazeFigure):
        return figure.with_maze(Maze(read_cells(puzzle["maze"]))).but(generated=False)
    if isinstance(figure, TwoBoards):
        return figure.changed(puzzle["boards"])
    if isinstance(figure, BoardFigure):
        cells = read_board(puzzle["board"], states=puzzle["states"])
        figure.check_size(cells.shape)
        offsets, must_fit = puzzle["rule"]
        stencil = Stencil(tuple((int(down), int(right)) for down, right in offsets), bool(must_fit))
        wiring = {"states": int(puzzle["states"]), "torus": bool(puzzle["torus"])}
        figure = figure.rewired(cells, rule=named(stencil, cells.shape), **wiring).settled()
    if isinstance(figure, Hunt):
        figure = figure.marking(puzzle["marks"])
    if isinstance(figure, LitGraph):
        nodes = [str(node) for node in puzzle["nodes"]]
        edges = [(nodes[one], nodes[other]) for one, other in puzzle["edges"]]
        figure = figure.on(Game.graph(edges, nodes=nodes, states=puzzle["states"]))
        if puzzle["positions"]:
            figure = figure.but(
                positions=tuple((float(x), float(y)) for x, y in puzzle["positions"])
            )
    if isinstance(figure, BoardFigure | FlatFigure):
        return figure.changed(puzzle["board"], target=puzzle["target"])
    return figure
