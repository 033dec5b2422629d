"""Hex geometry. How the map lies on the table is no concern of it."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from assistant.labels import Hex

__all__ = ["COLUMN_SPACING", "EDGES", "Cube", "Direction", "Hex", "Hexes"]

EDGES = ("north", "east", "south", "west")
COLUMN_SPACING = math.sqrt(3) / 2


class Cube(NamedTuple):
    """Cube coordinates, with the third left implicit."""

    q: int
    r: int

    def distance(self, other: "Cube") -> int:
        q, r = self.q - other.q, self.r - other.r
        return max(abs(q), abs(r), abs(q + r))

    def turned(self, sixths: int) -> "Cube":
        """Clockwise about the origin."""
        q, r = self
        for _ in range(sixths % 6):
            q, r = -r, q + r
        return Cube(q, r)

    @property
    def height(self) -> float:
        return self.r + self.q / 2


class Direction(Enum):
    """Clockwise from north, which is towards row 01."""

    NORTH = Cube(0, -1)
    NORTHEAST = Cube(1, -1)
    SOUTHEAST = Cube(1, 0)
    SOUTH = Cube(0, 1)
    SOUTHWEST = Cube(-1, 1)
    NORTHWEST = Cube(-1, 0)


class Hexes(ABC):
    """The hexes of a board: one sheet's `Grid`, or several that are `Joined`."""

    @property
    @abstractmethod
    def cubes(self) -> dict[Hex, Cube]:
        """Every hex, in the order of the labels."""

    @abstractmethod
    def find(self, text: str) -> Hex:
        """The hex that a person means by `text`."""

    @abstractmethod
    def column_and_row(self, label: Hex) -> tuple[int, int]:
        """They grow towards what the rules call east and south."""

    @property
    def frame(self) -> Iterable[Cube]:
        """The hexes from whose upper left the centres are measured."""
        return self.cubes.values()

    @cached_property
    def covered(self) -> dict[Hex, Hex]:
        """Each label that lies under another sheet, with the one that its hex goes by."""
        return {}

    @cached_property
    def by_sheet(self) -> dict[str, frozenset[Hex]]:
        """Where there are several sheets, the hexes of each, with those that another covers."""
        return {}

    @cached_property
    def sheets_at(self) -> dict[Hex, tuple[str, ...]]:
        """The same, the other way about."""
        found: dict[Hex, tuple[str, ...]] = {}
        for sheet, labels in self.by_sheet.items():
            found |= {label: (*found.get(label, ()), sheet) for label in labels}
        return found

    def joins(self, sheet: str, other: str) -> bool:
        """Whether it is known how two sheets lie to each other."""
        return sheet == other

    @cached_property
    def adjacency(self) -> dict[Hex, tuple[Hex, ...]]:
        """Each hex's neighbours, clockwise from north."""
        labels, ways = self._labels, [direction.value for direction in Direction]
        return {
            label: tuple(filter(None, (labels.get((q + right, r + down)) for right, down in ways)))
            for label, (q, r) in self.cubes.items()
        }

    @cached_property
    def _labels(self) -> dict[tuple[int, int], Hex]:
        return {cube: label for label, cube in self.cubes.items()}

    @cached_property
    def _origin(self) -> tuple[int, float]:
        return min(cube.q for cube in self.frame), min(cube.height for cube in self.frame)

    def step(self, start: Hex, direction: Direction) -> Hex | None:
        """The next hex that way, or None beyond the map."""
        q, r = self.cubes[start]
        return self._labels.get(Cube(q + direction.value.q, r + direction.value.r))

    def neighbours(self, start: Hex) -> tuple[Hex, ...]:
        return self.adjacency[start]

    def around(self, labels: Iterable[Hex], distance: int) -> frozenset[Hex]:
        """The hexes within a distance of any of these."""
        found = rim = frozenset(labels)
        for _ in range(distance):
            rim = frozenset[Hex]().union(*map(self.neighbours, rim)) - found
            found |= rim
        return found

    def line(self, start: Hex, end: Hex) -> list[Hex]:
        """The straightest chain of hexes between two, with both ends. It skips what lies beyond a gap in the map."""
        (x, y), (end_x, end_y), goal = self.centre(start), self.centre(end), self.cubes[end]

        def badness(label: Hex) -> tuple[int, float]:
            here_x, here_y = self.centre(label)
            return self.cubes[label].distance(goal), abs((here_x - x) * (end_y - y) - (here_y - y) * (end_x - x))

        chain = [start]
        while chain[-1] != end:
            onward = min(self.neighbours(chain[-1]), key=badness, default=end)
            chain.append(onward if badness(onward)[0] < badness(chain[-1])[0] else end)
        return chain

    def enclosed(self, outline: Sequence[Hex], outside: Hex) -> frozenset[Hex]:
        """The hexes of an outline, joined up in order, and all that it cuts off from a hex outside."""
        border = set(outline).union(*(self.line(*pair) for pair in pairwise(outline)))
        inner, fresh = set(self.cubes) - border, {outside}
        while fresh := fresh & inner:
            inner -= fresh
            fresh = {other for label in fresh for other in self.neighbours(label)}
        return frozenset(border | inner)

    def centre(self, label: Hex) -> tuple[float, float]:
        """Where a hex is drawn, with adjacent centres one unit apart."""
        cube, (left, top) = self.cubes[label], self._origin
        return (cube.q - left) * COLUMN_SPACING, cube.height - top

    def edge(self, name: str, depth: int = 1) -> frozenset[Hex]:
        """The outermost hexes of each column or row, towards one of the `EDGES`. With no name, every hex."""
        if not name:
            return frozenset(self.cubes)
        lines = self._lines[name in ("west", "east")]
        return frozenset(
            label for line in lines for label in (line[:depth] if name in ("north", "west") else line[-depth:])
        )

    @cached_property
    def _lines(self) -> tuple[list[list[Hex]], list[list[Hex]]]:
        """The columns and the rows, each in order."""
        columns: dict[int, list[Hex]] = defaultdict(list)
        rows: dict[int, list[Hex]] = defaultdict(list)
        for (column, row), label in sorted((self.column_and_row(label), label) for label in self.cubes):
            columns[column].append(label)
            rows[row].append(label)
        return list(columns.values()), list(rows.values())
