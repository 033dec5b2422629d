"""How big the hexes are near one pixel of a photo, and how they are turned, from the picture alone."""

from collections.abc import Iterator
from itertools import permutations

import cv2
import numpy as np

from calibration.arrays import Array, Point, blurred, lengths
from calibration.fitting.hexlines import NOISE, SCALE, autocorrelation, side_strengths
from calibration.fitting.lattice import PATCH, STEPS, affine, first_patch
from calibration.pyramid import Pyramid
from calibration.warp import Flattener, Warp

WINDOW = 8  # units across the patch in which repeats are looked for
REPEATS = (0.6, 1.6)  # in units, the steps that are looked for in it; the next patch has units twice as long
FINEST = 20  # pixels to the first patch's unit
MOST_PEAKS = 14
SQUASHED = 1.45  # the longest of three steps over the shortest, from about 45 degrees off the vertical
FIRST_HEX = np.full(2, PATCH / 2)
"""Where the homographies have the centre of a hex."""
_SPAN = range(-2, 3)
_RINGS = FIRST_HEX + np.array([(a, b) for a in _SPAN for b in _SPAN if abs(a + b) <= 2]) @ STEPS


def first_hexes(pyramid: Pyramid, pixel: Point) -> Iterator[tuple[float, Array]]:
    """Homographies that may be right near the pixel, each with how strongly the hexsides show where it puts them."""
    unit = FINEST
    while unit < min(pyramid.picture.shape[:2]) / 4:
        window = affine(np.eye(2) * unit, np.subtract(pixel, unit * WINDOW / 2))
        flattener = Flattener.of(pyramid, unit, SCALE)
        if (steps := _repeats(flattener.flatten(Warp.flat(window, (WINDOW, WINDOW))))) is not None:
            linear = np.linalg.solve(STEPS, steps * unit).T
            homography = first_patch(flattener, affine(linear, pixel - linear @ FIRST_HEX), FIRST_HEX)
            flat = flattener.flatten(Warp.flat(homography, (PATCH, PATCH)))
            yield float(side_strengths(flat, _RINGS).mean()), homography
        unit *= 2


def _repeats(patch: Array) -> Array | None:
    """The two steps, turned as `STEPS` are, by which the patch's fine lines repeat best."""
    colours = patch.astype(np.float32)
    lines = lengths(blurred(colours, 1) - blurred(colours, 2))
    repeats = autocorrelation(lines / (lines + 2 * cv2.blur(lines, (SCALE, SCALE)) + NOISE))
    best, most = None, 0.0
    for a, b in permutations(_peaks(repeats), 2):
        sides = lengths(np.array([a, b, a - b]))
        if a[0] * b[1] < a[1] * b[0] and sides.max() < SQUASHED * sides.min():
            score = sum(repeats[y, x] for x, y in (a, b, a - b, a + b, 2 * a - b, 2 * b - a))
            best, most = (np.array([a, b]) / SCALE, score) if score > most else (best, most)
    return best


def _peaks(repeats: Array) -> Array:
    centred = np.fft.fftshift(repeats).astype(np.float32)
    ys, xs = np.nonzero(centred == cv2.dilate(centred, np.ones((7, 7), np.uint8)))
    lags = np.column_stack([xs, ys]) - len(centred) // 2
    lags = lags[(lengths(lags) > REPEATS[0] * SCALE) & (lengths(lags) < REPEATS[1] * SCALE)]
    return np.asarray(lags[np.argsort(-repeats[lags[:, 1], lags[:, 0]])[:MOST_PEAKS]])
