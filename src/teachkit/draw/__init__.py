"""Pictures of mazes, boards and searches. Nothing here needs a running widget."""

from teachkit.draw.boards import board_picture, matrix_picture
from teachkit.draw.charts import bars, histogram
from teachkit.draw.layout import column, row, tiles, titled
from teachkit.draw.mazes import maze_picture, route_scene
from teachkit.draw.picture import Picture, frames, overlay
from teachkit.draw.scene import Scene
from teachkit.draw.shapes import Spot, text
from teachkit.draw.words import listing, table

__all__ = [
    "Picture",
    "Scene",
    "Spot",
    "bars",
    "board_picture",
    "column",
    "frames",
    "histogram",
    "listing",
    "matrix_picture",
    "maze_picture",
    "overlay",
    "route_scene",
    "row",
    "table",
    "text",
    "tiles",
    "titled",
]
