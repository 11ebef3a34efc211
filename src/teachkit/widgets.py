"""Live pictures. Every widget of the course is here, built on `Figure`, `Explorer` and `Player`."""

from teachkit.figures.controls import Button, Choice, Slider, Switch, TextBox
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import Figure, own_code, passing
from teachkit.figures.lights.atlas import AllOn, Atlas
from teachkit.figures.lights.board_space import BoardSearch, ReachableBoards
from teachkit.figures.lights.button_sum import ButtonSum
from teachkit.figures.lights.chasing import ChaseByHand, Chasing
from teachkit.figures.lights.elimination import EliminationSteps, RowOperations
from teachkit.figures.lights.equations import Equations, MatrixColumns
from teachkit.figures.lights.merlin import Merlin
from teachkit.figures.lights.networks import GraphPlay
from teachkit.figures.lights.parity import ParityHunt
from teachkit.figures.lights.play import Play
from teachkit.figures.lights.quiet import FreeColumns, Spans
from teachkit.figures.lights.sandbox import Sandbox
from teachkit.figures.lights.solutions import SolutionSets, ThreeAndFive
from teachkit.figures.lights.tours import Lamplighter, TourRace
from teachkit.figures.links import from_link
from teachkit.figures.maze.corridors import Corridors, Shortcuts
from teachkit.figures.maze.floors import Floors, YourFloors
from teachkit.figures.maze.key_search import KeySearch
from teachkit.figures.maze.masks import KeyRing, MaskOperators
from teachkit.figures.maze.maze_editor import MazeEditor
from teachkit.figures.maze.maze_walk import MazeWalk
from teachkit.figures.maze.queues import BeTheQueue, QueueTurns
from teachkit.figures.maze.switches import Switches
from teachkit.figures.maze.teams import Teamwork
from teachkit.figures.player import Player
from teachkit.figures.search.dijkstra import BeDijkstra
from teachkit.figures.search.heaps import HeapPlay
from teachkit.figures.search.spaces import StateSpace

__all__ = [name for name in dir() if not name.startswith("_")]
