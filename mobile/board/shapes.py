"""The small shapes that highlights and badges are made of, in units of one hex."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from mobile import theme
from protocol.drawing import Line, Point, Polygon, Shape, Text


@dataclass(frozen=True)
class Stamp:
    """A shape around (0, 0), repeated at many points. It is cut into triangles only once."""

    shape: Shape
    at: Sequence[Point]


def rounded(centre: Point, width: float, height: float, radius: float) -> tuple[Point, ...]:
    """The outline of a rectangle with round corners."""
    dx, dy = width / 2 - radius, height / 2 - radius
    corners = [(dx, dy), (-dx, dy), (-dx, -dy), (dx, -dy)]
    arcs = [(x, y, (quarter + step / 4) * math.pi / 2) for quarter, (x, y) in enumerate(corners) for step in range(5)]
    return tuple((centre[0] + x + radius * math.cos(a), centre[1] + y + radius * math.sin(a)) for x, y, a in arcs)


def pill(centre: Point, text: str, size: float, fill: str, ink: str = theme.MAP_PAPER) -> tuple[Shape, Shape]:
    height = 1.35 * size
    width = max(height, size * (0.54 * len(text) + 0.7))
    return Polygon(rounded(centre, width, height, 0.49 * height), fill), Text(centre, text, size, ink, bold=True)


def dashed(corners: Sequence[Point], colour: str, width: float) -> Iterator[Shape]:
    """An outline with only the middle of each side."""
    for start, end in pairwise([*corners, corners[0]]):
        yield Line((_along(start, end, 0.27), _along(start, end, 0.73)), colour, width)


def arrow(points: Sequence[Point], colour: str, *, at_counter: bool) -> Iterator[Shape]:
    """It starts off centre, and stops short of a counter that it points at, so that both can still be read."""
    points = [point for index, point in enumerate(points) if index == 0 or point != points[index - 1]]
    if len(points) < 2:
        return
    start = _along(points[0], points[1], 0.33 / math.dist(points[0], points[1]))
    length, gap = math.dist(points[-1], points[-2]), 0.3 if at_counter else 0.0
    tip, neck = (_along(points[-1], points[-2], back / length) for back in (gap, gap + 0.24))
    dx, dy = 0.62 * (tip[0] - neck[0]), 0.62 * (tip[1] - neck[1])
    head = (tip, (neck[0] - dy, neck[1] + dx), (neck[0] + dy, neck[1] - dx))
    shaft = (start, *points[1:-1], neck)
    yield Line(shaft, theme.MAP_PAPER, 0.13)
    yield Polygon(head, theme.MAP_PAPER, theme.MAP_PAPER, 0.05)
    yield Line(shaft, colour, 0.08)
    yield Polygon(head, colour)


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
