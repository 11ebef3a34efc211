"""Pictures of mazes, boards and searches. Nothing here needs a running widget."""

from teachkit.draw.charts import bars, histogram
from teachkit.draw.layout import column, row, tiles, titled
from teachkit.draw.lights.boards import board_picture, matrix_picture
from teachkit.draw.lights.chasing import digits, top_buttons_scene
from teachkit.draw.lights.elimination import system_scene
from teachkit.draw.lights.equations import unrolled_scene
from teachkit.draw.lights.networks import handshake_scene
from teachkit.draw.lights.parity import parity_scene
from teachkit.draw.lights.presses import orders_scene, presses_scene
from teachkit.draw.lights.quiet import patterns_scene
from teachkit.draw.lights.registers import register_scene
from teachkit.draw.lights.rules import games_scene, two_null_spaces_scene
from teachkit.draw.lights.tours import every_tour_scene, tour_scene
from teachkit.draw.maze.corridors import compare_routes
from teachkit.draw.maze.floors import cell_only_scene
from teachkit.draw.maze.mazes import maze_picture, route_scene
from teachkit.draw.maze.queues import cells_scene, copies_scene, parents_scene
from teachkit.draw.maze.teams import astar_scene, packing_picture, team_scene
from teachkit.draw.picture import Picture, frames, overlay
from teachkit.draw.primer import cell_labels, cell_sets, named_boards, waiting_lines
from teachkit.draw.scene import Scene
from teachkit.draw.search.dijkstra import dijkstra_scene, graph_picture
from teachkit.draw.shapes import Spot, text
from teachkit.draw.words import listing, table

__all__ = [
    "Picture",
    "Scene",
    "Spot",
    "astar_scene",
    "bars",
    "board_picture",
    "cell_labels",
    "cell_only_scene",
    "cell_sets",
    "cells_scene",
    "column",
    "compare_routes",
    "copies_scene",
    "digits",
    "dijkstra_scene",
    "every_tour_scene",
    "frames",
    "games_scene",
    "graph_picture",
    "handshake_scene",
    "histogram",
    "listing",
    "matrix_picture",
    "maze_picture",
    "named_boards",
    "orders_scene",
    "overlay",
    "packing_picture",
    "parents_scene",
    "parity_scene",
    "patterns_scene",
    "presses_scene",
    "register_scene",
    "route_scene",
    "row",
    "system_scene",
    "table",
    "team_scene",
    "text",
    "tiles",
    "titled",
    "top_buttons_scene",
    "tour_scene",
    "two_null_spaces_scene",
    "unrolled_scene",
    "waiting_lines",
]
