"""A module's artwork with the fitted hexes and their numbers over it, for the owner to check."""

import numpy as np

from calibration.arrays import Array
from calibration.fitting.tracing import INK, LETTERS
from calibration.for_screens import photo_tiles
from calibration.vassal.boards import Fitted
from protocol.drawing import Line, Point, Shape, Text, Tile


def preview(fitted: Fitted) -> tuple[dict[Tile, bytes], tuple[Shape, ...]]:
    """On a board whose unit is one hex. The artwork lies as its author had it."""
    calibration = fitted.calibration
    sheet, pixels = calibration.sheet, np.array([calibration.centres[label] for label in calibration.sheet.labels])
    axes = np.linalg.lstsq(sheet.centres - sheet.centres.mean(axis=0), pixels - pixels.mean(axis=0))[0]
    pitch = float(np.sqrt(abs(np.linalg.det(axes))))
    tiles = photo_tiles(fitted.artwork, pitch)
    turns = np.radians(np.arange(0, 361, 60))
    rim = np.column_stack([np.cos(turns), np.sin(turns)]) / np.sqrt(3) @ axes / pitch
    centres = (pixels + 0.5) / pitch
    outlines = (Line(_points(centre + rim), INK, 0.015) for centre in centres)
    numbers = (
        Text(at, label, LETTERS, INK, bold=True) for at, label in zip(_points(centres), sheet.labels, strict=True)
    )
    return tiles, (*outlines, *numbers)


def _points(points: Array) -> tuple[Point, ...]:
    return tuple((round(x, 3), round(y, 3)) for x, y in points.tolist())
