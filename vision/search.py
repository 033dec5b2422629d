"""Guess where counters lie and which way they face, by sliding thumbnails over what has changed."""

import cv2
import numpy as np

from calibration.arrays import Array, Mask, blurred, resized
from calibration.pictures import Picture
from vision.batches import in_batches
from vision.matches import Matches
from vision.patches import opponents, poses_at
from vision.registration import SCALE
from vision.thumbnails import ANGLES, BLUR, DISC, SIZE, Thumbnails

SCORES = 500_000  # computed at once, which keeps them in the processor's cache...
FEWEST_PLACES = 64  # ...unless there are so many faces that reading them costs more
OTHER_ANGLE = 3  # steps of ANGLES within which aligning would reach the same pose
GUESSES_A_PLACE = 2


class Search:
    """One picture, reduced until a counter `side` hexes wide is the size of a thumbnail."""

    def __init__(self, evened: Picture, side: float, thumbnails: Thumbnails) -> None:
        factor = SIZE / side / SCALE
        small = cv2.resize(blurred(evened, 0.35 / factor), None, fx=factor, fy=factor)
        rim = SIZE // 2
        padded = cv2.copyMakeBorder(blurred(opponents(small), BLUR), rim, rim, rim, rim, cv2.BORDER_REPLICATE)
        self._side, self._thumbnails, self._small = side, thumbnails, small
        self._pixels, self._stride = padded.reshape(-1, 3), padded.shape[1]
        self._disc = np.dot([self._stride, 1], np.nonzero(DISC))

    def guesses(self, wanted: Mask, weakest: float, thorough: bool = False) -> Matches:
        """Likely poses, the best first, whose centres are in `wanted`, a raster of the sheet.

        A `thorough` search tries every face at every pixel, and not the typical faces at every other one.
        """
        ys, xs = np.nonzero(resized(wanted.view(np.uint8), self._small))
        tried = ((ys + xs) % 2 == 0) | thorough
        ys, xs = ys[tried], xs[tried]
        faces = self._thumbnails.all if thorough else self._thumbnails.prototypes
        scores = np.zeros(self._small.shape[:2], np.float32)

        def rate(part: slice) -> None:
            scores[ys[part], xs[part]] = (faces @ self._described(ys[part], xs[part]).T).max(axis=0)

        in_batches(rate, len(ys), max(FEWEST_PLACES, SCORES // len(faces)))
        tops = np.argwhere((scores > weakest) & (scores == cv2.dilate(scores, np.ones((3, 3), np.uint8))))
        size = max(FEWEST_PLACES, SCORES // len(self._thumbnails.all))
        guesses = sum(in_batches(lambda part: self._best_angles(*tops[part].T), len(tops), size), Matches.none())
        return guesses[guesses.scores > weakest].best_first()

    def _described(self, ys: Array, xs: Array) -> Array:
        discs = self._pixels.take((ys * self._stride + xs)[:, None] + self._disc, axis=0)
        return self._thumbnails.described(discs.reshape(len(ys), -1))

    def _best_angles(self, ys: Array, xs: Array) -> Matches:
        """More than one for each place, because many faces look much the same upside down when they are this small."""
        likeness = (self._thumbnails.all @ self._described(ys, xs).T).reshape(-1, len(ANGLES), len(ys))
        by_angle = likeness.max(axis=0)
        centres = (np.column_stack([xs, ys]) + 0.5) * self._side / SIZE
        places, guesses = np.arange(len(ys)), Matches.none()
        for _ in range(GUESSES_A_PLACE):
            angles = by_angle.argmax(axis=0)
            faces = likeness[:, angles, places].argmax(axis=0)
            guesses += Matches(poses_at(centres, ANGLES[angles], self._side), faces, by_angle[angles, places])
            by_angle[(angles + np.arange(-OTHER_ANGLE, OTHER_ANGLE + 1)[:, None]) % len(ANGLES), places] = -1
        return guesses
