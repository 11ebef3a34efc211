"""Small graphs on a lattice, so that no edges cross and each length is plainly one edge's."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase
from typing import Self

from teachkit.figures import colours
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.search.dijkstra import pill, towards
from teachkit.figures.shapes import Point, described, disc, label, line
from teachkit.maze._carving import Dice

_PITCH, _RADIUS = 104, 17

DONE = disc((10, 10), 9, stroke=colours.MUTED) + disc(
    (10, 10), 6, colours.SEEN, stroke=colours.MUTED
)


@dataclass(frozen=True)
class Lattice:
    rows: tuple[str, ...]  # the nodes' letters, as they lie
    edges: tuple[tuple[str, str, int], ...]  # (from, to, length), each one way

    @classmethod
    def draw(
        cls, dice: Dice, shape: tuple[int, int], count: int, lengths: range, *, one_way: bool
    ) -> Self:
        """`count` edges, along which every node can be reached from A. A is at the left."""
        height, width = shape
        names = dice.shuffled(ascii_uppercase[1 : height * width])
        names.insert(width * dice.below(height), "A")
        rows = tuple("".join(names[at : at + width]) for at in range(0, len(names), width))
        pairs = [pair for row in rows for pair in zip(row, row[1:], strict=False)]
        pairs += zip(names, names[width:], strict=False)
        for row, column in product(range(height - 1), range(width - 1)):
            lean = dice.below(2)
            pairs.append((rows[row][column + lean], rows[row + 1][column + 1 - lean]))
        spare, chosen, reached = dice.shuffled(pairs), [], {"A"}
        while len(reached) < len(names):
            pair = next(it for it in spare if len(reached & set(it)) == 1)
            spare.remove(pair)
            chosen.append(pair if pair[0] in reached else pair[::-1])
            reached |= set(pair)
        chosen += [dice.pick([it, it[::-1]]) for it in dice.shuffled(spare)[: count - len(chosen)]]
        edges = [(node, other, dice.pick(lengths)) for node, other in chosen]
        if not one_way:
            edges += [(other, node, length) for node, other, length in edges]
        return cls(rows, tuple(sorted(edges)))

    @property
    def nodes(self) -> list[str]:
        return sorted("".join(self.rows))

    @property
    def roads(self) -> dict[str, dict[str, int]]:
        """{node: {neighbour: length}}, in alphabetical order."""
        roads: dict[str, dict[str, int]] = {node: {} for node in self.nodes}
        for node, other, length in self.edges:
            roads[node][other] = length
        return roads

    def picture(
        self, *, lengths: bool = True, done: Collection[str] = (), notes: Mapping[str, str] = {}
    ) -> Picture:
        """Nodes that are `done` are filled and ringed twice. A note goes under a node's letter."""
        roads, radius = self.roads, _RADIUS + 6 * bool(notes)
        places = {
            node: (radius + 2 + column * _PITCH, radius + 2 + row * _PITCH)
            for row, nodes in enumerate(self.rows)
            for column, node in enumerate(nodes)
        }
        parts, words = [], []
        for node, other, length in self.edges:
            both_ways = node in roads[other]
            if both_ways and other < node:
                continue
            start, end = places[node], places[other]
            parts.append(line([start, end], thickness=1.5))
            if not both_ways:
                parts.append(_head(start, end, radius))
            if lengths:
                parts.append(pill(length, towards(start, end, 0.5 if both_ways else 0.46), size=14))
            words.append(f"{node} {'–' if both_ways else '→'} {other}" + f" {length}" * lengths)
        for node, (x, y) in places.items():
            fill = colours.SEEN if node in done else colours.WHITE
            parts.append(disc((x, y), radius, fill, stroke=colours.MUTED))
            if node in done:
                parts.append(disc((x, y), radius + 3, stroke=colours.MUTED, thickness=1.5))
            parts.append(label(node, (x, y - 8 * bool(notes)), 17, colours.DARK, bold=True))
            if notes:
                parts.append(label(notes[node], (x, y + 9), 12, colours.DARK))
        whole = overlay(parts)
        return whole + described(", ".join(words), [], whole.width, whole.height)


def _head(start: Point, end: Point, radius: float) -> Picture:
    """A solid arrowhead, which survives a photocopier."""
    length = math.dist(start, end)
    tip, (x, y) = (towards(end, start, back / length) for back in (radius + 2, radius + 13))
    across, down = 4.5 * (end[1] - start[1]) / length, 4.5 * (start[0] - end[0]) / length
    corners = [tip, (x + across, y + down), (x - across, y - down), tip]
    return line(corners, thickness=1, fill=colours.INK)
