"""Breadth-first search in a maze: over cells, then over (row, column, mask)."""

from collections.abc import Iterator
from typing import TypeVar

from teachkit.maze._budgets import BFS_BUDGET, key_budget
from teachkit.maze.model import Cell, Maze, Route, State, only_start
from teachkit.search import Found, breadth_first
from teachkit.search._budget import Progress

Place = TypeVar("Place", Cell, State)


class Search(Found[Place]):
    """The record of a breadth-first search over cells, or over (row, column, mask) states."""

    @property
    def route(self) -> Route | None:
        """The path as a route, or None if no target was reached."""
        moves = tuple((0, (place[0], place[1])) for place in self.path[1:])
        return None if self.goal is None else Route(moves)


def grid_bfs(maze: Maze, *, flood: bool = False) -> Search[Cell]:
    """Visit cells in order of distance from the start. Doors stay shut.

    The search stops at the nearest target; with `flood`, it goes on to every cell it can reach.

    >>> grid_bfs(Maze.parse("S.#/..T")).layers
    [[(0, 0)], [(1, 0), (0, 1)], [(1, 1)], [(1, 2)]]
    """

    def moves(cell: Cell) -> list[Cell]:
        return [other for other in maze.neighbours(cell) if other not in maze.doors]

    is_goal = None if flood else maze.is_target
    found = breadth_first(only_start(maze), moves, is_goal)
    return Search(found.distance, found.parents, found.end)


def next_states(maze: Maze, state: State) -> Iterator[State]:
    """The states one step away. A door needs its key; a key joins the mask.

    >>> list(next_states(Maze.parse("aSAT"), (0, 1, 0)))
    [(0, 0, 1)]
    """
    row, column, mask = state
    for cell in maze.neighbours((row, column)):
        if maze.can_enter(cell, mask):
            yield (*cell, mask | maze.key_at(cell))


def key_bfs(
    maze: Maze, *, flood: bool = False, budget: int = BFS_BUDGET, progress: Progress | None = None
) -> Search[State]:
    """The same search as `grid_bfs`, but what is visited is a (row, column, mask) state.

    >>> key_bfs(Maze.parse("aSAT")).path
    [(0, 1, 0), (0, 0, 1), (0, 1, 1), (0, 2, 1), (0, 3, 1)]
    """
    found = breadth_first(
        (*only_start(maze), 0),
        lambda state: next_states(maze, state),
        None if flood else lambda state: maze.is_target(state[:2]),
        budget=key_budget(budget, progress),
    )
    return Search(found.distance, found.parents, found.end)
