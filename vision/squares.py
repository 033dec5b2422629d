"""Counters whose faces are not known, found by their four edges."""

import numpy as np
from scipy.ndimage import uniform_filter1d

from calibration.arrays import Array, lengths
from calibration.pictures import Picture
from vision.patches import INNER, cut_out, in_raster, poses_at
from vision.registration import SCALE

SPAN = 52  # pixels of the flattened picture that are searched: a counter, and a third of a hex all round it
ANGLES = np.radians(np.arange(0, 90, 7.5))
EDGE = 6.0  # grey levels a pixel at which an edge counts half
SQUARE = 0.5  # the mean strength of the edges, the weakest counting double
PRINT = 3.0  # grey levels a pixel; a face has more detail than this, and a finger less


def find_squares(evened: Picture, places: Array, sides: tuple[float, ...]) -> Array:
    """The poses of the printed squares that lie near `places`, at most one for each, and of one of these widths."""
    found = (_best_square(evened, place, sides) for place in places)
    return np.array([pose for pose in found if pose is not None]).reshape(-1, 2, 3)


def _best_square(evened: Picture, place: Array, sides: tuple[float, ...]) -> Array | None:
    frames = poses_at(np.tile(place, (len(ANGLES), 1)), ANGLES, SPAN / SCALE / INNER)
    down, across = np.gradient(cut_out(evened, in_raster(frames, SCALE), SPAN), axis=(2, 3))
    ratings = [_ratings(across, down, round(side * SCALE)) for side in sides]
    best = int(np.argmax([rating.max() for rating in ratings]))
    angle, top, left = np.unravel_index(ratings[best].argmax(), ratings[best].shape)
    width = round(sides[best] * SCALE)
    inside = angle, 0, slice(top + 3, top + width - 2), slice(left + 3, left + width - 2)
    if ratings[best].max() < SQUARE or np.hypot(across[inside], down[inside]).mean() < PRINT:
        return None
    middle = (np.array([left, top]) + width / 2 + 0.5 - SPAN / 2) / (SPAN / INNER)
    return np.asarray(poses_at((frames[angle] @ [*middle, 1])[None], ANGLES[angle : angle + 1], sides[best])[0])


def _ratings(across: Array, down: Array, width: int) -> Array:
    """For each angle and top left corner, how well a square of this width has an edge on every side."""
    upright, level = _edges(across, width, axis=2), _edges(down, width, axis=3)
    middle = slice(width // 2, width // 2 + SPAN - width)
    edges = [
        upright[:, middle, :-width],
        upright[:, middle, width:],
        level[:, :-width, middle],
        level[:, width:, middle],
    ]
    return np.asarray((np.sum(edges, axis=0) + 2 * np.min(edges, axis=0)) / 6)


def _edges(slopes: Array, width: int, axis: int) -> Array:
    """Near 1 where a straight edge runs for the length of a side."""
    unit = slopes / (lengths(np.moveaxis(slopes, 1, -1))[:, None] + EDGE)
    return lengths(np.moveaxis(uniform_filter1d(unit, width - 4, axis=axis), 1, -1))
