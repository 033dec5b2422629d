"""Shapes over the map that change often, and mostly in one place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from kivy.graphics import InstructionGroup

from mobile.board.paint import paint
from mobile.board.shapes import Stamp
from protocol.drawing import Point, Shape

Swath = tuple[Shape | Stamp, ...]
"""What is painted, and kept, as one."""

REGION = 12
"""A stamp is cut into squares of this many hexes a side."""
MOST_SPARES = 300


class Layer:
    """It paints only what it has not painted lately: the rings round an army go at each pick, and then come back."""

    def __init__(self) -> None:
        self.group = InstructionGroup()
        self._shapes: Sequence[Shape | Stamp] = ()
        self._shown: dict[Swath, InstructionGroup] = {}
        self._spares: dict[Swath, InstructionGroup] = {}

    def show(self, shapes: Sequence[Shape | Stamp]) -> None:
        if shapes == self._shapes:
            return
        self._shapes = shapes
        self._spares |= self._shown
        self._shown = {swath: self._spares.pop(swath, None) or paint(swath) for swath in _swaths(shapes)}
        for stale in list(self._spares)[:-MOST_SPARES]:
            del self._spares[stale]
        self.group.clear()
        for picture in self._shown.values():
            self.group.add(picture)


def _swaths(shapes: Iterable[Shape | Stamp]) -> Iterator[Swath]:
    for stamp, run in groupby(shapes, lambda shape: shape if isinstance(shape, Stamp) else None):
        if isinstance(stamp, Stamp):
            yield from ((Stamp(stamp.shape, points),) for points in _regions(stamp.at))
        else:
            yield tuple(run)


def _regions(points: Iterable[Point]) -> Iterator[tuple[Point, ...]]:
    regions = defaultdict(list)
    for point in points:
        regions[point[0] // REGION, point[1] // REGION].append(point)
    return map(tuple, regions.values())
