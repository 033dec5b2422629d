"""Follow the printed hexes outwards from one place where they are roughly known."""

import numpy as np

from calibration.arrays import Array, cell_centres, lengths, sampled
from calibration.fitting.hexlines import SCALE, centre_offsets, lattice_steps
from calibration.pictures import Picture
from calibration.pyramid import Pyramid
from calibration.sheet import Sheet
from calibration.warp import Flattener, Warp

STEPS = np.array([[0, 1], [np.sqrt(3) / 2, 0.5]])  # from a hex to two of its neighbours
PATCH = 6  # hexes across the first patch: enough repeats to measure, too few for perspective to matter
FIRST_RADIUS = 2.1  # a hex and its two nearest rings
GROWTH = 1.6  # a fit predicts this much farther than it has measured, to well within SEARCH
SEARCH, FINE_SEARCH = 0.3, 0.2  # in hexes; beyond a half, the next hex would do as well
POOLING, FINE_POOLING = 2.6, 1.9  # in hexes
PROMINENT = 0.65  # printed hexes beat the places around them by 1.5 or more, and other artwork by about 0.4
LOCKED = 0.04  # in hexes, the miss of a hex that agrees with the fit
LEAST_LOCKED = 0.5  # of the hexes in view; a grid scores above 0.8 and anything else below 0.3
FEWEST_HEXES = 5  # a homography takes four


def follow_lattice(picture: Picture, sheet: Sheet, guess: Array, start: Array) -> Warp | None:
    """Fit the whole sheet, given a homography that is about right at the centre `start`. None if no grid is there."""
    pitch = Warp.flat(guess, sheet.size).pitch(start[None])
    if not SCALE / 5 < pitch < min(picture.shape[:2]) / 2:
        return None
    flattener = Flattener.of(Pyramid(picture), pitch, SCALE)
    warp = Warp.flat(first_patch(flattener, guess, start), sheet.size)
    distances = lengths(sheet.centres - start)
    radius = FIRST_RADIUS
    while radius < distances.max() * GROWTH:
        warp, locked = _snapped(picture, flattener, warp, sheet.centres[distances <= radius], SEARCH, POOLING)
        if locked < LEAST_LOCKED / 2:
            return None
        radius *= GROWTH
    return settle_lattice(picture, sheet, warp)


def settle_lattice(picture: Picture, sheet: Sheet, warp: Warp) -> Warp | None:
    """Take the last few percent out of a warp that is near the printed grid everywhere."""
    flattener = Flattener.of(Pyramid(picture), warp.pitch(sheet.centres), SCALE)
    warp, _ = _snapped(picture, flattener, warp, sheet.centres, SEARCH, POOLING)
    warp, locked = _snapped(picture, flattener, warp, sheet.centres, FINE_SEARCH, FINE_POOLING)
    return warp if locked >= LEAST_LOCKED else None


def first_patch(flattener: Flattener, guess: Array, start: Array) -> Array:
    """Correct the guess's size, angle and shear around `start`, and then its position."""
    middle = np.full(2, PATCH / 2)
    patch = guess @ affine(np.eye(2), start - middle)
    steps = lattice_steps(flattener.flatten(Warp.flat(patch, (PATCH, PATCH))), STEPS)
    linear = np.linalg.solve(STEPS, steps).T
    patch = patch @ affine(linear, middle - linear @ middle)
    ring = middle + np.array([[0, 0], [1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]]) @ STEPS
    offsets, _ = centre_offsets(flattener.flatten(Warp.flat(patch, (PATCH, PATCH))), ring, 0.55, PATCH)
    return np.asarray(patch @ affine(np.eye(2), middle + offsets[0] - start))


def _snapped(
    picture: Picture, flattener: Flattener, warp: Warp, centres: Array, search: float, pooling: float
) -> tuple[Warp, float]:
    """A warp refitted to the printed hexes near `centres`, and the share of them that agree with it."""
    centres = centres[warp.shows(centres, picture)]
    if len(centres) < FEWEST_HEXES:
        return warp, 0
    offsets, prominence = centre_offsets(flattener.flatten(warp), centres, search, pooling)
    pixels = warp.project(centres + offsets)
    warp = warp.refitted(centres, pixels, np.clip(prominence / (2 * PROMINENT), 0.05, 1) ** 2)
    agree = (lengths(warp.locate(pixels) - centres) < LOCKED) & (prominence > PROMINENT)
    return warp, float(agree.mean())


def moved(warp: Warp, shift: Array, size: tuple[int, int]) -> Warp:
    """A first guess at the warp of a sheet whose points lie at `shift` from the same points of this one."""
    homography = warp.homography @ affine(np.eye(2), shift)
    points = cell_centres(size)
    return Warp(homography, sampled(warp.bend, points + shift, 1))


def affine(linear: Array, shift: Array) -> Array:
    return np.vstack([np.column_stack([linear, shift]), [0, 0, 1]])
