"""Getting to a hex without pointing at it: by its number, or a step at a time. It needs no Kivy."""

import math
import re
from collections.abc import Iterable, Mapping

from protocol.drawing import Point

HEADINGS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def find(typed: str, labels: Iterable[str]) -> str | None:
    """Spaces, dots, the case of letters and leading zeros make no difference."""
    wanted = _bare(typed)
    return next((label for label in labels if _bare(label) == wanted), None)


def nearest(centres: Mapping[str, Point], point: Point) -> str:
    return min(centres, key=lambda label: math.dist(centres[label], point))


def step(centres: Mapping[str, Point], start: str, heading: Point) -> str:
    """The next hex that way, or `start` at the edge. Against the grain, steps zigzag along one row."""
    (x, y), (dx, dy) = centres[start], heading
    first = min(at[bool(dx)] for at in centres.values())

    def row(label: str) -> int:
        return math.floor(centres[label][bool(dx)] - first + 0.25)

    def gain(label: str) -> float:
        return round((centres[label][0] - x) * dx + (centres[label][1] - y) * dy, 1)

    ahead = [label for label, at in centres.items() if math.dist(at, (x, y)) < 1.1 and gain(label) > 0.6]
    return min(ahead, key=lambda label: row(label) != row(start), default=start)


def _bare(label: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", re.sub(r"[\s.]", "", label.casefold()))
