"""Counters found by their four edges, with no help from their faces."""

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.pictures import Picture
from vision.batches import in_batches
from vision.patches import INNER, cut_out, in_raster, poses_at
from vision.registration import SCALE

SPAN = 52  # pixels of the flattened picture that are searched: a counter, and a third of a hex all round it
ANGLES = np.radians(np.arange(0, 90, 7.5))
LIKELIEST_ANGLES = 3  # of those at which the nearby edges run
EDGE = 6.0  # grey levels a pixel at which an edge counts half
SQUARE = 0.5  # the mean strength of the edges, the weakest counting three times
PRINT = 1.5  # grey levels a pixel; a face has more detail than this, and a finger less
SAMPLE = 12  # places on which the side is measured
BATCH = 16
FAVOUR = 0.02  # what each size gives away to the one before it in the list


def find_squares(evened: Picture, places: Array, side: float) -> Array:
    """The poses of the printed squares near `places`, at most one for each, and the clearest first."""
    if not len(places):
        return np.zeros((0, 2, 3))
    found = in_batches(lambda part: _best_squares(evened, places[part], side), len(places), BATCH)
    poses, ratings = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(-ratings, kind="stable")
    return np.asarray(poses[order[ratings[order] > SQUARE]])


def measured_side(evened: Picture, places: Array, sides: tuple[float, ...]) -> float:
    """Which of these widths the squares near `places` have."""
    if not len(places):
        return sides[0]
    sample = places[:: max(1, len(places) // SAMPLE)]
    ratings = [np.percentile(_best_squares(evened, sample, side)[1], 75) for side in sides]
    return sides[int(np.argmax(ratings - FAVOUR * np.arange(len(sides))))]


def _best_squares(evened: Picture, places: Array, side: float) -> tuple[Array, Array]:
    angles = _edge_angles(evened, places).ravel()
    frames = poses_at(np.repeat(places, LIKELIEST_ANGLES, axis=0), angles, SPAN / SCALE / INNER)
    width = round(side * SCALE)
    ratings = _ratings(*_slopes(evened, frames), width).reshape(len(places), LIKELIEST_ANGLES, SPAN - width, -1)
    turn, top, left = np.unravel_index(ratings.reshape(len(places), -1).argmax(axis=1), ratings.shape[1:])
    best = np.arange(len(places)) * LIKELIEST_ANGLES + turn
    middles = (np.column_stack([left, top]) + (width + 1 - SPAN) / 2) / (SPAN / INNER)
    centres = places + (frames[best, :, :2] @ middles[..., None])[..., 0]
    return poses_at(centres, angles[best], side), ratings.max(axis=(1, 2, 3))


def _slopes(evened: Picture, frames: Array) -> tuple[Array, Array]:
    down, across = np.gradient(cut_out(evened, in_raster(frames, SCALE), SPAN), axis=(2, 3))
    return across, down


def _edge_angles(evened: Picture, places: Array) -> Array:
    """For each place, the `ANGLES` along and across which most of the edges near it run."""
    across, down = _slopes(evened, poses_at(places, np.zeros(len(places)), SPAN / SCALE / INNER))
    slopes = (across + 1j * down)[:, 0, SPAN // 6 : -SPAN // 6, SPAN // 6 : -SPAN // 6].reshape(len(places), -1)
    bins = np.rint(np.angle(slopes) / ANGLES[1]).astype(int) % len(ANGLES)
    votes = np.array([np.bincount(*edges, len(ANGLES)) for edges in zip(bins, np.abs(slopes), strict=True)])
    return np.asarray(ANGLES[np.argsort(-votes, axis=1)[:, :LIKELIEST_ANGLES]])


def _ratings(across: Array, down: Array, width: int) -> Array:
    """For each frame and top left corner, how well a square of this width has print inside and an edge all round."""
    upright, level = _edges(across, (1, width - 4)), _edges(down, (width - 4, 1))
    middle, near, far = slice(width // 2, width // 2 + SPAN - width), slice(0, -width), slice(width, None)
    edges = [upright[:, middle, near], upright[:, middle, far], level[:, near, middle], level[:, far, middle]]
    printed = _averaged(np.hypot(across[:, 0], down[:, 0]), (width - 8, width - 8))[:, middle, middle] > PRINT
    return np.asarray(printed * (np.sum(edges, axis=0) + 2 * np.min(edges, axis=0)) / 6)


def _edges(slopes: Array, along: tuple[int, int]) -> Array:
    """Near 1 where a straight edge runs for the length of a side."""
    unit = slopes / (np.linalg.norm(slopes, axis=1, keepdims=True) + EDGE)
    return np.asarray(np.linalg.norm(_averaged(unit, along), axis=1))


def _averaged(patches: Array, box: tuple[int, int]) -> Array:
    """The patches are filtered as one tall strip: no square that is rated reaches a seam."""
    return cv2.blur(patches.reshape(-1, SPAN), box).reshape(patches.shape)
