"""Whether anything on the map is moving. This runs on every frame, so it has a few milliseconds."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from calibration.arrays import Array, Mask, grown, resized, sampled
from calibration.pictures import Picture, as_picture
from calibration.pyramid import Pyramid
from calibration.quality import DARK

GLANCE = 640  # the fewest pixels along a glance: half of 1080p, in which a big map's counters are 14 wide
CELL = 8  # pixels of a glance that move or rest together
LIGHT_CELLS = 3  # the width over which light counts as even; the bands of a flickering lamp are far wider
FAINTEST = 0.03  # of the brightness nearby: what compression does to a still picture
TREMOR = 0.1  # of the contrast nearby: what a shiver of the camera, a fraction of a pixel, does to an edge
NOISE = 3.0  # times the typical cell's difference, which noise alone does not reach in an evening
RESTLESS = 3.0  # seconds for which a place that has moved is expected to move again


@dataclass(frozen=True, eq=False)
class Glance:
    """A frame, small and grey."""

    grey: Picture
    light: Array
    """The brightness around each cell."""

    @classmethod
    def at(cls, pyramid: Pyramid) -> Self:
        small, _ = pyramid.at_least(GLANCE / max(pyramid.picture.shape))
        if min(small.shape[:2]) < CELL:
            small = as_picture(cv2.resize(small, (CELL, CELL)))
        height, width = (length // CELL * CELL for length in small.shape[:2])
        grey = as_picture(cv2.cvtColor(small[:height, :width], cv2.COLOR_BGR2GRAY))
        return cls(grey, cv2.blur(_cells(grey), (LIGHT_CELLS, LIGHT_CELLS)) + np.float32(1))

    @property
    def is_dark(self) -> bool:
        return bool(self.light.max() < DARK)

    def contrast(self) -> Array:
        """For each cell, as a share of its brightness."""
        return np.asarray(_cells(cv2.morphologyEx(self.grey, cv2.MORPH_GRADIENT, np.ones((3, 3)))) / self.light)


class Motion:
    """Each frame is compared with the first of the present lull, so that even the slowest slide adds up."""

    def __init__(self, pyramid: Pyramid, seconds: float) -> None:
        self.moved_at = seconds
        self.spread_at = seconds
        """When something last moved in a new place, which a fidgeting hand soon stops doing."""
        self._anchor = Glance.at(pyramid)
        self._contrast = self._anchor.contrast()
        self._scale = pyramid.at_least(GLANCE / max(pyramid.picture.shape))[1] / CELL
        self._watched = np.ones(self._contrast.shape, bool)
        self._times = np.full(self._contrast.shape, -np.inf)

    def watch_only(self, outline: Array) -> None:
        """Ignore what moves outside the hull of these pixels: the players, their dice and their drinks."""
        watched = np.zeros(self._watched.shape, np.uint8)
        cv2.fillConvexPoly(watched, cv2.convexHull((outline * self._scale).astype(np.int32)), 1)
        self._watched = grown(watched > 0, 1)

    def watch_everything(self) -> None:
        self._watched = np.ones_like(self._watched)

    def notice(self, glance: Glance, seconds: float) -> None:
        moved = self._moved(glance) & self._watched
        if not moved.any():
            return
        if (moved & ~grown(self._times > seconds - RESTLESS, 2)).any():
            self.spread_at = seconds
        self._times[moved] = self.moved_at = seconds
        self._anchor, self._contrast = glance, glance.contrast()

    def moved_since(self, seconds: float, pixels: Array) -> Mask:
        """For each of these pixels of a frame, whether anything near it has."""
        return np.asarray(sampled(grown(self._times > seconds, 1).view(np.uint8), pixels, self._scale) > 0)

    def _moved(self, glance: Glance) -> Mask:
        gain = resized(glance.light / self._anchor.light, glance.grey)
        expected = cv2.multiply(self._anchor.grey, gain, dtype=cv2.CV_8U)
        difference = _cells(cv2.absdiff(glance.grey, expected))
        noise = np.median(difference[::2, ::2])
        return np.asarray(difference > NOISE * noise + glance.light * (FAINTEST + TREMOR * self._contrast))


def _cells(grey: Array) -> Array:
    """By halves, at which OpenCV is several times faster."""
    for _ in range(CELL.bit_length() - 1):
        grey = resized(grey, grey[::2, ::2])
    return grey.astype(np.float32)
