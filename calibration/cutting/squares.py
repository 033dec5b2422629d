"""How much each square of a level picture looks like one counter.

No print crosses a counter's sides, and there is print within. A side may also show as an edge or a line, but need not:
counters of one colour often abut with nothing between them.
"""

from dataclasses import dataclass
from functools import cached_property, reduce

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.pictures import Picture

FAINT, PLAIN = 1.0, 4.0  # levels a pixel: the slopes at which an edge begins to count, and counts in full
GRAIN, INK = 6.0, 20.0  # the same for print
QUIET = 0.4
"""The score of a square that has print within, and neither print nor an edge on its sides."""
CROSSED, LOOSE = 3.5, 0.8  # what is lost by print that crosses the sides, and by an edge just within them


@dataclass(frozen=True, eq=False)
class Squares:
    """Each array is indexed by the centre of a square whose `side` is an even number of pixels."""

    picture: Picture
    side: int

    @cached_property
    def edges(self) -> tuple[Array, Array]:
        """How much of an upright side, and of a level one, is an edge. These are indexed by the side's middle."""
        found = []
        for axis, slope in enumerate(self._slopes):
            stretch = _along(axis, self.side // 6 | 1)
            ragged = np.maximum(cv2.blur(self._strengths[1 - axis], stretch) - FAINT, 0)
            steady = cv2.dilate(_strongest(cv2.blur(slope, stretch)) - 1.5 * ragged, np.ones(_along(axis, 3)))
            edge = 0.93 * _ramp(steady, FAINT, PLAIN) + 0.07 * _ramp(steady, PLAIN, INK)
            found.append(cv2.blur(edge, _along(axis, self._odd(0.92))) ** 3)  # a part is worth little
        return found[0], found[1]

    @cached_property
    def outlined(self) -> Array:
        return self._around(*self.edges)

    @cached_property
    def printed(self) -> Array:
        """From 0 for a blank to 1."""
        inner, half = self._odd(0.6), self._odd(0.6) // 2
        both_ways = np.minimum(*(cv2.blur(ink, (inner, inner)) for ink in self._inks))
        halves = [((half, inner), (x, half)) for x in (0, half - 1)] + [
            ((inner, half), (half, y)) for y in (0, half - 1)
        ]
        all_round = reduce(np.minimum, (cv2.blur(self.ink, size, anchor=anchor) for size, anchor in halves))
        return _ramp(np.minimum(both_ways, all_round), 0.01, 0.04)

    @cached_property
    def scores(self) -> Array:
        upright, level = (cv2.blur(self._inks[1 - axis], _along(axis, self._odd(0.84))) for axis in (0, 1))
        crossed = self._around(upright, level)
        return np.asarray((QUIET + self.outlined - CROSSED * crossed - LOOSE * self._loose()) * self.printed)

    @cached_property
    def whole(self) -> Array:
        """0 where clear lanes run both ways through the middle, as they do through a block of several counters."""
        lanes = []
        for axis in (0, 1):
            crossed = cv2.blur(self._inks[1 - axis], _along(axis, self._odd(0.8)))
            lanes.append(cv2.erode(crossed, np.ones(_along(axis, self._odd(0.4)))))
        return _ramp(np.maximum(*lanes), 0.06, 0.18)

    @cached_property
    def ink(self) -> Array:
        return np.asarray(np.maximum(*self._inks))

    @cached_property
    def _slopes(self) -> list[Array]:
        return [cv2.Sobel(self.picture, cv2.CV_32F, 1 - axis, axis, scale=1 / 8) for axis in (0, 1)]

    @cached_property
    def _strengths(self) -> list[Array]:
        return [_strongest(slope) for slope in self._slopes]

    @cached_property
    def _inks(self) -> list[Array]:
        """Print that is met on the way across, and on the way down."""
        return [_ramp(self._strengths[axis] - self._strengths[1 - axis] / 3, GRAIN, INK) for axis in (0, 1)]

    def _odd(self, share: float) -> int:
        return round(self.side * share / 2) * 2 + 1

    def _loose(self) -> Array:
        """An edge just within a side means that the square takes in a gutter, a shadow or the table."""
        near, far = round(self.side * 0.11), round(self.side * 0.2)
        widened = [cv2.dilate(edge, np.ones(_along(axis, far - near + 1))) for axis, edge in enumerate(self.edges)]
        return self._around(widened[0], widened[1], (near + far) // 2)

    def _around(self, upright: Array, level: Array, inset: int = 0) -> Array:
        half, around = self.side // 2 - inset, np.zeros_like(upright)
        sides = upright[half:-half, : -2 * half] + upright[half:-half, 2 * half :]
        around[half:-half, half:-half] = (sides + level[: -2 * half, half:-half] + level[2 * half :, half:-half]) / 4
        return around


def _along(axis: int, length: int) -> tuple[int, int]:
    """As OpenCV's width and height it runs along a side, and as NumPy's shape it runs across."""
    return (length, 1) if axis else (1, length)


def _strongest(slopes: Array) -> Array:
    blue, green, red = cv2.split(np.abs(slopes))
    return cv2.max(cv2.max(blue, green), red)


def _ramp(values: Array, low: float, high: float) -> Array:
    return np.asarray(np.clip((values - low) / (high - low), 0, 1))
