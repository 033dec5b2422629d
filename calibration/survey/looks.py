"""What a hex or a hexside looks like, as numbers that do not depend on what the owner will call it.

Pictures are in Lab, scaled so that lightness runs from 0 to 1, at `SCALE` pixels a hex.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from scipy.ndimage import uniform_filter1d

from calibration.arrays import Array, blurred, sampled
from calibration.calibration import SCALE

RINGS = (0.0, 0.15, 0.27, 0.37, 0.46)
SECTORS = 12
WIDTHS = (2, 5, 9)
"""Of the lines that are looked for, in pixels."""
_FLANK = max(WIDTHS) + 4
_HUES = [(0, math.cos(turn), math.sin(turn)) for turn in np.radians([0, 45, 90, 135])]
INKS = np.array([(1, 0, 0), *_HUES], np.float32)
"""The directions in Lab in which a line may differ from its ground, either way."""


class Course(NamedTuple):
    """How a kind of line passes the middle of a hexside."""

    turn: float
    """From the heading that crosses the hexside, in radians."""
    stray: float
    """How far to either side it may pass."""
    swing: float
    """By how many degrees it may turn."""
    discount: float
    """How much of the ground's unevenness to take off it. Not for a river, which fills its own cross-section."""


ALONG, ACROSS = Course(math.pi / 2, 0.14, 28, 0), Course(0, 0.24, 42, 1)


def layers_of(lab: Array) -> Array:
    """Colour, that of the ground under any fine print, and two measures of how busy the picture is."""
    fine = blurred(lab, 0.7)
    ground = cv2.dilate(fine[..., 0], np.ones((5, 5), np.uint8))
    return np.dstack([lab, ground, 3 * np.linalg.norm(fine - blurred(lab, 1.4), axis=2), 4 * _speckle(fine)])


def _speckle(lab: Array) -> Array:
    """How much it changes in the direction in which it changes least: a lot in woods, and not at all along a road."""
    dx, dy = (cv2.Sobel(lab, -1, *order) / 8 for order in ((1, 0), (0, 1)))
    xx, xy, yy = (blurred((one * other).sum(axis=2), 2.0) for one, other in ((dx, dx), (dx, dy), (dy, dy)))
    return np.asarray(np.sqrt(np.maximum((xx + yy) / 2 - np.hypot((xx - yy) / 2, xy), 0)))


def hex_looks(layers: Array, centres: Array) -> Array:
    """Quartiles over the sectors of each ring. A road, a number or a name covers few sectors, and so counts little."""
    radii = np.concatenate([np.linspace(*ring, 6, endpoint=False) for ring in pairwise(RINGS)])
    turns = np.linspace(0, math.tau, SECTORS * 10, endpoint=False)
    spots = (radii[:, None, None] * np.column_stack([np.cos(turns), np.sin(turns)])).reshape(-1, 2)
    values = _sampled(layers, centres[:, None] + spots).reshape(len(centres), len(RINGS) - 1, 6, SECTORS, 10, -1)
    quartiles = np.quantile(values.mean(axis=(2, 4)), (0.2, 0.5, 0.8), axis=2)
    return np.asarray(np.moveaxis(quartiles, 0, 1).reshape(len(centres), -1))


def line_looks(lab: Array, middles: Array, headings: Array, course: Course, one_sided: Array) -> Array:
    """How strongly a line of each ink and width runs through each point.

    It must show both before and after the point, except where it is `one_sided`: at the edge of the map there is
    nothing after. The last few numbers are for texture, such as that of woods, in which some line can always be found.
    """
    seen = []
    for turn in np.radians(np.linspace(-course.swing, course.swing, 2 * round(course.swing / 14) + 1)):
        reach = round(course.stray * SCALE * math.cos(turn))
        seen.append(_ridges(_profiles(lab, middles, headings + course.turn + turn, reach, one_sided), course.discount))
    ridges, texture = (np.array(part) for part in zip(*seen, strict=True))
    return np.hstack([ridges.max(axis=0), ridges[..., :: len(INKS)].min(axis=0), texture.mean(axis=0)])


def _profiles(lab: Array, middles: Array, headings: Array, reach: int, one_sided: Array) -> Array:
    """Cross-sections in each ink, averaged over a stretch before each point and over one after it."""
    along = np.column_stack([np.cos(headings), np.sin(headings)])[:, None, None]
    forward = (np.arange(-13, 14, 2) / SCALE)[:, None, None]
    aside = (np.arange(-reach - _FLANK, reach + _FLANK + 1) / SCALE)[:, None]
    spots = middles[:, None, None] + forward * along + aside * along[..., ::-1] * [-1, 1]
    patches = sampled(lab, spots, SCALE).reshape(len(middles), 2, len(forward) // 2, len(aside), 3)
    profiles = patches.mean(axis=2) @ INKS.T
    profiles[one_sided, 1] = profiles[one_sided, 0]
    return np.asarray(profiles)


def _ridges(profiles: Array, discount: float) -> tuple[Array, Array]:
    """How far the strongest line of each width and ink stands out from the ground, and how uneven that is."""
    ridges, texture, beside = [], [], uniform_filter1d(profiles, 3, axis=2)
    for width in WIDTHS:
        core, gap = uniform_filter1d(profiles, width, axis=2), width // 2 + 3
        rises = [(core - np.roll(beside, shift, axis=2))[:, :, _FLANK:-_FLANK] for shift in (-gap, gap)]
        usual = np.quantile(np.abs(rises[0]).mean(axis=1), 0.4, axis=1)
        floor = discount * usual
        ridges += [ridge.min(axis=1).max(axis=1) - floor for ridge in (np.minimum(*rises), -np.maximum(*rises))]
        texture.append(usual[:, 0])
    return np.hstack(ridges), np.column_stack(texture)


def _sampled(layers: Array, points: Array) -> Array:
    """OpenCV takes at most four channels at a time."""
    return np.concatenate([sampled(part, points, SCALE) for part in np.array_split(layers, 2, axis=2)], axis=-1)
