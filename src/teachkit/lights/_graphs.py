"""Games without a grid: a graph's nodes and edges, and buttons listed one by one."""

import csv
import io
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain, islice
from numbers import Integral
from typing import Any

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.language import later, say
from teachkit.lights._limits import MAX_CELLS, check_cells, whole_number

Edge = tuple[Hashable, Hashable]

MAX_EDGES = 2_000_000

# The nine buttons of Merlin's Magic Square. Its lights are 0 to 8, in reading order.
MERLIN = (
    (0, 1, 3, 4), (0, 1, 2), (1, 2, 4, 5),
    (0, 3, 6), (1, 3, 4, 5, 7), (2, 5, 8),
    (3, 4, 6, 7), (6, 7, 8), (4, 5, 7, 8),
)  # fmt: skip


def read_graph(graph: Any, nodes: Any, states: int) -> tuple[tuple[Hashable, ...], list[Edge]]:
    """The nodes and edges of a list of pairs, or of a mapping from node to neighbours."""
    graph = getattr(graph, "adj", graph)  # a networkx graph
    if isinstance(graph, str):
        raise InputError(say("expected edges such as [('a', 'b'), ('b', 'c')], but got a string"))
    try:
        if isinstance(graph, Mapping):
            edges = _few(((node, other) for node in graph for other in graph[node]), MAX_EDGES)
            met = list(graph)
        else:
            edges = _few(((node, other) for node, other in graph), MAX_EDGES)
            met = []
        met += [node for edge in edges for node in edge]
        return light_labels(nodes, met, states), edges
    except InputError:
        raise
    except (TypeError, ValueError) as error:
        cause = "expected pairs of nodes, or a dict from each node to its neighbours: {error}"
        raise InputError(say(cause, error=error)) from None


def _few(items: Iterable[Any], most: int) -> list[Any]:
    """A list, without following a generator for ever."""
    found = list(islice(items, most + 1))
    if len(found) > most:
        cause = "a game is limited to {limit:,} lights and {edges:,} edges"
        raise TooLarge(say(cause, limit=MAX_CELLS, edges=MAX_EDGES))
    return found


def read_edges(text: str) -> dict[str, list[str]]:
    """A graph with an edge on each line, as two names and a comma. "a," is a lone node.

    >>> read_edges("[(0, 1), (1, 'x')]") == read_edges("0,1\\n(1, x),") == {"0": ["1"], "1": ["x"]}
    True
    """
    name = r"""\s*("[^"]*"|'[^']*'|[^][(){},"']+?)\s*"""
    pair = re.compile(rf"[(\[{{]{name},{name}[)\]}}]")
    neighbours: dict[str, list[str]] = {}
    for number, line in enumerate(text.lstrip("\ufeff").splitlines(), 1):
        if len(line) > 2000:
            cause = "line {number} is too long: put each edge on a line of its own"
            raise InputError(say(cause, number=number))
        if re.fullmatch(r"(\w+ *=)?[][,;\s]*", pair.sub("", line)):  # as Python writes them
            edges = [[name.strip("\"'") for name in edge] for edge in pair.findall(line)]
        else:
            edges = [[name.strip() for name in next(csv.reader([line], skipinitialspace=True))]]
        for names in filter(any, edges):
            if len(names) != 2 or not names[0]:
                cause = "line {number}: expected two names and a comma, as in Ada, Bo"
                raise InputError(say(cause, number=number))
            neighbours.setdefault(names[0], []).extend(filter(None, names[1:]))
    return neighbours


def edges_text(nodes: Iterable[Hashable], edges: Sequence[Edge]) -> str:
    """What `read_edges` reads."""
    joined = set(chain(*edges))
    text = io.StringIO()
    lone = [(node, "") for node in nodes if node not in joined]
    csv.writer(text, lineterminator="\n").writerows([*edges, *lone])
    return text.getvalue()


def read_buttons(buttons: Any) -> dict[Hashable, list[Hashable]]:
    """Each button's label and lights, from a list of lists or a mapping."""
    try:
        labelled = buttons.items() if isinstance(buttons, Mapping) else enumerate(buttons)
        listed = {label: _few(lights, MAX_CELLS) for label, lights in _few(labelled, MAX_CELLS)}
        repeats = [label for label, lights in listed.items() if len(set(lights)) < len(lights)]
    except TypeError as error:
        cause = "expected a list of lights for each button: {error}"
        raise InputError(say(cause, error=error)) from None
    if repeats:
        cause = "button {button!r} lists a light twice; give the lights' numbers"
        raise InputError(say(cause, button=repeats[0]))
    return listed


def light_labels(given: Any, met: Iterable[Any], states: int) -> tuple[Hashable, ...]:
    """The lights in order: as given, or else as first met (whole numbers are sorted)."""
    found = list(dict.fromkeys(met))
    labels: Sequence[Hashable]
    if given is None:
        numbered = all(isinstance(label, Integral) for label in found)
        labels = sorted(map(int, found)) if numbered else found
    elif isinstance(given, Iterable):
        labels = given if isinstance(given, Sequence) else _few(given, MAX_CELLS)
    else:
        labels = range(whole_number(given, "lights", 1))
    check_cells(len(labels), states, later("{n:,} lights are too many"))
    known = set(labels)
    if not known:
        raise InputError(say("a game needs at least one light"))
    if len(known) < len(labels):
        raise InputError(say("two lights have the same label"))
    for label in found:
        if label not in known:
            cause = "{label!r} is not one of the {n} lights"
            raise InputError(say(cause, label=label, n=len(labels)))
    return tuple(labels)


def listed_effects(
    buttons: Sequence[Iterable[Hashable]], lights: Sequence[Hashable], states: int
) -> np.ndarray:
    """effects[button, light] is 1 if the button changes the light: the transpose of A."""
    check_cells(len(buttons), states, later("{n:,} buttons are too many"))
    number = {label: index for index, label in enumerate(lights)}
    effects = np.zeros((len(buttons), len(lights)), dtype=np.uint8)
    for button, changed in enumerate(buttons):
        effects[button, [number[label] for label in changed]] = 1
    return effects
