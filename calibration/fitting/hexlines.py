"""Evidence of printed hexsides in a flattened picture, whatever their colour."""

import math
from functools import cache

import cv2
import numpy as np
from scipy.spatial import KDTree

from calibration.arrays import Array, blurred, lengths, peaks, sampled
from calibration.pictures import Picture

SCALE = 40  # pixels a hex: a printed line is then about one pixel wide
LINE_SIGMA = 1.1  # pixels
SIDE_LOBE = 3  # pixels from a line at which the filter gives a false one
SIDE = 0.42  # the length of hexside that is summed, in hexes; the whole is 0.58, and its ends meet other lines
NORMALS = tuple((math.cos(angle), math.sin(angle)) for angle in np.radians([30, 90, 150]))
SIDES = np.array([(math.sin(angle), -math.cos(angle)) for angle in np.radians(range(0, 360, 60))]) / 2
"""From a hex's centre to the middles of its sides, clockwise from north."""
_ACROSS = (-1, 0, 1), (-7, -6, -5, -4, -3, 3, 4, 5, 6, 7)  # pixels from a hexside that are on it, and beside it
NOISE = 0.05  # a line response that blank paper reaches
STEP_TOLERANCE = 0.3  # in hexes, how far a step of the real lattice may be from the one that the taps suggest


def line_strengths(flat: Picture, length: float = SIDE) -> list[Array]:
    """For each direction of hexside, from 0 to 1, how much every pixel looks like the middle of one.

    Strength is relative to the surroundings and saturates, so that a faint grid outvotes a few bold roads.
    """
    colours = flat.astype(np.float32)
    strengths = []
    for normal in NORMALS:
        response = lengths(cv2.filter2D(colours, -1, _line_kernel(normal, length)))
        crest = response / (cv2.dilate(response, _across(normal)) + NOISE)  # the filter also answers beside a line
        strengths.append(crest * response / (response + 2 * cv2.blur(response, (SCALE, SCALE)) + NOISE))
    return strengths


def centre_offsets(flat: Picture, centres: Array, search: float, pooling: float) -> tuple[Array, Array]:
    """How far the printed hexes lie from `centres`, and by what share each answer beats the places around it.

    A hex shares its evidence with those within `pooling` hexes, which carries it over counters and broken lines.
    """
    radius = round(search * SCALE)
    votes = _votes(flat, centres, radius)
    tree = KDTree(centres)
    near = tree.sparse_distance_matrix(tree, pooling, output_type="coo_matrix").tocsr()
    near.data = 1 - near.data / pooling
    pooled = np.stack([near @ direction.reshape(len(centres), -1) for direction in votes])
    # A hex needs sides in more than one direction: a row of hex numbers is a fine line in one of them.
    total = np.sqrt(pooled).sum(axis=0)
    at_best = pooled[:, np.arange(len(centres)), total.argmax(axis=1)]
    prominence = np.median(at_best / (np.median(pooled, axis=2) + 1e-3), axis=0) - 1
    return (peaks(total.reshape(len(centres), 2 * radius + 1, -1)) - radius) / SCALE, prominence


def side_strengths(flat: Picture, centres: Array) -> Array:
    """For each hex, clockwise from north, how far a line along each side stands out from what lies beside it."""
    strengths, found = line_strengths(flat), []
    for side in SIDES:
        across = strengths[int(np.argmax(np.abs(np.dot(NORMALS, side))))]
        on, beside = (
            sampled(across, centres[:, None] + side + np.outer(at, 2 * side / SCALE), SCALE) for at in _ACROSS
        )
        found.append(on.max(axis=1) - beside.mean(axis=1))
    return np.column_stack(found)


def lattice_steps(flat: Picture, expected: Array) -> Array:
    """The two steps, near the `expected` ones, by which the lines of a small patch repeat."""
    repeats = sum(autocorrelation(strength) for strength in line_strengths(flat, SIDE / 2))
    span = np.arange(-round(STEP_TOLERANCE * SCALE), round(STEP_TOLERANCE * SCALE) + 1)
    nudges = np.stack(np.meshgrid(span, span), axis=-1).reshape(-1, 2)
    first, second = (np.rint(step * SCALE).astype(int) + nudges for step in expected)
    a, b = first[:, None], second[None]
    score = sum(np.asarray(repeats)[lag[..., 1], lag[..., 0]] for lag in (a, b, a - b, a + b, 2 * a - b, 2 * b - a))
    best = np.unravel_index(np.argmax(score), np.shape(score))
    return np.array([first[best[0]] / SCALE, second[best[1]] / SCALE])


def _votes(flat: Picture, centres: Array, radius: int) -> Array:
    """For each direction and around each centre, the strength of the two sides that a hex there would have."""
    size = (2 * radius + 1, 2 * radius + 1)
    corner = np.maximum((centres.min(axis=0) - 1.5) * SCALE, 0).astype(int)
    right, bottom = ((centres.max(axis=0) + 1.5) * SCALE).astype(int)
    votes = np.zeros((len(NORMALS), len(centres), *size), np.float32)
    strengths = line_strengths(flat[corner[1] : bottom, corner[0] : right])
    for normal, strength, direction in zip(NORMALS, strengths, votes, strict=True):
        for side in (-0.5, 0.5):
            middles = (centres + np.multiply(normal, side)) * SCALE - 0.5 - corner
            direction += [cv2.getRectSubPix(strength, size, middle) for middle in middles.tolist()]
    return votes


def autocorrelation(image: Array) -> Array:
    """Indexed by lag, negative lags from the end."""
    spectrum = np.fft.rfft2(blurred(image, 1) - blurred(image, SCALE / 6))
    return np.fft.irfft2(np.abs(spectrum) ** 2, image.shape)


def _across(normal: tuple[float, float]) -> Array:
    end = np.rint(np.multiply(normal, SIDE_LOBE)).astype(int)
    line = np.zeros((2 * SIDE_LOBE + 1,) * 2, np.uint8)
    return cv2.line(line, (SIDE_LOBE - end).tolist(), (SIDE_LOBE + end).tolist(), 1)


@cache
def _line_kernel(normal: tuple[float, float], length: float) -> Array:
    """A second derivative across the line, averaged along it."""
    radius = round(length * SCALE / 2) + 3
    ys, xs = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    across, along = (xs * normal[0] + ys * normal[1]) / LINE_SIGMA, ys * normal[0] - xs * normal[1]
    window = np.exp(-(across**2) / 2) * np.clip(length * SCALE / 2 - np.abs(along), 0, 2)
    kernel = window * (np.average(across**2, weights=window) - across**2)
    return np.asarray(kernel / np.abs(kernel).sum(), np.float32)
