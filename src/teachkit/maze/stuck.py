"""Why there is no route: how far the walkers can get, and what stops them."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from teachkit.language import say, say_n
from teachkit.maze.masks import Keys, key_bit, letters_of, mask_of
from teachkit.maze.model import Cell, Maze


@dataclass(frozen=True)
class Reach:
    """All that can be reached, given as many steps as it takes. `str()` says it in words."""

    maze: Maze = field(repr=False)
    cells: frozenset[Cell] = field(repr=False)
    held: Keys  # the keys that can be fetched
    shut: tuple[Cell, ...]  # the doors that were come to and never opened

    @property
    def wanted(self) -> Keys:
        """The keys that the shut doors need."""
        return sum({self.maze.door_at(cell) for cell in self.shut})

    @property
    def missing(self) -> Keys:
        """The keys that are in the maze but out of reach."""
        return self.maze.all_keys & ~self.held

    @cached_property
    def needed(self) -> Keys:
        """A set of keys that would open a way, with none to spare; 0 if no keys would.

        >>> letters_of(reach(Maze.parse("C.S.A.T")).needed)
        'a'
        """
        needed = mask_of("".join(set(self.maze.doors.values()))) & ~self.held
        if not self.shut or not _flood(self.maze, needed)._succeeds:
            return 0
        for key in sorted(map(key_bit, letters_of(needed)), key=lambda key: key & self.wanted):
            if _flood(self.maze, needed & ~key)._succeeds:
                needed &= ~key
        return needed

    @property
    def _succeeds(self) -> bool:
        targets = self.maze.targets
        return not self.cells.isdisjoint(targets) if targets else not self.missing

    def __str__(self) -> str:
        held, missing = letters_of(self.held), letters_of(self.missing)
        sentences = [
            say_n("{n:,} cell can be reached.", "{n:,} cells can be reached.", len(self.cells)),
            say("Keys held: {keys}.", keys=", ".join(held)) if held else say("Keys held: none."),
        ]
        to_fetch = self.missing if self.needed and not self.maze.targets else 0
        for key in letters_of(self.wanted & (self.needed | to_fetch)):
            if key in missing:
                cause = "Door {door} stays shut: key {key} is out of reach."
            else:
                cause = "Door {door} stays shut: key {key} is not in the maze."
            sentences.append(say(cause, door=key.upper(), key=key))
        if self.maze.targets and self.cells.isdisjoint(self.maze.targets):
            sentences += [say("No target can be reached." if self.needed else "Walls cut off T.")]
        elif not self.maze.targets and missing:
            sentences.append(say("Keys out of reach: {keys}.", keys=", ".join(missing)))
        return " ".join(sentences)


def reach(maze: Maze) -> Reach:
    """Flood from every start, opening each door once its key turns up.

    Keys are never lost and any step can be walked back, so the order does not matter and no
    masks are needed: there is a route exactly when this reaches a target, or every key.

    >>> print(reach(Maze.parse("aSBbT")))  # doctest: +NORMALIZE_WHITESPACE
    2 cells can be reached. Keys held: a. Door B stays shut: key b is out of reach.
    No target can be reached.
    """
    return _flood(maze, lent=0)


def _flood(maze: Maze, lent: Keys) -> Reach:
    """The keys that are `lent` open their doors, but still have to be fetched to be held."""
    seen = set(maze.starts)
    stack = list(maze.starts)
    waiting: dict[Keys, list[Cell]] = defaultdict(list)  # doors, by the key that they need
    held = 0
    while stack:
        cell = stack.pop()
        if cell in maze.keys:
            held |= maze.key_at(cell)
            stack += waiting.pop(maze.key_at(cell), [])
        for neighbour in maze.neighbours(cell):
            if neighbour in seen:
                continue
            seen.add(neighbour)
            if maze.can_enter(neighbour, held | lent):
                stack.append(neighbour)
            else:
                waiting[maze.door_at(neighbour)].append(neighbour)
    shut = sorted(cell for doors in waiting.values() for cell in doors)
    return Reach(maze, frozenset(seen.difference(shut)), held, tuple(shut))
