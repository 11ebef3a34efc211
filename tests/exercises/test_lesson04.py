"""Lesson 4's exercises, answered rightly and wrongly as a learner might."""

from collections import Counter

import pytest

from teachkit.exercises.lesson04 import exercises
from teachkit.maze.bound import TreeBound


def in_base(base_for, turned=False):
    def pack(places, size):
        return sum(place * base_for(size) ** robot for robot, place in enumerate(places))

    def unpack(packed, count, size):
        places = [packed // base_for(size) ** robot % base_for(size) for robot in range(count)]
        return places[::-1] if turned else places

    return pack, unpack


def with_bits(bits_for):
    def pack(places, size):
        packed = 0
        for place in places:
            packed = packed << bits_for(size) | place
        return packed

    def unpack(packed, count, size):
        bits = bits_for(size)
        return [packed >> (bits * at) & (2**bits - 1) for at in reversed(range(count))]

    return pack, unpack


@pytest.mark.parametrize("theirs", [in_base(lambda size: size), with_bits(int.bit_length)])
def test_other_packings_pass(theirs):
    assert exercises.packing.check(*theirs).passed


@pytest.mark.parametrize(
    "theirs, mistake",
    [
        (with_bits(lambda size: size.bit_length() - 1), "too few bits"),
        (in_base(lambda size: 2 ** (size.bit_length() - 1)), "too few bits"),
        (with_bits(lambda size: 2), "too few bits"),
        (with_bits(lambda size: 5), "fixed width"),
        (in_base(lambda size: size, turned=True), "reversed"),
    ],
)
def test_packing_mistakes(theirs, mistake):
    result = exercises.packing.check(*theirs)
    assert result.mistake == mistake and result.scene is not None


def test_counting_the_robots_on_each_cell_is_canonical_too():
    def counted(positions, mask):
        return mask, frozenset(Counter(positions).items())

    assert exercises.canonical.check(counted).passed


@pytest.mark.parametrize(
    "theirs, mistake",
    [
        (lambda positions, mask: (frozenset(positions), mask), "set"),
        (lambda positions, mask: (tuple(sorted(set(positions))), mask), "set"),
        (lambda positions, mask: (positions, mask), "order kept"),
        (lambda positions, mask: tuple(sorted(positions)), "mask dropped"),
        (lambda positions, mask: (sorted(positions), mask), None),
    ],
)
def test_canonical_mistakes(theirs, mistake):
    result = exercises.canonical.check(theirs)
    assert not result.passed and result.mistake == mistake and result.scene is not None


def gaps(maze, positions, mask):
    missing = [cell for cell in maze.keys if not mask & maze.key_at(cell)]
    return [min(abs(r - y) + abs(c - x) for y, x in positions) for r, c in missing]


def test_a_stronger_bound_passes():
    def tree(maze, positions, mask):
        return TreeBound(maze).steps_left(positions, mask)

    assert exercises.steps_at_least.check(tree).passed


@pytest.mark.parametrize(
    "theirs, mistake",
    [
        (lambda maze, at, mask: sum(gaps(maze, at, mask)), "sum"),
        (lambda maze, at, mask: max(gaps(maze, at, 0)), "held keys"),
        (lambda maze, at, mask: max(gaps(maze, at[:1], mask), default=0), "one robot"),
        (lambda maze, at, mask: max(gaps(maze, at, mask)), "no keys left"),
        (lambda maze, at, mask: 0, None),
    ],
)
def test_bound_mistakes(theirs, mistake):
    result = exercises.steps_at_least.check(theirs)
    assert not result.passed and result.mistake == mistake and result.scene is not None


def test_solving_each_room_alone_is_named():
    assert exercises.total_steps.check(9).mistake == "each room alone"


@pytest.mark.parametrize(
    "maze, passed",
    [("a@b/###/c@d", True), ("a@b@c", False), ("a@bc", False), ("a@bc#@", False), ("a@#@b", False)],
)
def test_sorting_claim(maze, passed):
    result = exercises.sorting_saves_nothing.check(maze)
    assert result.passed == passed and result.scene is not None
