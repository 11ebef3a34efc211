"""Live pictures. Every widget of the course is here, built on `Explorer` and `Player`."""

from teachkit.widgets.explorer import Explorer
from teachkit.widgets.lights.atlas import AllOn, Atlas
from teachkit.widgets.lights.board_editor import BoardEditor
from teachkit.widgets.lights.board_space import BoardSearch, ReachableBoards
from teachkit.widgets.lights.chasing import ChaseByHand, Chasing
from teachkit.widgets.lights.elimination import ButtonSum, EliminationSteps, RowOperations
from teachkit.widgets.lights.equations import Equations, MatrixColumns
from teachkit.widgets.lights.networks import GraphPlay, Merlin
from teachkit.widgets.lights.play import Play
from teachkit.widgets.lights.quiet import FreeColumns, ParityHunt, Spans
from teachkit.widgets.lights.sandbox import Sandbox
from teachkit.widgets.lights.solutions import SolutionSets, ThreeAndFive
from teachkit.widgets.lights.tours import Lamplighter, TourRace
from teachkit.widgets.links import from_link
from teachkit.widgets.maze.corridors import Corridors, KeySearch, Shortcuts
from teachkit.widgets.maze.floors import Floors, YourFloors
from teachkit.widgets.maze.masks import KeyRing, MaskOperators
from teachkit.widgets.maze.maze_editor import MazeEditor
from teachkit.widgets.maze.maze_explorer import MazeExplorer
from teachkit.widgets.maze.maze_walk import MazeWalk
from teachkit.widgets.maze.queues import BeTheQueue, QueueTurns
from teachkit.widgets.maze.teams import Switches, Teamwork
from teachkit.widgets.player import Player
from teachkit.widgets.search.heaps import BeDijkstra, HeapPlay
from teachkit.widgets.search.space import StateSpace

__all__ = [
    "AllOn",
    "Atlas",
    "BeDijkstra",
    "BeTheQueue",
    "BoardEditor",
    "BoardSearch",
    "ButtonSum",
    "ChaseByHand",
    "Chasing",
    "Corridors",
    "EliminationSteps",
    "Equations",
    "Explorer",
    "Floors",
    "FreeColumns",
    "GraphPlay",
    "HeapPlay",
    "KeyRing",
    "KeySearch",
    "Lamplighter",
    "MaskOperators",
    "MatrixColumns",
    "MazeEditor",
    "MazeExplorer",
    "MazeWalk",
    "Merlin",
    "ParityHunt",
    "Play",
    "Player",
    "QueueTurns",
    "ReachableBoards",
    "RowOperations",
    "Sandbox",
    "Shortcuts",
    "SolutionSets",
    "Spans",
    "StateSpace",
    "Switches",
    "Teamwork",
    "ThreeAndFive",
    "TourRace",
    "YourFloors",
    "from_link",
]
