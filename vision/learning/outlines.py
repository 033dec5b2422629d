"""The exact outline of the top of a counter whose face is not known.

A counter's sides and its shadow have edges too, a few pixels from the right ones. So this works on the photo's own
pixels, with the one width that all the counters share: only the top then has an edge on all four sides.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, blurred, lengths, peaks
from calibration.pictures import Picture, as_picture
from vision.batches import in_batches
from vision.difference import BLACK
from vision.patches import opponents, poses_at
from vision.registration import Registered

WIDTH = 48  # pixels across a counter
REACH = 22  # pixels that a counter may lie from where it is looked for
MARGIN = 3  # pixels, from an edge to the strip inside it that shows the counter's ground
ANGLE_BINS = 90
LIKELIEST_ANGLES = 3
NUDGES = np.radians([-2.0, 0.0, 2.0])
EDGE = 0.035  # log units a pixel at which an edge counts half
HUE_WEIGHTS = np.array([1, 2.5, 2.5], np.float32)  # shadows make edges of brightness, and not of hue
DARK_RIM = 0.7  # what it costs that the strip inside an edge is darker than the face, for each log unit
CROSSING = 1.0  # what it costs that print runs across an edge
SAMPLE = 16  # counters on which the width is measured
WIDTHS = np.geomspace(0.88, 1.12, 13)  # times the rough width
BATCH = 8


@dataclass(frozen=True, eq=False)
class Outliner:
    registered: Registered

    def patch(self, pose: Array, size: int) -> Picture:
        """The square of the sheet that has this pose, from the photo's own pixels."""
        warp, centre = self.registered.warp, pose[None, :, 2]
        axes = warp.axes(centre)[0] @ pose[:, :2] / size
        source, factor = self.registered.pyramid.at_least(1 / np.sqrt(abs(np.linalg.det(axes))))
        corner = warp.project(centre)[0] + 0.5 - axes.sum(axis=1) * (size - 1) / 2
        matrix = np.column_stack([axes, corner]) * factor - [0, 0, 0.5]
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        return as_picture(cv2.warpAffine(source, matrix, (size, size), flags=flags, borderMode=cv2.BORDER_REPLICATE))

    def measured_side(self, places: Array, rough: float) -> float:
        """The width, in hexes, of the counters near these places."""
        sample = places[:: max(1, len(places) // SAMPLE)]
        angles = [np.arctan2(pose[1, 0], pose[0, 0]) for pose in self.outlines(sample, rough)[0]]
        ratings = [
            [self._best(place, angle, side)[0] for side in rough * WIDTHS]
            for place, angle in zip(sample, angles, strict=True)
        ]
        best = peaks(np.tile(np.mean(ratings, axis=0), (1, 3, 1)))[0, 0]
        return float(rough * np.interp(best, np.arange(len(WIDTHS)), WIDTHS))

    def outlines(self, places: Array, side: float) -> tuple[Array, Array]:
        """The pose of the best square near each place, and how plainly it is one, up to 1."""
        parts = in_batches(lambda part: [self._outline(place, side) for place in places[part]], len(places), BATCH)
        found = [outline for part in parts for outline in part]
        return np.reshape([pose for _, pose in found], (-1, 2, 3)), np.array([rating for rating, _ in found])

    def _outline(self, place: Array, side: float) -> tuple[float, Array]:
        _, rough = max((self._best(place, angle, side) for angle in self._angles(place, side)), key=lambda at: at[0])
        centre, turned = rough[:, 2], np.arctan2(rough[1, 0], rough[0, 0])
        tried = [self._best(centre, turned + nudge, side, reach=REACH // 2) for nudge in NUDGES]
        nudge = peaks(np.tile([rating for rating, _ in tried], (1, 3, 1)))[0, 0] - 1
        return self._best(centre, turned + nudge * NUDGES[-1], side, reach=REACH // 2)

    def _logs(self, place: Array, angle: float, side: float, span: int) -> tuple[Array, Array]:
        frame = poses_at(place[None], np.array([angle]), side * span / WIDTH)[0]
        return opponents(np.log(self.patch(frame, span) + np.float32(BLACK))), frame

    def _angles(self, place: Array, side: float) -> Array:
        """Those along and across which most of the edges near a place run."""
        down, across = np.gradient(blurred(self._logs(place, 0, side, WIDTH + 8)[0][..., 0], 0.8))
        bins = np.rint(np.arctan2(down, across) / (np.pi / 2) * ANGLE_BINS).astype(int) % ANGLE_BINS
        votes = np.bincount(bins.ravel(), np.hypot(down, across).ravel(), ANGLE_BINS)
        votes = blurred(np.tile(votes, (1, 3)), 3.0)[0, ANGLE_BINS:-ANGLE_BINS]
        tops = np.flatnonzero((votes >= np.roll(votes, 1)) & (votes >= np.roll(votes, -1)))
        return np.asarray(tops[np.argsort(-votes[tops])[:LIKELIEST_ANGLES]] * np.pi / 2 / ANGLE_BINS)

    def _best(self, place: Array, angle: float, side: float, reach: int = REACH) -> tuple[float, Array]:
        span = WIDTH + 2 * reach + 1
        logs, frame = self._logs(place, angle, side, span)
        ratings = _ratings(logs)
        shift = (peaks(ratings[None])[0] - reach) / span
        return float(ratings.max()), poses_at((place + frame[:, :2] @ shift)[None], np.array([angle]), side)[0]


def _ratings(logs: Array) -> Array:
    """For each top left corner, how well a square has an edge all round, and none of its own sides within."""
    count = len(logs) - WIDTH
    middle, near, far = (slice(start, start + count) for start in (WIDTH // 2, 0, WIDTH))
    inside_near, inside_far = (slice(start, start + count) for start in (MARGIN - 1, WIDTH - MARGIN + 1))
    edges, rims = [], []
    for view, back in ((logs, np.asarray), (logs.transpose(1, 0, 2), np.transpose)):
        strength, strips = _upright_edges(view), cv2.blur(view[..., 0], (1, WIDTH - 5))
        edges += [back(strength[middle, near]), back(strength[middle, far])]
        rims += [back(strips[middle, inside_near]), back(strips[middle, inside_far])]
    ground = cv2.blur(logs[..., 0], (WIDTH - 9, WIDTH - 9))[middle, middle]
    dark = np.maximum(ground - np.array(rims), 0).mean(axis=0)
    return np.asarray((np.sum(edges, axis=0) + np.min(edges, axis=0)) / 5 - DARK_RIM * dark)


def _upright_edges(logs: Array) -> Array:
    """Near 1 where a straight edge runs for the length of a side. Ground changes along it, so it counts in thirds."""
    slopes = np.gradient(cv2.blur(logs, (1, 3)), axis=1) * HUE_WEIGHTS
    unit = slopes / (lengths(slopes)[..., None] + np.float32(EDGE))
    third = WIDTH // 3 - 1
    along = np.abs(np.gradient(logs[..., 0], axis=0))
    crossing = cv2.blur(along / (along + np.float32(2 * EDGE)), (1, WIDTH - 7))
    return np.asarray(cv2.blur(lengths(cv2.blur(unit, (1, third))), (1, 2 * third + 1)) - CROSSING * crossing)
