"""Dijkstra's algorithm on a small graph written as {node: {neighbour: length}}."""

import math
import random
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice, pairwise
from typing import Any, Self

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.controls import Button, Control, Slider
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import Figure
from teachkit.figures.layout import column, row
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Point, Spot, arrow, box, disc, label, line, text, text_width
from teachkit.figures.words import n_pops
from teachkit.language import and_list, later, say, say_as, say_n
from teachkit.maze import Event, dijkstra_on, path_to
from teachkit.search.events import Node

Roads = Mapping[Node, Mapping[Node, int]]
MOST_NODES = 12

_RADIUS = 21


def pill(words: object, centre: Point, fill: str = colours.FLOOR, size: float = 16) -> Picture:
    """A few characters on a rounded patch, to lie over a line."""
    width, height = max(text_width(str(words), size) + 10, size + 8), size + 8
    patch = box(width, height, fill, stroke=colours.MUTED, thickness=1, corner=7)
    patch = patch.at(centre[0] - width / 2, centre[1] - height / 2)
    return patch + label(words, centre, size, colours.DARK)


def clear_place(options: Sequence[Point], taken: list[Point], room: float = 32) -> Point | None:
    """The first option that is well away from every point taken, which then joins them."""
    for option in options:
        if all(math.dist(option, other) >= room for other in taken):
            taken.append(option)
            return option
    return None


def towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _nodes_of(graph: Roads) -> list[Node]:
    return list(dict.fromkeys([*graph, *(other for ends in graph.values() for other in ends)]))


