"""A rectangle of the sheet, to be read as though it were a small sheet of its own."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from calibration.arrays import Array, Mask
from calibration.warp import Warp


@dataclass(frozen=True, eq=False)
class Window:
    """Its corners are in whole hexes, so that rasters of every scale line up."""

    low: Array
    high: Array
    sheet_size: tuple[int, int]

    @classmethod
    def around(cls, points: Array, margin: float, sheet_size: tuple[int, int]) -> Self:
        corners = np.rint([points.min(axis=0) - margin, points.max(axis=0) + margin]).astype(int)
        low, high = np.clip(corners, 0, sheet_size)
        return cls(low, high, sheet_size)

    @property
    def shift(self) -> Array:
        """Added to a pose in the window, it gives the pose on the sheet."""
        return np.column_stack([np.zeros((2, 2)), self.low])

    def holds(self, centres: Array) -> Mask:
        """Which hexes lie wholly inside."""
        return np.asarray(((centres > self.low + 0.5) & (centres < self.high - 0.5)).all(axis=1))

    def cut(self, raster: Array) -> Array:
        """From a raster of the whole sheet, at any scale."""
        (left, top), (right, bottom) = np.array([self.low, self.high]) * (len(raster) // self.sheet_size[1])
        return raster[top:bottom, left:right]

    def warp(self, whole: Warp) -> Warp:
        return Warp(whole.homography @ (np.eye(3) + np.vstack([self.shift, np.zeros(3)])), self.cut(whole.bend))
