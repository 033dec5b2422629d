"""ArUco markers beside a map: a quick way to find it, and never the only one."""

from collections.abc import Mapping

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from calibration.arrays import Array
from calibration.pyramid import Pyramid
from calibration.sheet import Sheet
from calibration.warp import Warp

Markers = Mapping[int, Array]
"""By id, four corners each, clockwise from the marker's own top left."""

QUICK, THOROUGH = 900, 2000  # the fewest pixels along a picture; a marker needs about 18 across
THRESHOLD_WINDOW = 23  # pixels; OpenCV would try three sizes, and take three times as long
OFF_THE_MAP = 0.7  # in hexes from the nearest centre; anything nearer is a counter's tag, or a chance pattern
FEWEST = 3  # markers that agree; two along one edge say little about the far side
TOLERANCE = 0.5  # in hexes: what a lens adds to a homography at the very corners


def find_markers(pyramid: Pyramid, pixels: int) -> Markers:
    """In the picture's pixels. An id that is seen twice is left out."""
    reduced, factor = pyramid.at_least(pixels / max(pyramid.picture.shape))
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = THRESHOLD_WINDOW
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50), settings)
    outlines, ids, _ = detector.detectMarkers(reduced)
    numbers = [int(number) for number in ids.ravel()] if outlines else []
    return {
        number: (outline.reshape(4, 2).astype(float) + 0.5) / factor - 0.5
        for number, outline in zip(numbers, outlines, strict=True)
        if numbers.count(number) == 1
    }


def markers_beside(pyramid: Pyramid, sheet: Sheet, warp: Warp) -> Markers:
    """Those that lie round a fitted map, in the units of its sheet."""
    located = {number: warp.locate(outline) for number, outline in find_markers(pyramid, THOROUGH).items()}
    return {
        number: outline
        for number, outline in located.items()
        if cdist([outline.mean(axis=0)], sheet.centres).min() > OFF_THE_MAP
    }


def homography_between(known: Markers, seen: Markers) -> Array | None:
    """From the units of `known` to pixels, if enough markers agree."""
    shared = sorted(known.keys() & seen.keys())
    if len(shared) < FEWEST:
        return None
    points, pixels = (np.concatenate([markers[number] for number in shared]) for markers in (known, seen))
    inverse, agree = cv2.findHomography(pixels, points, cv2.RANSAC, TOLERANCE)
    if inverse is None or agree.reshape(-1, 4).all(axis=1).sum() < FEWEST:
        return None
    return np.linalg.inv(inverse)
