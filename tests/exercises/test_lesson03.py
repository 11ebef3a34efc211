"""Lesson 3's exercises, answered rightly and wrongly as a learner might."""

import heapq
from collections import deque

import pytest

from teachkit.exercises.lesson03 import exercises


def back_from(node, parents):
    return [] if node is None else back_from(parents[node], parents) + [node]


def without_a_heap(graph, start, goal):
    costs, parents, done = {start: 0}, {start: None}, set()
    while set(costs) - done:
        node = min(set(costs) - done, key=costs.get)
        done.add(node)
        for other, length in graph[node].items():
            if other not in costs or costs[node] + length < costs[other]:
                costs[other], parents[other] = costs[node] + length, node
    return tuple(back_from(goal, parents)) if goal in done else None


def stops_on_push(graph, start, goal):
    best, parents, heap = {start: 0}, {start: None}, [(0, start)]
    while heap:
        cost, node = heapq.heappop(heap)
        for other, length in graph[node].items():
            if cost + length < best.get(other, 999):
                best[other], parents[other] = cost + length, node
                if other == goal:
                    return back_from(goal, parents)
                heapq.heappush(heap, (cost + length, other))


def done_on_push(graph, start, goal):
    seen, heap = {start}, [(0, start, [start])]
    while heap:
        cost, node, path = heapq.heappop(heap)
        if node == goal:
            return path
        for other, length in graph[node].items():
            if other not in seen:
                seen.add(other)
                heapq.heappush(heap, (cost + length, other, path + [other]))


def greedy(graph, start, goal):
    path = [start]
    while path[-1] != goal:
        options = [node for node in graph[path[-1]] if node not in path]
        if not options:
            return None
        path.append(min(options, key=graph[path[-1]].get))
    return path


def forgets_the_cost_so_far(graph, start, goal):
    done, heap = set(), [(0, start, [start])]
    while heap:
        _, node, path = heapq.heappop(heap)
        if node == goal:
            return path
        if node not in done:
            done.add(node)
            for other, length in graph[node].items():
                heapq.heappush(heap, (length, other, path + [other]))


def breadth_first(graph, start, goal):
    paths = [[start]]
    for path in paths:
        if path[-1] == goal:
            return path
        paths += [path + [other] for other in graph[path[-1]] if other not in path]


def backwards(graph, start, goal):
    return without_a_heap(graph, goal, start)


def never_settles(graph, start, goal):
    heap = [(0, start, None)]
    while heap:
        entry = cost, node, _ = heapq.heappop(heap)
        if node == goal:
            return without_a_heap(graph, start, goal)
        for other, length in graph[node].items():
            heapq.heappush(heap, (cost + length, other, id(entry)))


def forgets_items(graph, start, goal):
    for other, _length in graph[start]:
        if other == goal:
            return [start, goal]


def test_a_search_without_a_heap_passes():
    assert exercises.cheapest_path.check(without_a_heap).passed


@pytest.mark.parametrize(
    "theirs, mistake",
    [
        (stops_on_push, "stops on push"),
        (done_on_push, "done on push"),
        (greedy, "nearest first"),
        (forgets_the_cost_so_far, "nearest first"),
        (breadth_first, "fewest edges"),
        (backwards, "backwards"),
        (forgets_items, "no items"),
        (never_settles, "never settles"),
    ],
)
def test_cheapest_path_mistakes(theirs, mistake):
    result = exercises.cheapest_path.check(theirs)
    assert result.mistake == mistake and result.scene is not None


def edge_finder(carry=True, by_doors=True, through=True):
    def all_edges(maze, source):
        found, seen, queue = set(), set(), deque([(source, 0, 0)])
        while queue:
            cell, steps, doors = queue.popleft()
            mark = (cell, doors) if by_doors else cell
            if mark in seen:
                continue
            seen.add(mark)
            if maze[cell].islower():
                found.add((maze[cell], steps, doors))
            for other in maze.neighbours(cell):
                if through or not maze.door_at(other):
                    queue.append((other, steps + 1, maze.door_at(other) | (doors if carry else 0)))
        return found

    return all_edges


def test_edges_that_are_beaten_may_be_left_in():
    result = exercises.all_edges.check(edge_finder())
    assert result.passed and result.scene.steps > 0


@pytest.mark.parametrize(
    "theirs, mistake",
    [
        (edge_finder(carry=False), "doors not carried"),
        (edge_finder(carry=False, by_doors=False), "doors not carried"),
        (edge_finder(by_doors=False), "one edge a pair"),
        (edge_finder(through=False), "stops at doors"),
        (lambda maze, source: [("a", 1)], None),
        (lambda maze, source: [(cell, 2, 0) for cell in maze.keys], "cells"),
    ],
)
def test_all_edges_mistakes(theirs, mistake):
    result = exercises.all_edges.check(theirs)
    assert not result.passed and result.mistake == mistake and result.scene is not None


@pytest.mark.parametrize(
    "name, answer, passed, mistake",
    [
        ("cheapest_cost", 13, False, "fewest edges"),
        ("cheapest_cost", 14, False, "last edge"),
        ("cheapest_cost", "ACBDEF", False, "path"),
        ("after_push", [2, 3, 5, 4, 9, 7, 8], False, "at the front"),
        ("after_push", (2, 5, 3, 9, 7, 8, 4), True, None),
        ("after_push", [2, 3, 4, 5, 7, 8, 9], False, "sorted"),
        ("after_push", [3, 5, 2, 9, 7, 8, 4], False, "one swap"),
        ("nearest_loses", "c..b@.a", True, None),
        ("nearest_loses", "@.a", False, "one key"),
        ("nearest_loses", "@ab", False, None),
        ("nearest_loses", "a.@b.c/######/######", False, None),
        ("one_edge_fails", "..C.a/bc.@B", True, None),
        ("one_edge_fails", "a@Ab", False, "no loop"),
        ("one_edge_fails", "@.a/...", False, "no door"),
    ],
)
def test_answers(name, answer, passed, mistake):
    result = getattr(exercises, name).check(answer)
    assert (result.passed, result.mistake) == (passed, mistake)
