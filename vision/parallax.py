"""A counter's top is above the map, so a tilted camera sees it beside the place where it stands."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from calibration.arrays import Array
from calibration.warp import Warp

THICKNESS = 0.125  # of a counter, in sides
TALLEST = 3  # counters in a stack that are allowed for
FOCAL_LENGTHS = np.geomspace(0.45, 3, 40)  # over the picture's longer side: from a wide webcam to a zoom
USUAL_FOCAL_LENGTH = 0.78
DOUBT = 0.02  # how unequal a homography's axes come out from creases alone


@dataclass(frozen=True, eq=False)
class Viewpoint:
    """Where the camera was, in hexes."""

    over: Array
    height: float

    @classmethod
    def of(cls, warp: Warp, shape: tuple[int, ...]) -> Self:
        """The focal length is the one that makes the sheet's axes square; from straight above, the usual one."""
        focal = FOCAL_LENGTHS * max(shape[:2])
        centred = np.array([[1, 0, -shape[1] / 2], [0, 1, -shape[0] / 2], [0, 0, 1]]) @ warp.homography
        frames = centred / np.column_stack([focal, focal, np.ones_like(focal)])[:, :, None]
        long, short = np.linalg.svd(frames[:, :, :2], compute_uv=False).T
        best = np.argmin((np.log(long / short) / DOUBT) ** 2 + (np.log(FOCAL_LENGTHS / USUAL_FOCAL_LENGTH) / 0.4) ** 2)
        across, down, origin = frames[best].T / np.sqrt(long[best] * short[best])
        camera = np.linalg.solve(np.column_stack([across, down, np.cross(across, down)]), -origin)
        return cls(camera[:2], abs(float(camera[2])))

    def lean(self, points: Array, side: float) -> Array:
        """How far one counter's thickness seems to move its top, at each of these points."""
        return np.asarray((points - self.over) * THICKNESS * side / self.height)
