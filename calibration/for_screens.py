"""An owner's map, photos and counters, as pictures for a device to show."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

import cv2
import numpy as np

from assistant.drawing.layout import OUTLINE, Layout, layout_of
from assistant.errors import BadInput
from assistant.hexes import Hexes
from calibration.arrays import Array, Mask
from calibration.calibration import SCALE, Calibration
from calibration.pictures import Picture, as_picture, encode_picture, shrunk
from protocol.codec import content_hash
from protocol.drawing import Line, Shape, Text, Tile

LARGEST_TILE = 2048  # pixels a side: the largest texture that every tablet takes
FACE_PIXELS = 128
LEGIBLE = 120  # pixels a hex, at which printed numbers can be read
LONGEST = 6000  # pixels, so that a tablet can hold the tiles
BLANK = (222, 232, 236)  # for what no calibration's photo showed


def map_tiles(calibrations: Sequence[Calibration], grid: Hexes) -> Iterator[tuple[Tile, bytes]]:
    return picture_tiles(laid_out(calibrations, layout_of(grid))[0], SCALE)


def laid_out(calibrations: Sequence[Calibration], layout: Layout) -> tuple[Picture, Mask]:
    """The flattened sheets with their hexes under those of the board's drawing, and where they show a hex."""
    canvas = np.full((math.ceil(layout.height * SCALE), math.ceil(layout.width * SCALE), 3), BLANK, np.uint8)
    taken = np.zeros(canvas.shape[:2], bool)
    for calibration in calibrations:
        matrix = _placing(calibration, layout)
        picture, known, hexes = (
            cv2.warpAffine(raster, matrix, taken.shape[::-1], flags=cv2.INTER_NEAREST)
            for raster in (calibration.reference, calibration.known.view(np.uint8), _hexes(calibration).view(np.uint8))
        )
        free = (known > 0) & ~taken  # a sheet's margin gives way to any later sheet, but its hexes do not
        canvas[free] = picture[free]
        taken |= free & (hexes > 0)
    return canvas, taken


def picture_tiles(picture: Picture, scale: float) -> Iterator[tuple[Tile, bytes]]:
    """A picture in pieces, on a board to whose unit it has `scale` pixels."""
    for (top, bottom), (left, right) in product(*map(_spans, picture.shape[:2])):
        content = encode_picture(picture[top:bottom, left:right])
        at = left / scale, top / scale
        yield Tile(content_hash(content), at, (right - left) / scale, (bottom - top) / scale), content


def photo_tiles(photo: Picture, pitch: float) -> dict[Tile, bytes]:
    """On a board whose unit is `pitch` of its pixels, and no sharper than it takes to read the hexes' numbers."""
    shown = shrunk(photo, min(LEGIBLE / pitch, LONGEST / max(photo.shape)))
    return dict(picture_tiles(shown, pitch * shown.shape[1] / photo.shape[1]))


def traced(photo: Picture, pitch: float, shapes: Iterable[Shape]) -> Picture:
    """The photo with lines and texts over it, whose unit is `pitch` of its pixels."""
    canvas, font = photo.copy(), cv2.FONT_HERSHEY_SIMPLEX
    for shape in shapes:
        if isinstance(shape, Line):
            points, width = np.rint(np.array(shape.points) * pitch).astype(np.int32), math.ceil(shape.width * pitch)
            cv2.polylines(canvas, [points], False, _colour(shape.stroke), width, cv2.LINE_AA)
        elif isinstance(shape, Text):
            size, weight = shape.size * pitch / 30, math.ceil(shape.size * pitch / 12)
            (width, height), _ = cv2.getTextSize(shape.text, font, size, weight)
            corner = round(shape.at[0] * pitch - width / 2), round(shape.at[1] * pitch + height / 2)
            cv2.putText(canvas, shape.text, corner, font, size, _colour(shape.fill), weight, cv2.LINE_AA)
    return canvas


def face_picture(face: Picture) -> bytes:
    return encode_picture(as_picture(cv2.resize(face, (FACE_PIXELS, FACE_PIXELS), interpolation=cv2.INTER_AREA)))


def _placing(calibration: Calibration, layout: Layout) -> Array:
    """From the pixels of its reference to those of the drawing, on which a sheet lies upright or upside down."""
    sheet, own = calibration.sheet, calibration.grid
    described = f"the map was calibrated as {own.first} to {own.last} with {own.low_columns} columns low"
    try:
        drawn = np.array([layout.centres[layout.grid.find(label)] for label in sheet.labels])
    except BadInput:
        raise BadInput(f"{described}, but this game's has other hexes") from None
    for turn in (1, -1):
        shifts = drawn - turn * sheet.centres
        if np.ptp(shifts, axis=0).max() < 0.01:
            return np.column_stack([turn * np.eye(2), np.rint(shifts[0] * SCALE + (turn - 1) / 2)])
    raise BadInput(f"{described}, but this game's hexes lie otherwise: calibrate it again with --copy")


def _hexes(calibration: Calibration) -> Mask:
    raster = np.zeros(calibration.known.shape, np.uint8)
    for outline in np.rint((calibration.sheet.centres[:, None] + OUTLINE) * SCALE).astype(np.int32):
        cv2.fillConvexPoly(raster, outline, 1)
    return raster > 0


def _colour(text: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(text[1:7])[::-1])


def _spans(length: int) -> Iterator[tuple[int, int]]:
    """The fewest runs of pixels, about equally long."""
    count = math.ceil(length / LARGEST_TILE)
    return pairwise(length * index // count for index in range(count + 1))
