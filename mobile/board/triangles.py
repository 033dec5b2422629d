"""Polygons and thick lines as triangles, which is all that a graphics card paints."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from protocol.drawing import Point

Patch = tuple[Sequence[Point], list[int]]
"""Corners, and three indices into them for each triangle."""

SHARP = math.cos(math.radians(35))
"""A line that turns by more than this gets a round joint. A gentler bend is mitred, which looks the same."""


def fan(points: Sequence[Point]) -> Patch:
    return points, [index for corner in range(1, len(points) - 1) for index in (0, corner, corner + 1)]


def outline(points: Sequence[Point], width: float) -> Iterator[Patch]:
    ring = _distinct([*points, *points[:1]])
    if len(ring) > 2:
        headings = _headings(ring)
        yield _strip(ring, [headings[-1], *headings, headings[0]], width / 2)


def stroke(points: Sequence[Point], width: float) -> Iterator[Patch]:
    points = _distinct(points)
    if len(points) == 1:
        yield from (_cap(points[0], (side, 0), width / 2) for side in (1, -1))
    headings = _headings(points)
    start = 0
    for end in range(1, len(points)):
        if end == len(headings) or _dot(headings[end - 1], headings[end]) < SHARP:
            first, last = headings[start], headings[end - 1]
            yield _strip(points[start : end + 1], [first, *headings[start:end], last], width / 2)
            yield _cap(points[end], last, width / 2)
            start = end
    if headings:
        yield _cap(points[0], (-headings[0][0], -headings[0][1]), width / 2)


def _strip(points: Sequence[Point], headings: Sequence[Point], reach: float) -> Patch:
    """Point `i` lies between headings `i` and `i + 1`."""
    corners: list[Point] = []
    for (x, y), before, after in zip(points, headings, headings[1:], strict=False):
        mitre = reach / max(1 + _dot(before, after), 0.25)
        dx, dy = -(before[1] + after[1]) * mitre, (before[0] + after[0]) * mitre
        corners += (x + dx, y + dy), (x - dx, y - dy)
    return corners, [first + offset for first in range(len(corners) - 2) for offset in (0, 1, 2)]


def _cap(centre: Point, heading: Point, radius: float) -> Patch:
    steps = 2 if radius < 0.02 else 8
    start = math.atan2(heading[1], heading[0]) - math.pi / 2
    angles = [start + math.pi * step / steps for step in range(steps + 1)]
    return fan([(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles])


def _headings(points: Sequence[Point]) -> list[Point]:
    headings = []
    for (x0, y0), (x1, y1) in pairwise(points):
        length = math.hypot(x1 - x0, y1 - y0)
        headings.append(((x1 - x0) / length, (y1 - y0) / length))
    return headings


def _distinct(points: Sequence[Point]) -> list[Point]:
    return [point for index, point in enumerate(points) if index == 0 or point != points[index - 1]]


def _dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1]
