"""The hexes that were found in a photo, before they have numbers. Plain data, which the host can work with."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from assistant.hexes import Cube, Direction
from protocol.drawing import Point

ORIGIN = Cube(0, 0)
WAYS = tuple(direction.value for direction in Direction)
STRIDE = 0.25  # in hexes, between the points of a stroke that are looked at
LONGEST_JUMP = 400  # strides, which cross the widest sheet


def neighbours(cube: Cube) -> list[Cube]:
    return [Cube(cube.q + way.q, cube.r + way.r) for way in WAYS]


def around(cubes: Iterable[Cube], distance: int) -> set[Cube]:
    found = fresh = set(cubes)
    for _ in range(distance):
        fresh = {other for cube in fresh for other in neighbours(cube)} - found
        found = found | fresh
    return found


def connected(cubes: Collection[Cube], starts: Iterable[Cube]) -> set[Cube]:
    """Those of `cubes` that can be reached from the starts."""
    found = fresh = {cube for cube in starts if cube in cubes}
    while fresh:
        fresh = {other for cube in fresh for other in neighbours(cube) if other in cubes} - found
        found = found | fresh
    return found


@dataclass(frozen=True)
class Cell:
    q: int
    r: int
    centre: Point
    printed: bool
    """Whether the map has it, or the lattice merely goes on there."""


@dataclass(frozen=True)
class Cells:
    """They reach some way beyond the map. Their cubes are turned any way, but never mirrored."""

    listed: tuple[Cell, ...] = ()

    @cached_property
    def centres(self) -> dict[Cube, Point]:
        return {Cube(cell.q, cell.r): cell.centre for cell in self.listed}

    @cached_property
    def printed(self) -> frozenset[Cube]:
        return frozenset(Cube(cell.q, cell.r) for cell in self.listed if cell.printed)

    @cached_property
    def outlines(self) -> dict[Cube, tuple[Point, ...]]:
        """Of all but the outermost, since a corner lies between three centres."""
        centres, outlines = self.centres, {}
        for cube, centre in centres.items():
            if len(ring := [centres[other] for other in neighbours(cube) if other in centres]) == len(WAYS):
                outlines[cube] = tuple(_middle(centre, *pair) for pair in pairwise([*ring, ring[0]]))
        return outlines

    def at(self, pixel: Point) -> Cube | None:
        """None beyond those that have outlines."""
        nearest = min(self.centres, key=lambda cube: math.dist(self.centres[cube], pixel), default=None)
        return nearest if nearest in self.outlines else None

    def along(self, stroke: Sequence[Point]) -> set[Cube]:
        """Those that a finger crossed, however fast it went."""
        points = list(stroke[:1])
        for x, y in stroke[1:]:
            steps = min(int(math.dist(points[-1], (x, y)) / self.pitch / STRIDE), LONGEST_JUMP)
            from_x, from_y = points[-1]
            points += [
                (from_x + (x - from_x) * n / steps, from_y + (y - from_y) * n / steps) for n in range(1, steps + 1)
            ]
        return {cube for point in (*points, *stroke[-1:]) if (cube := self.at(point))}

    @cached_property
    def pitch(self) -> float:
        """The typical width of a hex, in pixels."""
        centres = self.centres
        return median(math.dist(centres[cube], centres[other]) for cube in self.printed for other in neighbours(cube))


def _middle(*points: Point) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
