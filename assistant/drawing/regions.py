"""Groups of hexes as patches with soft, natural edges.

Painters fill only convex polygons. So a patch is one convex core for each hex, shrunk away from the group's border,
and a thick smooth line round the cores that makes up the rest.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from assistant.drawing.geometry import Points, between, chains, smoothed_loop, tidy, wobbled
from assistant.drawing.layout import Layout, Spot
from assistant.hexes import Hex
from protocol.drawing import Line, Point, Polygon, Shape

_RIM = 0.2
_CONTOUR = 0.014


@dataclass(frozen=True)
class Wash:
    """A colour laid over every hex of some terrains."""

    terrains: tuple[str, ...]
    fill: str
    contour: str = ""
    inset: float = 0.2
    """How far the cores' outer corners are drawn in, as a share of the way to the centre."""


def borders(layout: Layout, hexes: Sequence[Hex]) -> list[list[Spot]]:
    """The closed chains of corners round a group of hexes, and round its holes."""
    sides = [side for label in hexes for corners in [layout.corners(label)] for side in pairwise(corners + corners[:1])]
    shared = set(sides)
    return chains((one, other) for one, other in sides if (other, one) not in shared)


def draw_wash(layout: Layout, hexes: Sequence[Hex], wash: Wash, rounds: int) -> list[Shape]:
    corners = _shrunk_corners(layout, hexes, wash.inset)
    rims: list[Points] = [
        smoothed_loop([corners[spot] for spot in border[1:]], rounds) for border in borders(layout, hexes)
    ]
    shapes: list[Shape] = [Line(rim, wash.contour, _RIM + 2 * _CONTOUR) for rim in rims if wash.contour]
    shapes += [Polygon(tidy(corners[spot] for spot in layout.corners(label)), wash.fill) for label in hexes]
    return shapes + [Line(rim, wash.fill, _RIM) for rim in rims]


def _shrunk_corners(layout: Layout, hexes: Sequence[Hex], inset: float) -> dict[Spot, Point]:
    owners: dict[Spot, list[Point]] = defaultdict(list)
    for label in hexes:
        for spot in layout.corners(label):
            owners[spot].append(layout.centres[label])
    corners = {}
    for spot, centres in owners.items():
        corner = layout.point(spot)
        if len(centres) == 1:
            corner = wobbled(between(corner, centres[0], inset), 0.04)
        elif len(centres) == 2:
            corner = between(corner, between(centres[0], centres[1]), min(1.5 * inset, 0.9))
        corners[spot] = corner
    return corners
