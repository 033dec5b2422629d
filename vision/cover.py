"""Which hexes are neither bare map nor explained by the counters that were found."""

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from calibration.arrays import Array, Mask, sampled
from vision.difference import FAINTEST, MASK_SCALE, Difference, correlation
from vision.patches import corners

MIDDLE = 0.55  # in hexes, the width of the square that any counter standing in a hex would cover
WHOLE = 1.15  # in hexes, a square that holds the hex's own lines
RIM = 1.2  # times a counter's side: its blurred edge, and a lower counter that sticks out
COVERED = 0.3  # the changed share of a hex's middle
ROOM = 0.6  # the free share of a square below which what is in it counts for less
SAME_ARTWORK = 0.6  # correlation of lines and edges; a shadow keeps it, and a thing on the map does not
SURELY_SAME = 0.75  # and here even other colours are only glare
GONE = 0.25  # correlation under something smooth, such as a hand of the map's own colour
PRINTED = 2 * FAINTEST  # the least energy of detail that is print, such as white lettering on pale grey
ADJACENT = 1.1  # in hexes
IN_VIEW = 0.97  # of a hex's middle
MOST_COVERED = 0.6  # of the hexes in view; beyond this, only the grid is like the calibrated map's
MOST_SCATTERED = 0.25  # and beyond this too, if what covers them is not in one piece
SCATTERED = 0.55  # the share of the other hexes that touch a covered one; an arm's outline is far shorter


def footprints(poses: Array, like: Mask, leans: Array | None = None, rim: float = RIM) -> Mask:
    """What counters hide of the map: their tops and, given their `leans`, their sides down to the foot of a stack."""
    mask = np.zeros(like.shape, np.uint8)
    tops = corners(poses * [rim, rim, 1])
    outlines = tops if leans is None else np.concatenate([tops, tops - 2 * leans[:, None]], axis=1)
    for outline in ((outlines * MASK_SCALE - 0.5) * 16).astype(np.int32):
        cv2.fillConvexPoly(mask, cv2.convexHull(outline), 1, shift=4)
    return mask > 0


def out_of_view(visible: Mask, centres: Array) -> Mask:
    return np.asarray(_mean_around(visible, centres, MIDDLE) < IN_VIEW)


def covered(difference: Difference, explained: Mask, centres: Array) -> Mask:
    """For each hex, whether something other than the `explained` pixels lies on it."""
    free = ~explained
    room = np.maximum(_mean_around(free, centres, MIDDLE), ROOM)
    changed, recoloured = (
        _mean_around(mask & free, centres, MIDDLE) / room > COVERED
        for mask in (difference.changed, difference.recoloured)
    )
    comparable = free & difference.visible & ~difference.unknown
    shared, seen, expected = (
        _mean_around(energy * comparable, centres, WHOLE)
        for energy in (difference.shared_detail, difference.detail, difference.reference_detail)
    )
    likeness = correlation(shared, seen, expected)
    gone = (likeness < GONE) & (expected > PRINTED) & (_mean_around(comparable, centres, WHOLE) > ROOM)
    hidden = (recoloured & (likeness < SURELY_SAME)) | (changed & (likeness < SAME_ARTWORK)) | gone
    # Where the map is not known, a hand of its colours shows only by lying on the hexes around.
    blind = unvouched(difference, explained, centres)
    hidden[blind] |= (cdist(centres[blind], centres[hidden]) < ADJACENT).sum(axis=1) >= 2
    return np.asarray(hidden)


def is_another_map(hidden: Mask, centres: Array) -> bool:
    """Two maps of one series share their grid, numbers and open ground, and differ in patches all over."""
    if hidden.sum() >= MOST_COVERED * len(hidden):
        return True
    if hidden.mean() < MOST_SCATTERED:
        return False
    return bool((cdist(centres[~hidden], centres[hidden]).min(axis=1) < ADJACENT).mean() > SCATTERED)


def filled(difference: Difference, points: Array) -> Mask:
    """Whether there is something at each point, and not a gap between other things."""
    changed = _mean_around(difference.changed, points, MIDDLE)
    blind = _mean_around(difference.unknown, points, MIDDLE)  # where only some of a counter's colours are foreign
    return np.asarray((changed > ROOM) | ((changed > COVERED / 2) & (changed + blind > ROOM)))


def unvouched(difference: Difference, explained: Mask, centres: Array) -> Mask:
    """The hexes whose middles cannot be compared with the map, and hold no counter that is known."""
    return np.asarray(_mean_around(difference.unknown & ~explained, centres, MIDDLE) > ROOM)


def local_mean(raster: Array, width: float) -> Array:
    """The mean over a square, `width` hexes wide, around each pixel of a raster at `MASK_SCALE`."""
    pixels = round(width * MASK_SCALE) | 1
    return cv2.blur(raster.astype(np.float32), (pixels, pixels))


def _mean_around(raster: Array, centres: Array, width: float) -> Array:
    return sampled(local_mean(raster, width), centres, MASK_SCALE)
