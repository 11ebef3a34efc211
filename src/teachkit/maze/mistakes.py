"""Three ideas that look right and are wrong, for the lessons to break."""

from collections import deque

from teachkit.maze.bfs import next_states
from teachkit.maze.graph import Edge, Graph, compress
from teachkit.maze.model import Cell, Maze, Route, only_start
from teachkit.maze.robots import corridors, route_of
from teachkit.maze.search import Search, path_to


def visited_by_cell(maze: Maze) -> Search[Cell]:
    """A BFS that carries its keys but never enters a cell twice, so it cannot walk back with one.

    >>> visited_by_cell(Maze.parse("aSAT"))
    <Search: 2 reached, no target>
    """
    start = only_start(maze)
    distance = {start: 0}
    parents: dict[Cell, Cell | None] = {start: None}
    queue = deque([(*start, 0)])
    while queue:
        state = queue.popleft()
        cell = state[:2]
        if maze.is_target(cell):
            return Search(distance, parents, goal=cell)
        for row, column, mask in next_states(maze, state):
            if (row, column) not in distance:  # the mistake: the mask is left out
                distance[row, column] = distance[cell] + 1
                parents[row, column] = cell
                queue.append((row, column, mask))
    return Search(distance, parents, goal=None)


def one_edge_graph(maze: Maze) -> Graph:
    """Only the shortest edge between each pair. It loses the longer way that avoids a door.

    >>> one_edge_graph(Maze.parse("@Aa/..."))[0, 0]
    [Edge(source=(0, 0), target=(0, 2), length=2, doors=1, passes=0)]
    """
    graph: Graph = {}
    for source in [*maze.starts, *maze.keys]:
        graph[source] = []
        parents: dict[Cell, Cell | None] = {source: None}
        queue = deque([source])
        while queue:
            cell = queue.popleft()
            if cell in maze.keys and cell != source:
                graph[source].append(Edge.along(maze, path_to(cell, parents)))
            for neighbour in maze.neighbours(cell):
                if neighbour not in parents:  # the mistake: the doors on the way are left out
                    parents[neighbour] = cell
                    queue.append(neighbour)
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
