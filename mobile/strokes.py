"""A stroke as the value of a field. It needs no Kivy."""

from collections.abc import Iterable, Sequence

from protocol.drawing import Point


def as_values(points: Sequence[Point], most: int) -> list[str]:
    """A stroke with too many points is thinned evenly, and keeps both its ends."""
    if len(points) > most:
        points = [points[index * (len(points) - 1) // max(most - 1, 1)] for index in range(most)]
    return [f"{x:.4f},{y:.4f}" for x, y in points]


def as_points(values: Iterable[str]) -> list[Point]:
    return [(float(x), float(y)) for x, y in (value.split(",") for value in values)]
