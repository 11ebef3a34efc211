"""Games without a grid's rule: lights on the nodes of a graph, and Merlin's nine buttons."""

from itertools import combinations
from math import dist
from typing import Any

import numpy as np

from teachkit.draw import colours
from teachkit.draw.layout import column, row, titled
from teachkit.draw.lights.boards import (
    PARITY_LEGEND,
    board_picture,
    matrix_picture,
    parity_mark,
    press_mark,
)
from teachkit.draw.lights.presses import framed
from teachkit.draw.picture import Picture, overlay
from teachkit.draw.scene import Scene
from teachkit.draw.shapes import Point, Spot, box, cell_size, disc, label, line, text, text_width
from teachkit.lights import Game

HEIGHT = 330
_LONGEST_NAME = 10  # letters drawn


def node_spot(number: int) -> str:
    return f"node {number}"


def graph_picture(
    game: Game,
    lights: Any = 0,
    *,
    presses: Any = None,
    width: float = 520,
    height: float = HEIGHT,
    positions: Any = None,
) -> Picture:
    """Each node is a light, and a spot. Pointing at one rings the lights that it changes."""
    centres, radius = _layout(game, width, height, positions)
    names = _names(game, centres, radius)
    at = dict(zip(game.lights, centres, strict=True))
    parts = [line([at[a], at[b]], colours.MUTED, thickness=3) for a, b in game.edges or ()]
    rings = []
    for number, state in enumerate(game.light_vector(lights).tolist()):
        node = _node(names[number], state, centres[number], radius, game.states)
        changers = map(node_spot, np.flatnonzero(game.matrix[number]).tolist())
        rings.append(node["ring"].when(*changers))
        parts.append(node["light"].spot(node_spot(number)))
    for number, times in enumerate([] if presses is None else game.press_vector(presses)):
        x, y = centres[number]
        if times:
            rings.append(press_mark((x + 0.7 * radius, y - 0.85 * radius), 1.6 * radius, times))
    return overlay([*parts, *rings]).sized(width, height)


def handshake_scene(game: Game, pattern: Any) -> Scene:
    """A parity pattern on a graph. Each marked node shows how many marked neighbours it has."""
    centres, radius = _layout(game, 640, 280)
    at = dict(zip(game.lights, centres, strict=True))
    marked = {game.lights[number] for number in np.flatnonzero(game.light_vector(pattern))}
    inside = [edge for edge in game.edges or () if marked.issuperset(edge)]
    parts = [line([at[a], at[b]], colours.MUTED, thickness=2) for a, b in game.edges or ()]
    parts += [line([at[a], at[b]], colours.PARITY, thickness=8) for a, b in inside]
    counts = []
    for node, centre in at.items():
        if node in marked:
            counts.append(sum(node in edge for edge in inside))
            parts.append(parity_mark(centre, 4 * radius))
            parts.append(label(counts[-1], centre, radius, colours.DARK, bold=True))
        else:
            parts.append(disc(centre, radius / 2, colours.UNLIT, stroke=colours.MUTED))
    thick = line([(2, 9), (22, 9)], colours.PARITY, thickness=6).sized(24, 18)
    return Scene(
        overlay(parts).sized(640, 280),
        f"{' + '.join(map(str, counts))} = {sum(counts)}, twice the {len(inside)} thick edges.",
        legend=[
            (PARITY_LEGEND[0], "marked, with its number of marked neighbours"),
            (thick, "both ends marked"),
        ],
    )


def _layout(
    game: Game, width: float, height: float, positions: Any = None
) -> tuple[list[Point], float]:
    """The centre of each node, and a radius that leaves room between them."""
    radius = min(24.0, 0.2 * (width * height / len(game.lights)) ** 0.5)
    margin = radius + 10
    room = np.array([width - 2 * margin - 60, height - 2 * margin])
    if positions is None:
        places = _apart(_spread(game) * room, room, 2 * radius + 4)
    else:
        points = np.array(positions) * (1, -1)
        points -= (points.max(axis=0) + points.min(axis=0)) / 2
        places = room / 2 + points / max((np.ptp(points, axis=0) / room).max(), 1e-12)
    places += (margin + 30, margin)
    centres = [(x, y) for x, y in places.tolist()]
    nearest = min((dist(a, b) for a, b in combinations(centres, 2)), default=width)
    return centres, min(radius, max(10, 0.45 * nearest))


