"""Where a grid's hexes and their corners lie on a drawing."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from assistant.drawing.geometry import Points, placed, ring
from assistant.hexes import Hex, Hexes
from protocol.drawing import Point

RADIUS = 1 / math.sqrt(3)
OUTLINE = ring((0, 0), RADIUS, 6)
BORDER = 0.11
"""From the outermost hexes to the edge of the drawing."""

VAST = 2000
"""A board with more hexes is drawn plainly, because it is sent anew whenever something on it is entered."""

Spot = tuple[int, int]
"""A centre or a corner, counted in half radii across and half hexes down, so that shared corners compare equal."""

_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))


class Layout:
    def __init__(self, grid: Hexes) -> None:
        self.grid, self.is_vast = grid, len(grid.cubes) > VAST
        exact = {label: grid.centre(label) for label in grid.cubes}
        self.spots = {label: (round(2 * x / RADIUS), round(2 * y)) for label, (x, y) in exact.items()}
        self.centres = {label: self.point(spot) for label, spot in self.spots.items()}
        self.width = round(max(x for x, _ in self.centres.values()) + RADIUS + BORDER, 3)
        self.height = round(max(y for _, y in self.centres.values()) + 0.5 + BORDER, 3)

    def point(self, spot: Spot) -> Point:
        return round(BORDER + (spot[0] + 2) * RADIUS / 2, 3), round(BORDER + (spot[1] + 1) / 2, 3)

    def corners(self, label: Hex) -> list[Spot]:
        """Clockwise from the east."""
        x, y = self.spots[label]
        return [(x + across, y + down) for across, down in _CORNERS]

    @cached_property
    def hexagons(self) -> dict[Hex, Points]:
        return {label: placed(OUTLINE, centre) for label, centre in self.centres.items()}

    @cached_property
    def rim(self) -> frozenset[Spot]:
        """The corners on the edge of the map."""
        touching = Counter(spot for label in self.spots for spot in self.corners(label))
        return frozenset(spot for spot, hexes in touching.items() if hexes < 3)

    def hexside(self, one: Hex, other: Hex) -> tuple[Spot, Spot]:
        start, end = sorted(set(self.corners(one)) & set(self.corners(other)))
        return start, end

    def nearest_edge(self, point: Point) -> Point:
        """Where something that leaves the map from `point` goes under the frame."""
        x, y = point
        inset = BORDER * 0.75
        ends = [(inset, y), (self.width - inset, y), (x, inset), (x, self.height - inset)]
        return min(ends, key=lambda end: math.dist(end, point))


@lru_cache(maxsize=8)  # a board is drawn anew with each fact learned, but its grid stays
def layout_of(grid: Hexes) -> Layout:
    return Layout(grid)


class Clearance:
    """The ground that roads, rivers and lettering take, so that no tree or house is drawn on it."""

    _CELL = 0.4  # no two radii add up to more

    def __init__(self) -> None:
        self._taken: dict[tuple[int, int], list[tuple[Point, float]]] = defaultdict(list)

    def take(self, points: Iterable[Point], radius: float) -> None:
        for point in points:
            self._taken[int(point[0] / self._CELL), int(point[1] / self._CELL)].append((point, radius))

    def is_free(self, point: Point, radius: float) -> bool:
        column, row = int(point[0] / self._CELL), int(point[1] / self._CELL)
        for across in (column - 1, column, column + 1):
            for down in (row - 1, row, row + 1):
                for other, reach in self._taken.get((across, down), ()):
                    if math.dist(point, other) < radius + reach:
                        return False
        return True
