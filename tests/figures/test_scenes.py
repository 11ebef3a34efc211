"""Stills are checked by their pixels, so these tests see what a reader sees."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor

from teachkit.draw import Scene, Spot, board_picture, frames, listing, row, table, text
from teachkit.figures import colours
from teachkit.figures.maze.mazes import canvas_wave, floor_plan, replay, wave
from teachkit.figures.shapes import box, spot_grid
from teachkit.lights import Game
from teachkit.maze import Maze, distances, escape

HOSTILE = '<script>alert("x")</script> & <g data-from="5">\x00'


def colour_at(scene, x, y):
    """The colour at a point of a picture that has no caption."""
    return (
        Image.open(io.BytesIO(scene.png()))
        .convert("RGB")
        .getpixel(((x + 10) * 1.5, (y + 10) * 1.5))
    )


def is_colour(pixel, colour):
    return np.abs(np.subtract(pixel, ImageColor.getrgb(colour))).max() < 12


@pytest.mark.parametrize("step, colour", [(0, "red"), (1, "blue"), (5, "blue")])
def test_a_still_shows_the_frame_of_its_step(step, colour):
    picture = frames([box(20, 20, "red"), box(20, 20, "blue")])
    assert is_colour(colour_at(Scene(picture, steps=5, step=step), 10, 10), colour)


@pytest.mark.parametrize("pointing, colour", [(None, "white"), (Spot("a", (0, 1)), "red")])
def test_a_still_shows_what_is_pointed_at(pointing, colour):
    picture = box(20, 20, "red").when("b", Spot("a", (0, 1)))
    assert is_colour(colour_at(Scene(picture, pointing=pointing), 10, 10), colour)


@pytest.mark.parametrize("on_canvas", [False, True])
def test_both_kinds_of_wave_colour_cells_alike(on_canvas):
    maze = Maze.parse("S..T#.")
    times = distances(maze)[0]
    picture = canvas_wave(maze, times, 20) if on_canvas else floor_plan(maze, 20) + wave(times, 20)
    scene = Scene(picture, steps=3, step=1)
    expected = [colours.SEEN, colours.FRONT, colours.FLOOR, colours.FLOOR, colours.WALL]
    for column, colour in enumerate([*expected, colours.FLOOR]):
        assert is_colour(colour_at(scene, 20 * column + 10, 10), colour)


@pytest.mark.parametrize("latest, kind", [(2**15 - 1, "<i2"), (2**15, "<i4")])
def test_arrival_times_reach_the_player_whole(latest, kind):
    picture = canvas_wave(["S#T"], np.array([[0, -1, latest]]), 1)
    values, buffer = Scene(picture).for_player()
    assert values["short"] == (kind == "<i2")
    assert np.frombuffer(buffer, kind).tolist() == [0, -2, latest]


def test_a_replayed_robot_stands_where_its_route_has_it():
    maze = Maze.parse("aSAT")
    picture = replay(maze, escape(maze).moves, 40)
    for step, column in enumerate([1, 0, 1, 2, 3]):
        scene = Scene(picture, steps=4, step=step)
        pixels = [colour_at(scene, 40 * at + 20, 30) for at in range(4)]
        assert [is_colour(pixel, colours.ROBOTS[0]) for pixel in pixels] == [
            at == column for at in range(4)
        ]


def test_a_board_shows_its_lights_holes_and_presses():
    picture = board_picture("10_0", 40, presses=[[0, 0, 0, 1]], game=Game.outline("00_0"))
    for column, colour in enumerate([colours.LIT, colours.UNLIT, "white", colours.PRESS]):
        assert is_colour(colour_at(Scene(picture), 40 * column + 20, 20), colour)


def test_labels_stay_text():
    picture = row(text(HOSTILE).spot(HOSTILE[:-1]), spot_grid(HOSTILE[:-1], (1, 1), 9))
    root = ElementTree.fromstring(f"<svg>{picture.svg}</svg>")
    assert {element.tag for element in root.iter()} == {"svg", "g", "text", "rect"}
    assert "".join(root.itertext()).strip() == HOSTILE[:-1]
    assert "<script" not in table([HOSTILE], [[HOSTILE]]).data


def test_a_listing_keeps_the_code_and_one_paragraph_of_docstring():
    def double(number):
        """Twice the number.

        More about it.
        """
        return 2 * number

    assert listing(double).data.splitlines()[1:-1] == [
        "def double(number):",
        '    """Twice the number."""',
        "    return 2 * number",
    ]
