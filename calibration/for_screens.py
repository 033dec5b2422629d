"""An owner's map and counters, as pictures for a device to show."""

import math
from collections.abc import Iterator
from itertools import pairwise, product

import cv2
import numpy as np

from assistant.drawing.layout import layout_of
from assistant.errors import BadInput
from assistant.grid import Grid
from assistant.hexes import Hexes
from calibration.calibration import SCALE, Calibration
from calibration.pictures import Picture, as_picture, encode_picture
from protocol.codec import content_hash
from protocol.drawing import Tile

LARGEST_TILE = 2048  # pixels a side: the largest texture that every tablet takes
FACE_PIXELS = 128
BLANK = (222, 232, 236)  # for what the calibration's photo did not show


def map_tiles(calibration: Calibration, grid: Hexes) -> Iterator[tuple[Tile, bytes]]:
    """The flattened map in pieces, placed so that its hexes lie under those of the board's drawing."""
    sheet, layout = calibration.sheet, layout_of(grid)
    if sheet.grid != grid:
        raise BadInput(f"it was calibrated as {_described(sheet.grid)}, but this game's map has other hexes")
    picture = np.where(calibration.known[..., None], calibration.reference, np.array(BLANK, np.uint8))
    x, y = sheet.centres[0].tolist()
    if sheet.mirrored:  # a drawing's numbers always run the same way round
        picture, x = picture[:, ::-1], sheet.size[0] - x
    drawn_x, drawn_y = layout.centres[sheet.labels[0]]
    across, down = x - drawn_x, y - drawn_y
    for (top, bottom), (left, right) in product(_spans(down, layout.height), _spans(across, layout.width)):
        content = encode_picture(picture[top:bottom, left:right])
        at = left / SCALE - across, top / SCALE - down
        yield Tile(content_hash(content), at, (right - left) / SCALE, (bottom - top) / SCALE), content


def face_picture(face: Picture) -> bytes:
    return encode_picture(as_picture(cv2.resize(face, (FACE_PIXELS, FACE_PIXELS), interpolation=cv2.INTER_AREA)))


def _spans(start: float, length: float) -> Iterator[tuple[int, int]]:
    """A stretch of the sheet as the fewest runs of pixels, about equally long."""
    first, last = math.floor(start * SCALE), math.ceil((start + length) * SCALE)
    count = math.ceil((last - first) / LARGEST_TILE)
    return pairwise(first + (last - first) * index // count for index in range(count + 1))


def _described(grid: Grid) -> str:
    return f"{grid.first} to {grid.last} with {grid.low_columns} columns low"
