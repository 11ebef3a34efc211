"""Three ideas that look right and are wrong, for the lessons to break."""

from collections.abc import Iterator

from teachkit.maze.bfs import Search, next_states
from teachkit.maze.graph import Edge, Graph, compress
from teachkit.maze.model import Cell, Maze, Route, only_start
from teachkit.maze.robots import corridors, route_of
from teachkit.search import breadth_first, path_to


def visited_by_cell(maze: Maze) -> Search[Cell]:
    """A BFS that carries its keys but never enters a cell twice, so it cannot walk back with one.

    >>> visited_by_cell(Maze.parse("aSAT"))
    <Search: 2 reached, no target>
    """
    start = only_start(maze)
    masks = {start: 0}

    def moves(cell: Cell) -> Iterator[Cell]:
        for row, column, mask in next_states(maze, (*cell, masks[cell])):
            masks.setdefault((row, column), mask)
            yield row, column  # the mistake: the mask is left out of the state

    found = breadth_first(start, moves, maze.is_target)
    return Search(found.distance, found.parents, found.end)


def one_edge_graph(maze: Maze) -> Graph:
    """Only the shortest edge between each pair. It loses the longer way that avoids a door.

    >>> one_edge_graph(Maze.parse("@Aa/..."))[0, 0]
    [Edge(source=(0, 0), target=(0, 2), length=2, doors=1, passes=0)]
    """
    graph: Graph = {}
    for source in [*maze.starts, *maze.keys]:
        # The mistake: the doors on the way are left out of the state.
        parents = breadth_first(source, maze.neighbours).parents
        keys = [cell for cell in parents if cell in maze.keys and cell != source]
        graph[source] = [Edge.along(maze, path_to(key, parents)) for key in keys]
    return graph


def nearest_first(maze: Maze) -> Route | None:
    """Always fetch the nearest key. This finds a route if there is one, but not the shortest.

    >>> nearest_first(Maze.parse("a.@b.c"))
    <Route of 8 steps>
    """
    ways = corridors(maze, compress(maze), stop_at_keys=True)
    positions = list(maze.starts)
    mask = 0
    legs = []
    while mask != maze.all_keys:
        choices = [(robot, e) for robot, cell in enumerate(positions) for e in ways(cell, mask)]
        if not choices:
            return None
        robot, edge = min(choices, key=lambda leg: leg[1].length)
        positions[robot] = edge.target
        mask |= maze.key_at(edge.target)
        legs.append((robot, edge))
    return route_of(tuple(legs))
