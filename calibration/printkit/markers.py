"""ArUco markers as shapes."""

import cv2

from assistant.drawing.geometry import rectangle
from protocol.drawing import Point, Polygon, Shape

DICTIONARY = cv2.aruco.DICT_4X4_1000
_CELLS = 6  # four bits and the black border


def draw_marker(number: int, corner: Point, size: float) -> list[Shape]:
    """A marker with its top left at `corner`. It needs a cell's width of white around it."""
    bits = cv2.aruco.generateImageMarker(cv2.aruco.getPredefinedDictionary(DICTIONARY), number, _CELLS)
    (left, top), cell = corner, size / _CELLS
    shapes: list[Shape] = [Polygon(rectangle(left, top, left + size, top + size), "#000000")]
    for row, column in zip(*bits.nonzero(), strict=True):
        x, y = left + int(column) * cell, top + int(row) * cell
        # The outline closes the hairlines that viewers leave between cells.
        shapes.append(Polygon(rectangle(x, y, x + cell, y + cell), "#ffffff", "#ffffff", size / 350))
    return shapes
