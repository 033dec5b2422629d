"""Hex geometry, and the labels printed on one map sheet.

Columns are straight, and alternate ones sit half a hex towards the higher rows. How the sheet lies on the table is
no concern of the geometry.
"""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple, Self

from assistant.errors import BadInput

Hex = str
"""A printed label, "0505". On a board of several sheets the sheet's name comes first: "NW0505"."""

Parity = Literal["even", "odd"]
EDGES = ("north", "east", "south", "west")
COLUMN_SPACING = math.sqrt(3) / 2

_LABEL = re.compile(r"([A-Z]*)\s*([0-9]{1,2})([0-9]{2})")


class Cube(NamedTuple):
    """Cube coordinates, with the third left implicit."""

    q: int
    r: int

    def distance(self, other: "Cube") -> int:
        q, r = self.q - other.q, self.r - other.r
        return max(abs(q), abs(r), abs(q + r))


class Direction(Enum):
    """Clockwise from north, which is towards row 01."""

    NORTH = Cube(0, -1)
    NORTHEAST = Cube(1, -1)
    SOUTHEAST = Cube(1, 0)
    SOUTH = Cube(0, 1)
    SOUTHWEST = Cube(-1, 1)
    NORTHWEST = Cube(-1, 0)


def split_label(text: str) -> tuple[str, int, int]:
    """The sheet, column and row of a label. A dropped leading zero is forgiven."""
    match = _LABEL.fullmatch(text.strip().upper())
    if not match:
        raise BadInput(f"{text!r} is not a hex number such as 0505")
    return match[1], int(match[2]), int(match[3])


def tidy_label(text: str) -> Hex:
    sheet, column, row = split_label(text)
    return f"{sheet}{column:02}{row:02}"


@dataclass(frozen=True)
class Grid:
    """The hexes of one sheet."""

    columns: range
    rows: range
    low_columns: Parity = "even"
    sheet: str = ""

    @classmethod
    def between(cls, first: str, last: str, low_columns: Parity = "even") -> Self:
        sheet, left, top = split_label(first)
        _, right, bottom = split_label(last)
        if right < left or bottom < top:
            raise BadInput(f"the last hex, {last}, comes before the first, {first}")
        return cls(range(left, right + 1), range(top, bottom + 1), low_columns, sheet)

    @property
    def first(self) -> Hex:
        return self.label(self.columns[0], self.rows[0])

    @property
    def last(self) -> Hex:
        return self.label(self.columns[-1], self.rows[-1])

    @cached_property
    def cubes(self) -> dict[Hex, Cube]:
        """Every hex, in the order of the labels."""
        return {self.label(column, row): self._cube(column, row) for column in self.columns for row in self.rows}

    @cached_property
    def adjacency(self) -> dict[Hex, tuple[Hex, ...]]:
        """Each hex's neighbours, clockwise from north."""
        labels, ways = self._labels, [direction.value for direction in Direction]
        return {
            label: tuple(filter(None, (labels.get(Cube(q + way.q, r + way.r)) for way in ways)))
            for label, (q, r) in self.cubes.items()
        }

    @cached_property
    def _labels(self) -> dict[Cube, Hex]:
        return {cube: label for label, cube in self.cubes.items()}

    def label(self, column: int, row: int) -> Hex:
        return f"{self.sheet}{column:02}{row:02}"

    def find(self, text: str) -> Hex:
        """The hex that a person means by `text`."""
        label = tidy_label(text)
        if label not in self.cubes:
            raise BadInput(f"hex {label} is not on the map, which runs from {self.first} to {self.last}")
        return label

    def step(self, start: Hex, direction: Direction) -> Hex | None:
        """The next hex that way, or None beyond the sheet."""
        q, r = self.cubes[start]
        return self._labels.get(Cube(q + direction.value.q, r + direction.value.r))

    def neighbours(self, start: Hex) -> tuple[Hex, ...]:
        return self.adjacency[start]

    def around(self, labels: Iterable[Hex], distance: int) -> frozenset[Hex]:
        """The hexes within a distance of any of these."""
        found = frozenset(labels)
        for _ in range(distance):
            found = found.union(*map(self.neighbours, found))
        return found

    def line(self, start: Hex, end: Hex) -> list[Hex]:
        """The straightest chain of hexes between two, with both ends."""
        (x, y), (end_x, end_y), goal = self.centre(start), self.centre(end), self.cubes[end]

        def badness(label: Hex) -> tuple[int, float]:
            here_x, here_y = self.centre(label)
            return self.cubes[label].distance(goal), abs((here_x - x) * (end_y - y) - (here_y - y) * (end_x - x))

        chain = [start]
        while chain[-1] != end:
            chain.append(min(self.neighbours(chain[-1]), key=badness))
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
        """Where a hex lies, with adjacent centres one unit apart and y growing with the row."""
        _, column, row = split_label(label)
        return (column - self.columns[0]) * COLUMN_SPACING, row - self.rows[0] + self._is_low(column) / 2

    def edge(self, name: str, depth: int = 1) -> frozenset[Hex]:
        """The hexes within `depth` columns or rows of one of the `EDGES`. With no name, every hex."""
        columns = {"west": self.columns[:depth], "east": self.columns[-depth:]}.get(name, self.columns)
        rows = {"north": self.rows[:depth], "south": self.rows[-depth:]}.get(name, self.rows)
        return frozenset(self.label(column, row) for column in columns for row in rows)

    def _is_low(self, column: int) -> bool:
        return column % 2 == (self.low_columns == "odd")

    def _cube(self, column: int, row: int) -> Cube:
        return Cube(column, row - (column + (self.low_columns == "even")) // 2)