def _apart(places: np.ndarray, room: np.ndarray, gap: float) -> np.ndarray:
    """Push crowded nodes away from each other."""
    places = places + np.random.default_rng(0).uniform(0, 1e-3, places.shape)  # no two are equal
    for _ in range(200):
        away = places[:, None] - places
        far = np.maximum(np.linalg.norm(away, axis=2, keepdims=True), 1e-9)
        places = np.clip(places + (away / far * np.maximum(gap - far, 0)).sum(axis=1) / 3, 0, room)
    return np.round(places, 1)


def _names(game: Game, centres: list[Point], radius: float) -> list[str]:
    """Each name, cut to the room between its node and the next one at that height."""
    names = []
    for node, (x, y) in zip(game.lights, centres, strict=True):
        gaps = [abs(x - a) for a, b in centres if (a, b) != (x, y) and abs(y - b) < 2 * radius]
        room, name = min(gaps, default=999) - 12, str(node)
        cuts = [name[:end] + "…" for end in range(min(len(name), _LONGEST_NAME) - 1, 0, -1)]
        options = [name] * (len(name) <= _LONGEST_NAME) + cuts
        size = min(17.0, 0.85 * radius)
        fits = (it for it in options if len(name) < 3 or text_width(it, size, bold=True) <= room)
        names.append(next(fits, options[-1]))
    return names


def _node(name: str, state: int, centre: Point, radius: float, states: int) -> dict[str, Picture]:
    """A rounded box, wide enough for the name, and a ring that fits round it."""
    words = f"{name}: {state}" if states > 2 else name
    size = min(17.0, 0.85 * radius)
    half = max(radius, text_width(words, size, bold=True) / 2 + 6)
    left, top = centre[0] - half, centre[1] - radius
    fill, ink = colours.light_colour(state), colours.DARK if state else colours.WHITE
    light = box(2 * half, 2 * radius, fill, stroke=colours.MUTED, corner=radius).at(left, top)
    ring = box(2 * half + 8, 2 * radius + 8, stroke=colours.PRESS, thickness=4, corner=radius + 4)
    return {
        "light": light + label(words, centre, size, ink, bold=True),
        "ring": ring.at(left - 4, top - 4),
    }


def _spread(game: Game) -> np.ndarray:
    """A place in the unit square for each node, so that distance follows the number of edges."""
    count = len(game.lights)
    hops = np.where(game.matrix, 1.0, np.inf)
    for via in range(count):
        hops = np.minimum(hops, hops[:, [via]] + hops[[via], :])
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() + 1
    weights = (1 - np.eye(count)) / hops**2
    places = np.exp(2j * np.pi * np.arange(count) / count)  # complex numbers, round a circle
    for _ in range(150 * (count > 1)):  # each node moves to where the others would have it
        apart = places[:, None] - places
        wished = places + hops * apart / np.maximum(np.abs(apart), 1e-9)
        places = (places + (weights * wished).sum(axis=1) / weights.sum(axis=1)) / 2
    places -= places.mean()
    places *= np.exp(-0.5j * np.angle(np.round((places**2).sum(), 6)))  # the long way lies level
    points = np.column_stack([places.real, places.imag])
    extent = np.maximum(np.ptp(points, axis=0), 1)
    return np.round(0.5 + (points - (points.max(axis=0) + points.min(axis=0)) / 2) / extent, 3)


def merlin_picture(game: Game, lights: Any, target: Any, presses: Any = None) -> Picture:
    """Nine lights as a 3×3 grid named "board", beside the target."""
    size = 104
    marks = None if presses is None else np.reshape(presses, (3, 3))
    board = board_picture(np.reshape(lights, (3, 3)), size, presses=marks, name="board")
    for number in range(9):
        changed = np.argwhere(game.matrix[:, number].reshape(3, 3)).tolist()
        board += framed(changed, size).when(Spot("board", divmod(number, 3)))
    return row(board, titled("target", board_picture(np.reshape(target, (3, 3)), 40)), gap=28)


def wiring_picture(game: Game, spots: list[Any]) -> Picture:
    """The matrix and its rank. Pointing at a button's spot frames its column."""
    size = cell_size(game.matrix.shape, 260, 260, largest=30)
    matrix = matrix_picture(game.matrix, size)
    frame = box(size, matrix.height, stroke=colours.PRESS, thickness=3)
    matrix += overlay(frame.at(n * size, 0).when(spot) for n, spot in enumerate(spots))
    facts = text(f"rank {game.rank}, nullity {game.nullity}", 18, bold=True)
    return column(text("A: a column for each button"), matrix, facts, gap=6, align="middle")


RING_LEGEND = (disc((9, 9), 8, stroke=colours.PRESS, thickness=3), "would change")
