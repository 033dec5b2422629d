"""What a finger means by a stroke over a board's drawing: some hexes, a route through them, or a line between them."""

import math
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import TypeVar

from assistant.drawing.geometry import between
from assistant.drawing.layout import BORDER, RADIUS, Layout, Spot
from assistant.facts import OFF_MAP, Link, link_of
from assistant.hexes import Hex
from protocol.drawing import Point

T = TypeVar("T")

GRAZE = 0.42
"""A stroke that comes no nearer to a centre than this has only brushed the hex."""
TAP = 0.35
"""A touch that strays no further is a tap."""
_STEP = 0.12
_NEIGHBOURS = ((0, -2), (3, -1), (3, 1), (0, 2), (-3, 1), (-3, -1))


class Stroke:
    def __init__(self, layout: Layout, points: Sequence[Point]) -> None:
        self._layout = layout
        self._labels = {spot: label for label, spot in layout.spots.items()}
        near = [(min(max(x, -1), layout.width + 1), min(max(y, -1), layout.height + 1)) for x, y in points]
        self._is_tap = all(math.dist(point, near[0]) < TAP for point in near)
        self._points = near[:1] if self._is_tap else list(_filled_in(near))

    def hexes(self) -> list[Hex]:
        """In the order in which it came to them."""
        return list(dict.fromkeys(self._entered))

    def route(self) -> list[Link]:
        """The hexsides that it crosses. One that begins or ends beyond the edge leaves the map there."""
        grid, entered = self._layout.grid, self._entered
        labels = _unknotted([*entered[:1], *(label for pair in pairwise(entered) for label in grid.line(*pair)[1:])])
        links = [link_of(one, other) for one, other in pairwise(labels) if other in grid.neighbours(one)]
        for end in (0, -1) if labels else ():
            if not self._under(self._points[end]) and len(grid.neighbours(labels[end])) < 6:
                links.append((labels[end], OFF_MAP))
        return links or self._touched()

    def border(self) -> list[Link]:
        """The hexsides that it runs along."""
        if self._is_tap:
            return self.hexside()
        corners = {corner for label in self._layout.spots for corner in self._layout.corners(label)}
        passed = _unknotted(filter(None, (self._nearest(point, corners) for point in self._points)))
        return [link for pair in pairwise(passed) if (link := self._between(*pair))] or self.hexside()

    def hexside(self) -> list[Link]:
        """The one hexside between two hexes that is nearest to its middle, if there is one."""
        return [link for link in self._touched() if OFF_MAP not in link]

    def _touched(self) -> list[Link]:
        middle = self._points[len(self._points) // 2]
        if not (spot := self._nearest(middle, self._labels)):
            return []
        around = [(spot[0] + across, spot[1] + down) for across, down in _NEIGHBOURS]
        beyond = min(around, key=lambda other: math.dist(self._layout.point(other), middle))
        return [link_of(self._labels[spot], self._labels.get(beyond, OFF_MAP))]

    @cached_property
    def _entered(self) -> list[Hex]:
        """A tap counts anywhere in a hex."""
        reach = RADIUS if self._is_tap else GRAZE
        spots = filter(None, (self._nearest(point, self._labels, reach) for point in self._points))
        return [self._labels[spot] for spot in spots]

    def _under(self, point: Point) -> Hex | None:
        if not (spot := self._nearest(point, self._labels)):
            return None
        around = [self._layout.point((spot[0] + across, spot[1] + down)) for across, down in _NEIGHBOURS]
        is_inside = math.dist(point, self._layout.point(spot)) <= min(math.dist(point, other) for other in around)
        return self._labels[spot] if is_inside else None

    def _nearest(self, point: Point, spots: Container[Spot], reach: float = 0.75) -> Spot | None:
        x, y = round((point[0] - BORDER) * 2 / RADIUS) - 2, round((point[1] - BORDER) * 2) - 1
        near = (spot for spot in product(range(x - 3, x + 4), range(y - 2, y + 3)) if spot in spots)
        distance, spot = min(((math.dist(self._layout.point(spot), point), spot) for spot in near), default=(0, None))
        return spot if distance <= reach else None

    def _between(self, start: Spot, end: Spot) -> Link | None:
        """The two hexes that share both corners."""
        sharing = set.intersection(*(self._meeting_at(corner) for corner in (start, end)))
        return link_of(*sharing) if len(sharing) == 2 else None

    def _meeting_at(self, corner: Spot) -> set[Hex]:
        near = product(range(corner[0] - 2, corner[0] + 3), range(corner[1] - 1, corner[1] + 2))
        return {label for spot in near if (label := self._labels.get(spot)) and corner in self._layout.corners(label)}


def _filled_in(points: Sequence[Point]) -> Iterator[Point]:
    """A quick finger leaves its points far apart."""
    yield points[0]
    for start, end in pairwise(points):
        steps = math.ceil(math.dist(start, end) / _STEP)
        yield from (between(start, end, step / steps) for step in range(1, steps + 1))


def _unknotted(stops: Iterable[T]) -> list[T]:
    """Without the steps that an unsteady finger took and at once took back."""
    kept: list[T] = []
    for stop in stops:
        if stop in kept[-3:]:
            while kept.pop() != stop:
                pass
        kept.append(stop)
    return kept
