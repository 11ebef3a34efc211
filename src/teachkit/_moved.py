"""Import paths of earlier releases, which keep working. New code has no use for this file."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# old module: {where to look now: the names that went there}. "old=new" is a renamed one.
# If the old module still exists, it calls `front_door` to serve the names that left it.
MOVED: dict[str, dict[str, str]] = {
    "draw.chasing": {"draw.lights.chasing": "digits top_buttons_scene"},
    "draw.corridors": {"draw.maze.corridors": "compare_routes"},
    "draw.dijkstra": {"draw.search.dijkstra": "dijkstra_scene graph_picture"},
    "draw.elimination": {"draw.lights.elimination": "system_scene"},
    "draw.equations": {"draw.lights.equations": "unrolled_scene"},
    "draw.floors": {"draw.maze.floors": "cell_only_scene"},
    "draw.networks": {"draw.lights.networks": "handshake_scene"},
    "draw.parity": {"draw.lights.parity": "parity_scene"},
    "draw.presses": {"draw.lights.presses": "orders_scene presses_scene"},
    "draw.queues": {"draw.maze.queues": "cells_scene copies_scene parents_scene"},
    "draw.quiet": {"draw.lights.quiet": "patterns_scene"},
    "draw.registers": {"draw.lights.registers": "register_scene"},
    "draw.rules": {"draw.lights.rules": "games_scene two_null_spaces_scene"},
    "draw.teams": {"draw.maze.teams": "astar_scene packing_picture team_scene"},
    "draw.tours": {"draw.lights.tours": "every_tour_scene tour_scene"},
    "lights.fast_tours": {"lights._fast.tours": "at_least cheapest_tour"},
    "lights.search": {"lights.bfs": "Search board_layers layer_counts search=search_boards"},
    "maze.heap": {"search.heap": "heap_pop heap_push"},
    "widgets.atlas": {"widgets.lights.atlas": "AllOn Atlas"},
    "widgets.board_editor": {"widgets.lights.board_editor": "BoardEditor"},
    "widgets.board_space": {"widgets.lights.board_space": "BoardSearch ReachableBoards"},
    "widgets.chasing": {"widgets.lights.chasing": "ChaseByHand Chasing"},
    "widgets.corridors": {"widgets.maze.corridors": "Corridors KeySearch Shortcuts"},
    "widgets.elimination": {
        "widgets.lights.elimination": "ButtonSum EliminationSteps RowOperations"
    },
    "widgets.equations": {"widgets.lights.equations": "Equations MatrixColumns"},
    "widgets.floors": {"widgets.maze.floors": "Floors YourFloors"},
    "widgets.heaps": {"widgets.search.heaps": "BeDijkstra HeapPlay"},
    "widgets.masks": {"widgets.maze.masks": "KeyRing MaskOperators"},
    "widgets.maze_editor": {"widgets.maze.maze_editor": "MazeEditor"},
    "widgets.maze_explorer": {"widgets.maze.maze_explorer": "MazeExplorer"},
    "widgets.maze_walk": {"widgets.maze.maze_walk": "MazeWalk"},
    "widgets.networks": {"widgets.lights.networks": "GraphPlay Merlin"},
    "widgets.play": {"widgets.lights.play": "Play"},
    "widgets.queues": {"widgets.maze.queues": "BeTheQueue QueueTurns"},
    "widgets.quiet": {"widgets.lights.quiet": "FreeColumns ParityHunt Spans"},
    "widgets.sandbox": {"widgets.lights.sandbox": "Sandbox"},
    "widgets.solutions": {"widgets.lights.solutions": "SolutionSets ThreeAndFive"},
    "widgets.teams": {"widgets.maze.teams": "Switches Teamwork"},
    "widgets.tours": {"widgets.lights.tours": "Lamplighter TourRace"},
}


def front_door(name: str) -> None:
    """Make tab completion on a module list its `__all__` alone, and serve its moved names."""
    members = vars(sys.modules[name])
    moved = _moved_from(name)

    def find(wanted: str) -> Any:
        if wanted not in moved:
            raise AttributeError(f"module {name!r} has no attribute {wanted!r}")
        home, new_name = moved[wanted]
        return getattr(import_module(home), new_name)

    members["__getattr__"] = find
    members["__dir__"] = lambda: members["__all__"]


def _moved_from(name: str) -> dict[str, tuple[str, str]]:
    return {
        word.split("=")[0]: (f"teachkit.{home}", word.split("=")[-1])
        for home, words in MOVED.get(name.removeprefix("teachkit."), {}).items()
        for word in words.split()
    }


class OldPaths(MetaPathFinder, Loader):
    """Python asks this last, when it has found no file for a module."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        known = name.startswith("teachkit.") and _moved_from(name)
        return ModuleSpec(name, self) if known else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__all__"] = list(_moved_from(module.__name__))
        front_door(module.__name__)
