"""Find the map in a picture, roughly, by the distinctive points of its artwork."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.calibration import SCALE, Calibration
from calibration.pictures import as_picture, shrunk
from calibration.pyramid import Pyramid

# Pixels along the picture, and the points taken from it. The first is quick, and the last finds a small or plain map.
EFFORTS = ((400, 500), (900, 2000), (1500, 5000))
REFERENCE_POINTS = 2  # for each point of the picture
FAINT = 0.02  # SIFT's contrast threshold, halved for pastel maps
DISTINCT = 0.85  # a match's distance over the runner-up's; hex corners, which are all alike, fail this
TOLERANCE = 0.3  # in hexes: what creases and a lens add to a homography
FEWEST_MATCHES = 10  # unrelated pictures reach six or seven by chance


@dataclass(frozen=True, eq=False)
class Points:
    places: Array
    descriptors: Array

    @classmethod
    def of(cls, pyramid: Pyramid, side: int, count: int) -> "Points":
        reduced, factor = pyramid.at_least(side / max(pyramid.picture.shape))
        small = shrunk(as_picture(cv2.cvtColor(reduced, cv2.COLOR_BGR2GRAY)), side / max(reduced.shape))
        levelled = cv2.convertScaleAbs(small, alpha=220 / max(float(np.percentile(small[::4, ::4], 99)), 1))
        found, descriptors = cv2.SIFT.create(count, contrastThreshold=FAINT).detectAndCompute(levelled, None)
        if not found:
            return cls(np.zeros((0, 2)), np.zeros((0, 128), np.float32))
        places = (
            (np.array([point.pt for point in found]) + 0.5) * np.divide(reduced.shape[:2], small.shape)[::-1] / factor
        )
        return cls(places, np.sqrt(descriptors / (descriptors.sum(axis=1, keepdims=True) + 1e-6)))


class Landmarks:
    def __init__(self, calibration: Calibration) -> None:
        reference = Pyramid(calibration.reference)
        self._known = cache(lambda side, count: Points.of(reference, side, REFERENCE_POINTS * count))
        self._known(*EFFORTS[0])

    def homographies(self, pyramid: Pyramid) -> Iterator[Array]:
        """Guesses at the homography from the sheet to this picture, the cheapest first."""
        for effort in EFFORTS:
            homography = _matched(self._known(*effort), Points.of(pyramid, *effort))
            if homography is not None:
                yield homography


def _matched(known: Points, seen: Points) -> Array | None:
    if min(len(known.places), len(seen.places)) < FEWEST_MATCHES:
        return None
    likeness = seen.descriptors @ known.descriptors.T
    rows, nearest = np.arange(len(likeness)), likeness.argmax(axis=1)
    best = likeness[rows, nearest]
    likeness[rows, nearest] = 0
    distinct = 1 - best < DISTINCT**2 * (1 - likeness.max(axis=1))
    if distinct.sum() < FEWEST_MATCHES:
        return None
    points = known.places[nearest[distinct]] / SCALE
    inverse, agree = cv2.findHomography(
        seen.places[distinct] - 0.5, points, cv2.USAC_DEFAULT, TOLERANCE, maxIters=20000
    )
    if inverse is None or len(np.unique(points[agree.ravel() > 0].round(1), axis=0)) < FEWEST_MATCHES:
        return None
    return np.linalg.inv(inverse)
