"""Whether anything on the map is moving. This runs on every frame, so it has a few milliseconds."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from assistant.errors import BadInput
from calibration.arrays import Array, Mask, grown, resized, sampled
from calibration.pictures import Picture, as_picture
from calibration.pyramid import Pyramid
from calibration.quality import DARK, TOO_FAR

GLANCE = 640  # the fewest pixels along a glance: half of 1080p, in which a big map's counters are 14 wide
CELL = 8  # pixels of a glance that move or rest together
LIGHT_CELLS = 3  # the width over which light counts as even; the bands of a flickering lamp are far wider
FAINTEST = 0.03  # of the brightness nearby: what compression does to a still picture
TREMOR = 0.1  # of the contrast nearby: what a shiver of the camera, a fraction of a pixel, does to an edge
NOISE = 3.0  # times the typical cell's difference, which noise alone does not reach in an evening
FIDGET = 2  # cells by which a hand may stray and still be in the same place
RESTLESS = 3.0  # seconds for which a place that has moved is expected to move again


@dataclass(frozen=True, eq=False)
class Glance:
    """A frame, small and grey."""

    pyramid: Pyramid
    seconds: float
    grey: Picture
    scale: float
    """Cells to a pixel of the frame."""
    light: Array
    """The brightness around each cell."""

    @classmethod
    def at(cls, pyramid: Pyramid, seconds: float) -> Self:
        small, factor = pyramid.at_least(GLANCE / max(pyramid.picture.shape))
        height, width = (length // CELL * CELL for length in small.shape[:2])
        if not height * width:
            raise BadInput(TOO_FAR)
        grey = as_picture(cv2.cvtColor(small[:height, :width], cv2.COLOR_BGR2GRAY))
        light = cv2.blur(_cells(grey), (LIGHT_CELLS, LIGHT_CELLS)) + np.float32(1)
        return cls(pyramid, seconds, grey, factor / CELL, light)

    @property
    def is_dark(self) -> bool:
        return bool(self.light.max() < DARK)

    def contrast(self) -> Array:
        """For each cell, as a share of its brightness."""
        return np.asarray(_cells(cv2.morphologyEx(self.grey, cv2.MORPH_GRADIENT, np.ones((3, 3)))) / self.light)


class Motion:
    """Each frame is compared with the first of the present lull, so that even the slowest slide adds up."""

    def __init__(self, glance: Glance) -> None:
        self.now = self.moved_at = glance.seconds
        self.spread_at = glance.seconds
        """When something last moved in a new place, which a fidgeting hand soon stops doing."""
        self.newest = self.earlier = glance.pyramid
        """The last two frames."""
        self._anchor, self._contrast = glance, glance.contrast()
        self._watched = np.ones(glance.light.shape, bool)
        self._times = np.full(glance.light.shape, -np.inf)

    @property
    def still_for(self) -> float:
        return self.now - self.moved_at

    def continues_with(self, glance: Glance) -> bool:
        """A camera that comes back may have another size or clock."""
        return glance.pyramid.picture.shape == self.newest.picture.shape and glance.seconds >= self.now

    def watch_only(self, outline: Array) -> None:
        """Ignore what moves outside the hull of these pixels: the players, their dice and their drinks."""
        watched = np.zeros(self._watched.shape, np.uint8)
        cv2.fillConvexPoly(watched, cv2.convexHull((outline * self._anchor.scale).astype(np.int32)), 1)
        self._watched = grown(watched > 0, 1)

    def watch_everything(self) -> None:
        self._watched = np.ones_like(self._watched)

    def notice(self, glance: Glance) -> None:
        self.now, self.newest, self.earlier = glance.seconds, glance.pyramid, self.newest
        moved = self._moved(glance) & self._watched
        if not moved.any():
            return
        if (moved & ~self._restless_cells()).any():
            self.spread_at = self.now
        self._times[moved] = self.moved_at = self.now
        self._anchor, self._contrast = glance, glance.contrast()

    def restless(self, pixels: Array) -> Mask:
        """For each of these pixels of a frame, whether anything near it has moved of late."""
        return np.asarray(sampled(self._restless_cells().view(np.uint8), pixels, self._anchor.scale) > 0)

    def _restless_cells(self) -> Mask:
        return grown(self._times > self.now - RESTLESS, FIDGET)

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
