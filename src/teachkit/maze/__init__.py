"""Mazes with keys and doors.

`escape`, `collect` and `distances` give answers quickly. The textbook forms (`grid_bfs`, `key_bfs`,
`compress`, `dijkstra`, `key_dijkstra`) give the same answers, and a record of how they got them.

>>> escape(Maze.parse("aSAT"))
<Route of 4 steps>
"""

from teachkit.maze.bfs import Search, grid_bfs, key_bfs, next_states
from teachkit.maze.bound import TreeBound
from teachkit.maze.generate import collect_maze, escape_maze, homework_maze
from teachkit.maze.graph import Edge, Graph, compress, edges_from
from teachkit.maze.masks import Keys, add_key, has_all, has_key, key_bit, letters_of, mask_of
from teachkit.maze.mistakes import nearest_first, one_edge_graph, visited_by_cell
from teachkit.maze.model import Cell, Maze, Route, State
from teachkit.maze.packing import pack, unpack
from teachkit.maze.robots import Collection, key_dijkstra
from teachkit.maze.solve import collect, distances, escape
from teachkit.maze.stuck import Reach, reach
from teachkit.search import Event, dijkstra, dijkstra_on, heaps, path_to

__all__ = [
    "Cell", "Collection", "Edge", "Event", "Graph", "Keys", "Maze", "Reach", "Route", "Search",
    "State", "TreeBound", "add_key", "collect", "collect_maze", "compress", "dijkstra",
    "dijkstra_on", "distances", "edges_from", "escape", "escape_maze", "grid_bfs", "has_all",
    "has_key", "heaps", "homework_maze", "key_bfs", "key_bit", "key_dijkstra", "letters_of",
    "mask_of", "nearest_first", "next_states", "one_edge_graph", "pack", "path_to", "reach",
    "unpack", "visited_by_cell",
]  # fmt: skip
