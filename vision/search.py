"""Guess where counters lie and which way they face, by sliding thumbnails over what has changed."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from calibration.arrays import Array, Mask, blurred, resized
from calibration.pictures import Picture
from vision.gallery import ANGLES, DISC, THUMB, THUMB_BLUR, Gallery
from vision.matches import Matches
from vision.patches import opponents, poses_at, unit_vectors
from vision.registration import SCALE

WEAKEST = 0.45  # correlation; a half-hidden counter still reaches it
BATCH = 2048  # places compared at once, which keeps their scores in the processor's cache
OTHER_ANGLE = 3  # steps of ANGLES within which aligning would reach the same pose
GUESSES_A_PLACE = 2


def guess_poses(evened: Picture, wanted: Mask, side: float, gallery: Gallery) -> Matches:
    """Likely poses of counters `side` hexes wide whose centres are in `wanted`, a raster of the sheet."""
    factor = THUMB / side / SCALE
    small = blurred(opponents(cv2.resize(blurred(evened, 0.35 / factor), None, fx=factor, fy=factor)), THUMB_BLUR)
    padded = np.pad(small.transpose(2, 0, 1), [(0, 0), (THUMB // 2,) * 2, (THUMB // 2,) * 2], mode="edge")
    windows = sliding_window_view(padded, (THUMB, THUMB), axis=(1, 2)).transpose(1, 2, 0, 3, 4)

    def described(ys: Array, xs: Array) -> Array:
        return np.asarray(unit_vectors(windows[ys, xs][:, :, DISC]) @ gallery.basis)

    ys, xs = np.nonzero(resized(wanted.view(np.uint8), small))
    scores = np.zeros(small.shape[:2], np.float32)
    for start in range(0, len(ys), BATCH):
        batch = ys[start : start + BATCH], xs[start : start + BATCH]
        scores[batch] = (gallery.prototypes @ described(*batch).T).max(axis=0)
    ys, xs = np.nonzero((scores > WEAKEST) & (scores == cv2.dilate(scores, np.ones((3, 3), np.uint8))))
    centres = (np.column_stack([xs, ys]) + 0.5) * side / THUMB
    guesses = Matches.none()
    for start in range(0, len(ys), BATCH // 8):
        part = slice(start, start + BATCH // 8)
        guesses += _best_angles(described(ys[part], xs[part]), centres[part], side, gallery)
    return guesses.best_first()


def _best_angles(described: Array, centres: Array, side: float, gallery: Gallery) -> Matches:
    """More than one for each place, because many faces look much the same upside down when they are this small."""
    likeness = (gallery.thumbs @ described.T).reshape(len(gallery.names), len(ANGLES), -1)
    by_angle = likeness.max(axis=0)
    places, guesses = np.arange(len(centres)), Matches.none()
    for _ in range(GUESSES_A_PLACE):
        angles = by_angle.argmax(axis=0)
        faces = likeness[:, angles, places].argmax(axis=0)
        guesses += Matches(poses_at(centres, ANGLES[angles], side), faces, by_angle[angles, places])
        by_angle[(angles + np.arange(-OTHER_ANGLE, OTHER_ANGLE + 1)[:, None]) % len(ANGLES), places] = -1
    return guesses[guesses.scores > WEAKEST]
