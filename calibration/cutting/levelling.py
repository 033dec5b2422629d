"""Taking the keystone and the turn out of a picture whose straight edges mostly run two ways."""

import cv2
import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from calibration.arrays import Array, blurred, lengths, sampled, transformed
from calibration.pictures import Picture, shrunk

WORKING_SIZE = 1400
FOCAL_LENGTH = 0.8  # of a phone's main camera, in lengths of the picture
ROUGHLY, EXACTLY = 0.15, 0.02  # radians
RULED = 0.5  # the share of edges that agree exactly, each way, on a printed sheet
FEWEST_EDGES = 12
SHORTEST_EDGE = 12  # pixels


def levelling(picture: Picture) -> Array:
    """A homography to the view from straight above, at about the picture's own scale."""
    longest, middle = max(picture.shape[:2]), (np.array(picture.shape[1::-1]) - 1) / 2
    centring = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, longest]]) / longest
    ends, weights = _edges(picture)
    if len(ends) < FEWEST_EDGES:
        return np.eye(3)
    ends = transformed(centring, ends)
    camera = np.array([0, 0, -np.angle(np.sum(weights * np.exp(4j * _headings(ends)))) / 4, 0])

    def misfits(camera: Array, tolerance: float) -> Array:
        askew = _askew(camera, ends)[1]
        robust = np.sign(askew) * np.sqrt(weights * np.log1p((askew / tolerance) ** 2))
        return np.append(robust, camera * [2, 2, 0, 3])  # few edges are no reason to believe in a steep tilt

    rough = exact = least_squares(misfits, camera, args=(ROUGHLY,), max_nfev=20).x
    for tolerance in (0.05, EXACTLY):
        exact = least_squares(misfits, exact, args=(tolerance,), max_nfev=20).x
    # Counters laid by hand are level only on average, and an exact fit would follow a few that happen to agree.
    ways, askew = _askew(exact, ends)
    agreeing = np.bincount(ways, weights * (np.abs(askew) < EXACTLY), 2)
    is_ruled = (agreeing > RULED * np.bincount(ways, weights, 2)).all()
    return np.asarray(np.linalg.inv(centring) @ _view(exact if is_ruled else rough) @ centring)


def _askew(camera: Array, ends: Array) -> tuple[Array, Array]:
    """Whether each edge runs across (0) or down (1), and the angle by which it misses that vanishing point.

    The angle is measured in the picture. In the level view, stretching it would seem to straighten the edges.
    """
    points, middles = np.linalg.inv(_view(camera)).T[:2, None], ends.mean(axis=1)
    towards = points[..., :2] - middles * points[..., 2:]
    misses = (_headings(ends) - np.arctan2(towards[..., 1], towards[..., 0]) + np.pi / 2) % np.pi - np.pi / 2
    ways = np.abs(misses).argmin(axis=0)
    return ways, misses[ways, np.arange(len(ends))]


def _view(camera: Array) -> Array:
    """From a rotation vector and the logarithm of a zoom. The middle of the picture stays where it is."""
    lens = np.diag([1, 1, np.exp(-camera[3]) / FOCAL_LENGTH])
    view = lens @ Rotation.from_rotvec(camera[:3]).as_matrix() @ np.linalg.inv(lens)
    view[:2] -= np.outer(view[:2, 2] / view[2, 2], view[2])
    return np.asarray(view)


def _headings(ends: Array) -> Array:
    return np.asarray(np.arctan2(*(ends[:, 1] - ends[:, 0]).T[::-1]))


def _edges(picture: Picture) -> tuple[Array, Array]:
    """The ends of each straight edge, and a weight by which print and card count for more than the grain of a table."""
    small = shrunk(picture, WORKING_SIZE / max(picture.shape[:2]))
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    found = cv2.createLineSegmentDetector().detect(grey)[0]
    ends = np.zeros((0, 2, 2)) if found is None else found.reshape(-1, 2, 2).astype(float)
    ends = ends[lengths(ends[:, 1] - ends[:, 0]) > SHORTEST_EDGE]
    smooth = blurred(grey.astype(np.float32), 1)
    slope = np.hypot(*np.gradient(smooth))
    contrast = sampled(slope, ends.mean(axis=1)[None] + 0.5, 1)[0]
    weights = np.minimum(lengths(ends[:, 1] - ends[:, 0]), 120) / 40 * np.minimum(contrast / 15, 1) ** 2
    return (ends + 0.5) * picture.shape[1] / small.shape[1] - 0.5, weights
