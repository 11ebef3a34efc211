"""The topics, in the order of the course."""

from teachkit.errors import InputError
from teachkit.language import say
from teachkit.practice.astar import AStar
from teachkit.practice.bfs import Bfs
from teachkit.practice.chase import Chasing
from teachkit.practice.compress import Compress
from teachkit.practice.dijkstra import Dijkstra
from teachkit.practice.equations import Equations
from teachkit.practice.escape import Escape
from teachkit.practice.heap import Heap
from teachkit.practice.impossible import Impossible
from teachkit.practice.masks import Masks
from teachkit.practice.protocol import EXAM_LEVEL, Question
from teachkit.practice.reduce import Reduce
from teachkit.practice.solve import Solve

_SEARCH: list[type[Question]] = [Bfs, Masks, Escape, Compress, Dijkstra, Heap, AStar]
_ALGEBRA: list[type[Question]] = [Equations, Reduce, Solve, Impossible, Chasing]

TOPICS = {kind.topic: kind for kind in _SEARCH + _ALGEBRA}


def topic_named(name: str) -> type[Question]:
    if not isinstance(name, str) or name not in TOPICS:
        words = "there is no topic {name}; choose from {topics}"
        raise InputError(say(words, name=repr(name), topics=", ".join(TOPICS)))
    return TOPICS[name]


def question(topic: str, seed: int | str = 0, level: int = EXAM_LEVEL) -> Question:
    """The question that a seed gives, at level 1, 2 or 3."""
    return topic_named(topic).deal(seed, level)
