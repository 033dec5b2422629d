"""Which hexes are neither bare map nor explained by the counters that were found."""

import cv2
import numpy as np

from calibration.arrays import Array, Mask, resized, sampled
from vision.difference import FAINTEST, MASK_SCALE, Difference
from vision.parallax import TALLEST
from vision.patches import corners

MIDDLE = 0.55  # in hexes, the width of the square that any counter standing in a hex would cover
WHOLE = 1.15  # in hexes, a square that holds the hex's own lines
RIM = 1.15  # times a counter's side: its blurred edge, and a lower counter that sticks out
COVERED = 0.3  # the changed share of a hex's middle
SAME_ARTWORK = 0.6  # correlation of lines and edges; a shadow keeps it, and a thing on the map does not
GONE = 0.25  # correlation under something smooth, such as a hand of the map's own colour
PRINTED = 4 * FAINTEST  # the least energy of detail whose absence can be noticed
IN_VIEW = 0.97  # of a hex's middle


def footprints(poses: Array, leans: Array, like: Array, scale: int = MASK_SCALE) -> Mask:
    """What counters hide of the map: their tops, and their sides down to the foot of a stack."""
    mask = np.zeros(like.shape[:2], np.uint8)
    for top, lean in zip(corners(poses * [RIM, RIM, 1]), leans, strict=True):
        outline = (np.concatenate([top, top - (TALLEST - 1) * lean]) * scale - 0.5) * 16
        cv2.fillConvexPoly(mask, cv2.convexHull(outline.astype(np.int32)), 1, shift=4)
    return mask > 0


def out_of_view(visible: Mask, centres: Array) -> Mask:
    return np.asarray(mean_around(visible, centres, MIDDLE) < IN_VIEW)


def covered(difference: Difference, explained: Mask, centres: Array) -> Mask:
    """For each hex, whether something other than the `explained` pixels lies on it."""
    free = ~explained
    room = mean_around(free, centres, MIDDLE)
    changed, recoloured = (
        mean_around(mask & free, centres, MIDDLE) / np.maximum(room, 0.6) > COVERED
        for mask in (difference.changed, difference.recoloured)
    )
    seen, expected = difference.detail, difference.reference_detail
    both, seen_energy, expected_energy = (
        mean_around(resized(product, free) * free, centres, WHOLE)
        for product in (seen * expected, seen * seen, expected * expected)
    )
    likeness = both / np.sqrt((seen_energy + FAINTEST) * (expected_energy + FAINTEST))
    gone = (likeness < GONE) & (expected_energy > PRINTED) & (mean_around(free, centres, WHOLE) > 0.7)
    return np.asarray(recoloured | (changed & (likeness < SAME_ARTWORK)) | gone)


def mean_around(raster: Array, centres: Array, width: float) -> Array:
    """The mean over a square around each centre, of a raster at `MASK_SCALE`."""
    pixels = round(width * MASK_SCALE) | 1
    return sampled(cv2.blur(raster.astype(np.float32), (pixels, pixels)), centres, MASK_SCALE)
