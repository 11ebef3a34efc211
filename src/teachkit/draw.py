"""Pictures of mazes, boards and searches. Nothing here needs a running widget."""

from teachkit.figures.charts import bars, histogram
from teachkit.figures.layout import column, row, tiles, titled
from teachkit.figures.lights.boards import board_picture, matrix_picture
from teachkit.figures.lights.chasing import digits, top_buttons_scene
from teachkit.figures.lights.elimination import system_scene
from teachkit.figures.lights.equations import unrolled_scene
from teachkit.figures.lights.networks import handshake_scene
from teachkit.figures.lights.parity import parity_scene
from teachkit.figures.lights.presses import orders_scene, presses_scene
from teachkit.figures.lights.quiet import patterns_scene
from teachkit.figures.lights.registers import register_scene
from teachkit.figures.lights.rules import games_scene, two_null_spaces_scene
from teachkit.figures.lights.tours import every_tour_scene, tour_scene
from teachkit.figures.listings import listing
from teachkit.figures.maze.corridors import compare_routes
from teachkit.figures.maze.floors import cell_only_scene
from teachkit.figures.maze.frontiers import astar_scene
from teachkit.figures.maze.mazes import maze_picture, route_scene
from teachkit.figures.maze.queues import cells_scene, copies_scene, parents_scene
from teachkit.figures.maze.teams import packing_picture, team_scene
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.primer import cell_labels, cell_sets, named_boards, waiting_lines
from teachkit.figures.scene import Scene
from teachkit.figures.search.dijkstra import dijkstra_scene, graph_picture
from teachkit.figures.shapes import Spot, text
from teachkit.figures.words import table

__all__ = [name for name in dir() if not name.startswith("_")]