def _places(graph: Roads, width: float, height: float) -> dict[Node, Point]:
    """Round an ellipse from its left end, above and below in turn."""
    nodes, places = _nodes_of(graph), {}
    for number, node in enumerate(nodes):
        angle = 2 * math.pi * ((number + 1) // 2) / len(nodes) * (1 if number % 2 else -1)
        x = width / 2 - (width / 2 - _RADIUS - 4) * math.cos(angle)
        places[node] = x, height / 2 - (height / 2 - _RADIUS - 12) * math.sin(angle)
    return places


def graph_picture(
    graph: Roads,
    *,
    bold: Iterable[tuple[Node, Node]] = (),
    costs: Mapping[Node, int] | None = None,
    settled: Collection[Node] = (),
    current: Node = None,
    width: float = 540,
    height: float = 320,
) -> Picture:
    """The graph with its lengths. An edge that has no twin going back is an arrow."""
    places, chosen = _places(graph, width, height), set(bold)
    lines, labels, taken = [], [], list(places.values())
    drawn = set()
    for node, ends in graph.items():
        for other, length in ends.items():
            two_way = graph.get(other, {}).get(node) == length
            if other == node or (two_way and (other, node) in drawn):
                continue
            drawn.add((node, other))
            start, end = places[node], places[other]
            lit = (node, other) in chosen or (two_way and (other, node) in chosen)
            colour, thickness = (colours.ROUTE, 6) if lit else (colours.MUTED, 2)
            if two_way:
                lines.append(line([start, end], colour, thickness=thickness))
            else:
                tip = towards(end, start, (_RADIUS + 3) / math.dist(start, end))
                lines.append(arrow(start, tip, colour, thickness=thickness))
            options = [towards(start, end, share) for share in (0.5, 0.7, 0.3, 0.6, 0.4)]
            labels.append(pill(length, clear_place(options, taken) or options[0]))
    for node, (x, y) in places.items():
        labels.append(_node(node, (x, y), node in settled, node == current))
        if costs and node in costs:
            above = y - 34 if y <= height / 2 + 1 else y + 35
            labels.append(label(costs[node], (x, above), 20, colours.ACCENT, bold=True))
    return overlay(lines + labels).sized(width, height)


def _node(name: Node, centre: Point, settled: bool, current: bool) -> Picture:
    fill = colours.SEEN if settled else colours.WHITE
    stroke, thickness = (colours.ROUTE, 5) if current else (colours.MUTED, 2)
    shape = disc(centre, _RADIUS, fill, stroke=stroke, thickness=thickness)
    return shape + label(name, centre, 20 if len(str(name)) < 3 else 14, colours.DARK, bold=True)


@dataclass
class Moment:
    """All that the search knows once an entry has left the heap and its edges have been tried."""

    left: Event | None = None  # that entry; None before the first
    pushed: list[Event] = field(default_factory=list)  # the entries that it added
    heap: list[Event] = field(default_factory=list)  # every waiting entry, oldest first
    costs: dict[Node, int] = field(default_factory=dict)
    parents: dict[Node, Node] = field(default_factory=dict)
    settled: frozenset[Node] = frozenset()


def moments(events: Iterable[Event]) -> list[Moment]:
    """The search at its start, and after each pop."""
    found = [Moment()]
    for event in events:
        now = found[-1]
        if event.kind == "push":
            now.pushed.append(event)
            now.heap.append(event)
            now.costs[event.node], now.parents[event.node] = event.cost, event.parent
        else:
            heap = [it for it in now.heap if (it.cost, it.node) != (event.cost, event.node)]
            settled = now.settled | {event.node}
            found.append(Moment(event, [], heap, dict(now.costs), dict(now.parents), settled))
    return found


def popped(graph: Roads, now: Moment, entry: Event) -> Moment:
    """The moment after this entry leaves the heap, whichever way a tie was broken."""
    node, stale = entry.node, entry.node in now.settled
    pushed = [
        Event("push", entry.cost + length, other, node)
        for other, length in graph.get(node, {}).items()
        if not stale and entry.cost + length < now.costs.get(other, math.inf)
    ]
    return Moment(
        Event("stale" if stale else "pop", entry.cost, node),
        pushed,
        [it for it in now.heap if it != entry] + pushed,
        now.costs | {it.node: it.cost for it in pushed},
        now.parents | {it.node: node for it in pushed},
        now.settled | {node},
    )


def checked_moments(graph: Roads, start: Node) -> list[Moment]:
    """The moments of a search of a reader's graph, or an error that says what is wrong with it."""
    if start not in graph:
        raise InputError(say("the start {start!r} is not a node of the graph", start=start))
    if len(_nodes_of(graph)) > MOST_NODES:
        raise InputError(
            say_n(
                "the picture has room for {n} node; dijkstra_on takes more",
                "the picture has room for {n} nodes; dijkstra_on takes more",
                MOST_NODES,
            )
        )
    if any(length < 0 for ends in graph.values() for length in ends.values()):
        words = "a length is negative; Dijkstra's algorithm needs lengths of 0 or more"
        raise InputError(say(words))
    return moments(dijkstra_on(graph, start))


def card(contents: Picture, width: float, fill: str = colours.FLOOR) -> Picture:
    """One entry of a heap or a list."""
    height = contents.height + 8
    patch = box(width, height, fill, stroke=colours.MUTED, thickness=1, corner=5)
    return (patch + contents.at(8, 4)).sized(width, height)


def card_list(cards: Iterable[Picture], total: int, most: int = 9) -> Picture:
    """The first few cards, and how many are left out."""
    shown = list(islice(cards, most))
    if total > most:
        shown.append(text(say("and {n:,} more", n=total - most), 14))
    return column(*(shown or [text(say("none"))]), gap=3)


def moment_picture(graph: Roads, moment: Moment, *, choosing: bool = False) -> Picture:
    """The graph beside the heap. When `choosing`, the entries are spots, and not in order."""
    entries = moment.heap if choosing else sorted(moment.heap)
    cards = []
    for entry in entries:
        words = say(
            "cost {cost} to {node}"
            if entry.parent is None
            else "cost {cost} to {node}, from {parent}",
            **entry._asdict(),
        )
        fill = colours.HIGHLIGHT if entry in moment.pushed else colours.FLOOR
        shown = card(text(words, 18, colours.DARK), 240, fill)
        cards.append(shown.spot(f"entry {moment.heap.index(entry)}") if choosing else shown)
    title = text(
        say("the heap, oldest first") if choosing else say("the heap, cheapest first"), bold=True
    )
    heap = column(title, *(cards or [text(say("empty"), colour=colours.MUTED)]), gap=6)
    picture = graph_picture(
        graph,
        bold=[(parent, node) for node, parent in moment.parents.items()],
        costs=moment.costs,
        settled=moment.settled,
        current=moment.left.node if moment.left else None,
    )
    return row(picture.at(0, 8), heap.scaled(min(1, 330 / heap.height)), gap=50).sized(830, 336)


def moment_note(moment: Moment) -> str:
    """What the latest pop did."""
    if moment.left is None:
        return say("The heap starts with one entry: cost 0 to {node}.", node=moment.heap[0].node)
    node, cost = moment.left.node, moment.left.cost
    if moment.left.kind == "stale":
        best = moment.costs[node]
        words = "Pop {node} at {cost}. It is stale: {node} was settled at {best}. Throw it away."
        return say(words, node=node, cost=cost, best=best)
    offers = and_list(
        say(
            "{node} at {cost} + {length} = {total}",
            node=it.node,
            cost=cost,
            length=it.cost - cost,
            total=it.cost,
        )
        for it in moment.pushed
    )
    outcome = say(
        "Push {entries}." if offers else "None of its edges improves a cost.", entries=offers
    )
    return say("Pop {node} at {cost}, which settles it.", node=node, cost=cost) + " " + outcome


def path_length(graph: Roads, path: Sequence[Node]) -> int:
    """The sum of the lengths along a path."""
    return sum(graph[node][other] for node, other in pairwise(path))


SEARCH_LEGEND = (
    (disc((10, 10), 9, colours.SEEN), later("settled")),
    (text(5, 16, colours.ACCENT, bold=True), later("cheapest cost so far")),
    (
        line([(2, 10), (22, 10)], colours.ROUTE, thickness=5).sized(24, 20),
        later("edge from its parent"),
    ),
    (
        box(24, 16, colours.HIGHLIGHT, stroke=colours.MUTED, thickness=1, corner=4),
        later("new entry"),
    ),
)


def dijkstra_scene(graph: Roads, start: Node, *, step: int = 0) -> Scene:
    """The whole search, a pop at a time."""
    history = checked_moments(graph, start)
    end = history[-1]
    notes = {number: moment_note(moment) for number, moment in enumerate(history)}
    farthest = max(end.costs, key=end.costs.__getitem__)
    path = " ".join(map(str, path_to(farthest, end.parents)))
    notes[len(history) - 1] += " " + say(
        "The heap is empty. The cheapest path to {node} is {path}.", node=farthest, path=path
    )
    return Scene(
        frames(moment_picture(graph, moment) for moment in history),
        say_n(
            "From {start}, it takes {pops} to settle {n:,} node.",
            "From {start}, it takes {pops} to settle {n:,} nodes.",
            len(end.costs),
            start=start,
            pops=n_pops(len(history) - 1),
        ),
        legend=SEARCH_LEGEND,
        steps=len(history) - 1,
        step=step,
        step_name=say_as("a timeline", "pop"),
        notes=notes,
    )


def _with_new_lengths(graph: Roads, seed: int) -> Roads:
    """The same edges with other lengths, which are the same in both directions."""

    def length(*ends: Node) -> int:
        return 1 + int(12 * random.Random(f"{seed} {sorted(map(str, ends))}").random())

    return {node: {other: length(node, other) for other in graph[node]} for node in graph}


@dataclass(frozen=True, kw_only=True)
class Picks(Figure):
    roads: tuple[tuple[Any, tuple[tuple[Any, Any], ...]], ...]  # (node, ((other, length), ...))
    source: Any
    seed: int = 0  # 0 keeps the graph's own lengths
    picks: tuple[int, ...] = ()  # each click, right or wrong, as a place in the heap of its time

    height = 345
    hears_double_clicks = False

    @cached_property
    def graph(self) -> Roads:
        given = {node: dict(ends) for node, ends in self.roads}
        return _with_new_lengths(given, self.seed) if self.seed else given

    @cached_property
    def _standing(self) -> tuple[Moment, int, Callable[[], str]]:
        """The search after the picks, how many were wrong, and what words the last verdict."""
        history = checked_moments(self.graph, self.source)
        now, wrong, verdict = history[1], 0, partial(moment_note, history[1])
        for number in self.picks:
            picked, cheapest = now.heap[number], min(now.heap)
            if picked.cost == cheapest.cost:
                now = popped(self.graph, now, picked)
                verdict = partial(_praise, picked, cheapest, now)
            else:
                wrong, verdict = wrong + 1, partial(_why_not, picked, cheapest, now, history[-1])
        return now, wrong, verdict

    @property
    def now(self) -> Moment:
        return self._standing[0]

    @property
    def wrong(self) -> int:
        return self._standing[1]

    @property
    def pops(self) -> int:
        return 1 + len(self.picks) - self.wrong

    def controls(self) -> Iterator[Control]:
        most = max(self.seed, 30)
        yield Slider(later("seed"), self.seed, 0, most, lambda seed: self.but(seed=seed, picks=()))
        yield Button(later("Start again"), lambda: self.but(picks=()))

    def clicked(self, spot: Spot) -> Self:
        number = int(spot.name.removeprefix("entry "))
        if number >= len(self.now.heap):  # a second click, sent before the picture changed
            return self
        return self.but(picks=(*self.picks, number))

    def scene(self) -> Scene:
        wrong = say_n("{n:,} wrong pick", "{n:,} wrong picks", self.wrong)
        caption = say("Which entry leaves the heap next? Click it. {wrong} so far.", wrong=wrong)
        if not self.now.heap:
            caption = say(
                "The heap is empty, and every cost is final. You made {wrong}.", wrong=wrong
            )
        picture = moment_picture(self.graph, self.now, choosing=True)
        return Scene(picture, caption, legend=SEARCH_LEGEND, notes={0: self._standing[2]()})


def _praise(picked: Event, cheapest: Event, now: Moment) -> str:
    tie = say("Right: it ties with {node}, and either may go first.", node=cheapest.node)
    return f"{say('Right.') if picked == cheapest else tie} {moment_note(now)}"


def _why_not(picked: Event, cheapest: Event, now: Moment, end: Moment) -> str:
    node, final = picked.node, end.costs[picked.node]
    facts = {"node": node, "cost": picked.cost, "least": cheapest.cost, "final": final}
    if node in now.settled:
        why = say("Your pick is stale, but a heap cannot know that until its turn comes.")
    elif final < picked.cost:
        facts["path"] = " ".join(map(str, path_to(node, end.parents)))
        why = say("You would settle {node} too dearly, since {path} costs only {final}.", **facts)
    else:
        why = say("Until it is explored, a path through it might reach {node} for less.", **facts)
    return say("Not {node} at {cost}: an entry costing {least} is waiting.", **facts) + " " + why


class BeDijkstra(Explorer[Picks]):
    """Click the entry that should leave the heap next. The slider deals new lengths."""

    def __init__(self, graph: Roads, start: Node, *, seed: int = 0) -> None:
        roads = tuple((node, tuple(ends.items())) for node, ends in graph.items())
        super().__init__(Picks(roads=roads, source=start, seed=seed))
