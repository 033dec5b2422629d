"""Where the labels of a row go when some are wider than what they name. It needs no Kivy."""

from collections.abc import Sequence


def spread(centres: Sequence[float], slot: float, width: float) -> list[float]:
    """Rising points, moved just enough to be `slot` apart and half of that from each end of `width`."""
    points = list(centres)
    for index in range(len(points)):
        points[index] = max(points[index], points[index - 1] + slot if index else slot / 2)
    limit = width - slot / 2
    for index in reversed(range(len(points))):
        points[index] = min(points[index], limit)
        limit = points[index] - slot
    return points
