"""The flat frame in which every picture of one map is compared."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assistant.grid import Grid
from assistant.hexes import COLUMN_SPACING, Hex
from calibration.arrays import Array, Point

MARGIN = 1.0  # from the outermost centres to the edge: half a hex, and a counter that overhangs it


@dataclass(frozen=True)
class Sheet:
    """A grid laid flat, with adjacent centres one unit apart and the origin at the corner of a margin."""

    grid: Grid

    @cached_property
    def labels(self) -> tuple[Hex, ...]:
        return tuple(self.grid.cubes)

    @cached_property
    def centres(self) -> Array:
        """In the order of `labels`."""
        return np.asarray(np.array([self.grid.centre(label) for label in self.labels]) + MARGIN)

    @cached_property
    def size(self) -> tuple[int, int]:
        """Width and height, in whole units so that rasters of every scale line up. Ragged edges make no difference."""
        width, height = (
            np.ptp([(cube.q * COLUMN_SPACING, cube.height) for cube in self.grid.frame], axis=0) + 2 * MARGIN
        )
        return math.ceil(width), math.ceil(height)

    def centres_of(self, labels: list[Hex]) -> Array:
        order = {label: index for index, label in enumerate(self.labels)}
        return self.centres[[order[label] for label in labels]]

    def named(self, points: Array) -> dict[Hex, Point]:
        """One point for each hex, as plain data."""
        return {label: (x, y) for label, (x, y) in zip(self.labels, points.tolist(), strict=True)}
