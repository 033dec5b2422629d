"""Find the map in a picture, roughly, by the markers that lay beside it at calibration."""

import cv2
import numpy as np

from calibration.arrays import Array, blurred, lengths
from calibration.calibration import SCALE, Calibration
from calibration.markers import FEWEST, QUICK, find_markers, homography_between
from calibration.pictures import Picture, shrunk
from calibration.pyramid import Pyramid
from calibration.warp import Flattener, Warp

COARSE = 6  # pixels a hex: terrain shows, and the grid, which fits as well one hex along, does not
TERRAIN = (0.2, 1.0)  # in hexes, the blurs between which it lies: above the grid's lines, and below the lamp's fall-off
ASTRAY = 0.25  # in hexes, how far the terrain may be from where the markers put it
SAME_TERRAIN = 0.3  # a correlation that another map does not reach, and a front of counters does not spoil


class Signposts:
    def __init__(self, calibration: Calibration) -> None:
        self._markers, self._sheet = calibration.markers, calibration.sheet
        self._terrain = _terrain(shrunk(calibration.reference, COARSE / SCALE))

    def homography(self, pyramid: Pyramid) -> Array | None:
        """From the sheet to this picture. Loose markers stay put when the map slides, so the terrain has to agree."""
        if len(self._markers) < FEWEST:
            return None
        homography = homography_between(self._markers, find_markers(pyramid, QUICK))
        if homography is None:
            return None
        warp = Warp.flat(homography, self._sheet.size)
        seen = _terrain(Flattener.of(pyramid, warp.pitch(self._sheet.centres), COARSE).flatten(warp))
        return homography if all(map(_lines_up, _quarters(self._terrain), _quarters(seen))) else None


def _terrain(flat: Picture) -> Array:
    """Bold things count no more than faint ones, or the counters would drown the map."""
    logs = np.log1p(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY).astype(np.float32))
    band = np.subtract(*(blurred(logs, sigma * COARSE) for sigma in TERRAIN))
    return np.asarray(band / (np.abs(band) + np.abs(band).mean() + 1e-6))


def _quarters(raster: Array) -> list[Array]:
    """Some homography fits any four markers, so one that was knocked aside shows only in its own corner."""
    return [quarter for half in np.array_split(raster, 2) for quarter in np.array_split(half, 2, axis=1)]


def _lines_up(known: Array, seen: Array) -> bool:
    """Whether two rasters are alike, and at no other shift more so."""
    products = np.fft.fftshift(np.fft.irfft2(np.fft.rfft2(known) * np.fft.rfft2(seen).conj(), known.shape))
    shift = np.array(np.unravel_index(products.argmax(), products.shape)) - np.array(known.shape) // 2
    alike = products.max() > SAME_TERRAIN * np.linalg.norm(known) * np.linalg.norm(seen)
    return bool(alike and lengths(shift) < ASTRAY * COARSE)
