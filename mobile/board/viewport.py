"""Which part of a map or picture is on the screen. Here the screen's y grows upwards, as Kivy's does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from protocol.drawing import Point


@dataclass(frozen=True)
class Viewport:
    x: float
    y: float
    """The point of the map that is in the middle of the screen."""
    scale: float
    """Pixels to a unit of the map."""

    @classmethod
    def around(cls, points: Sequence[Point], margin: float, size: Point) -> "Viewport":
        """The closest view of all the points on a screen of this size."""
        xs, ys = zip(*points, strict=True)
        width, height = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
        scale = min(max(size[0], 1) / width, max(size[1], 1) / height)
        return cls((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, scale)

    def to_screen(self, point: Point) -> Point:
        """Screen points are measured from the middle of the screen."""
        return (point[0] - self.x) * self.scale, (self.y - point[1]) * self.scale

    def to_map(self, point: Point) -> Point:
        return self.x + point[0] / self.scale, self.y - point[1] / self.scale

    def shows(self, point: Point, margin: float, size: Point) -> bool:
        x, y = self.to_screen(point)
        return abs(x) + margin * self.scale <= size[0] / 2 and abs(y) + margin * self.scale <= size[1] / 2

    def dragged(self, start: Point, end: Point, scale: float) -> "Viewport":
        """At a new scale, with what was under `start` now under `end`."""
        x, y = self.to_map(start)
        return Viewport(x - end[0] / scale, y + end[1] / scale, scale)

    def within(self, extent: Point, size: Point, slack: float) -> "Viewport":
        """Showing no more than `slack` pixels beyond the map's edges, so that it cannot be lost off the screen."""

        def bounded(middle: float, length: float, pixels: float) -> float:
            reach = min(max(pixels / 2 - slack, 0) / self.scale, length / 2)
            return min(max(middle, reach), length - reach)

        return replace(self, x=bounded(self.x, extent[0], size[0]), y=bounded(self.y, extent[1], size[1]))

    def towards(self, other: "Viewport", share: float) -> "Viewport":
        x, y = self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share
        return Viewport(x, y, self.scale + (other.scale - self.scale) * share)
