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


def brackets(corners: Sequence[Point], colour: str, width: float) -> Iterator[Shape]:
    """An outline with only its corners."""
    for index, corner in enumerate(corners):
        before, after = corners[index - 1], corners[(index + 1) % len(corners)]
        yield Line((_along(corner, before, 0.26), corner, _along(corner, after, 0.26)), colour, width)


def arrow(points: Sequence[Point], colour: str, counter_size: float) -> tuple[list[Shape], list[Shape]]:
    """The shaft and the head. The head only just touches a counter of this size at the last point, which may be 0."""
    points = [point for index, point in enumerate(points) if index == 0 or point != points[index - 1]]
    if len(points) < 2:
        return [], []
    (x, y), (from_x, from_y) = points[-1], points[-2]
    to_edge = 0.43 * counter_size / max(abs(x - from_x), abs(y - from_y))
    tip = _along(points[-1], points[-2], to_edge)
    neck = _along(points[-1], points[-2], to_edge + 0.21 / math.dist(points[-1], points[-2]))
    dx, dy = 0.62 * (tip[0] - neck[0]), 0.62 * (tip[1] - neck[1])
    head, shaft = (tip, (neck[0] - dy, neck[1] + dx), (neck[0] + dy, neck[1] - dx)), (*points[:-1], neck)
    return (
        [Line(shaft, theme.MAP_PAPER, 0.13), Line(shaft, colour, 0.08)],
        [Polygon(head, theme.MAP_PAPER, theme.MAP_PAPER, 0.04), Polygon(head, colour)],
    )


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
