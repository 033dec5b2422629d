"""A picture as it looks through a homography, with the way back."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.arrays import Array, transformed
from calibration.pictures import Picture, as_picture, shrunk

UNIT_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
"""Clockwise from the top left, as the corners of every counter are given."""


@dataclass(frozen=True, eq=False)
class View:
    picture: Picture
    matrix: Array
    """From the pixels of the picture that the owner sent."""

    def through(self, matrix: Array, margin: int = 0) -> "View":
        """All of it, and a margin in which its border continues."""
        corners = transformed(matrix, (UNIT_SQUARE + 0.5) * self.picture.shape[1::-1])
        middle, reach = corners.mean(axis=0), 1.5 * _scale(matrix) * max(self.picture.shape[:2])
        corners = np.clip(corners, middle - reach, middle + reach)  # a steep tilt has a far horizon
        low, high = np.floor(corners.min(axis=0)) - margin, np.ceil(corners.max(axis=0)) + margin
        matrix = np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]]) @ matrix
        width, height = (high - low).astype(int).tolist()
        return View(self._warped(matrix, width, height), matrix @ self.matrix)

    def scaled(self, across: float, down: float, margin: int = 0) -> "View":
        return self.through(np.diag([across, down, 1]), margin)

    def turned(self, degrees: float) -> "View":
        return self.through(np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), [0, 0, 1]]))

    def back(self, points: Array) -> Array:
        return transformed(self._inverse, points.astype(float))

    @cached_property
    def _inverse(self) -> Array:
        return np.linalg.inv(self.matrix)

    def _warped(self, matrix: Array, width: int, height: int) -> Picture:
        small = shrunk(self.picture, _scale(matrix)) if _scale(matrix) < 0.8 else self.picture
        across, down = np.divide(self.picture.shape[1::-1], small.shape[1::-1])
        growing = np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])
        return as_picture(
            cv2.warpPerspective(small, matrix @ growing, (width, height), borderMode=cv2.BORDER_REPLICATE)
        )


def cut_out(picture: Picture, corners: Array, size: int) -> Picture:
    """A quadrilateral as a square."""
    larger = size * max(1, round(float(np.linalg.norm(corners[1] - corners[0])) / size))
    square = (UNIT_SQUARE + 0.5) * larger - 0.5
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), square.astype(np.float32))
    face = cv2.warpPerspective(
        picture, matrix, (larger, larger), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    return shrunk(as_picture(face), size / larger)


def _scale(matrix: Array) -> float:
    return float(np.sqrt(abs(np.linalg.det(matrix / matrix[2, 2]))))
