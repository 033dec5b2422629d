"""Where a printed map and its corner markers lie, and how the whole divides into sheets. All is in millimetres."""

import math
from dataclasses import dataclass

from assistant.board import grid_of
from assistant.drawing.layout import layout_of
from assistant.maps import Map
from calibration.printkit.paper import HEX, PRINTABLE
from protocol.drawing import Point

OVERLAP = 6.0
"""How much of each tile is printed again on its neighbour to the left or above, and is glued under it."""
TILE_MARGIN = 4.0
"""Round a tile, for its marks."""
TILE_CAPTION = 8.0

_MARKER, _TITLE, _KEY = 14.0, 12.0, 13.0
_LARGE_MARKER, _LARGE_BAND = 24.0, 30.0


@dataclass(frozen=True)
class Poster:
    """A map with all that is printed round it, measured from the top left."""

    size: Point
    corner: Point
    far_corner: Point
    """The top left and bottom right of the map itself."""
    marker: float
    markers: dict[int, Point]
    """The top left of each marker, by its id: clockwise from the north-west, and all upright."""
    centres: dict[str, Point]
    columns: int = 1
    rows: int = 1
    """Of tiles."""

    @property
    def is_tiled(self) -> bool:
        return self.columns * self.rows > 1

    @property
    def tile(self) -> Point:
        """The size of a tile, without its overlap."""
        return self.size[0] / self.columns, self.size[1] / self.rows


def lay_out(printed: Map) -> Poster:
    layout = layout_of(grid_of(printed.facts))
    width, height = layout.width * HEX, layout.height * HEX
    if width + 2 * _MARKER < PRINTABLE[1] and _TITLE + height + _KEY < PRINTABLE[0]:
        # One sheet on its long side, with the markers to the left and right of the map.
        size, marker, tiles = (PRINTABLE[1], PRINTABLE[0]), _MARKER, (1, 1)
        left, top = (size[0] - width) / 2, _TITLE
        upper, lower = top, top + height - marker
    else:
        # Upright sheets, with the markers above and below the map. A camera sees these from twice as far.
        size, marker = (math.ceil(width), math.ceil(height + 2 * _LARGE_BAND)), _LARGE_MARKER
        tiles = _tiles_for(size)
        left, top = (size[0] - width) / 2, _LARGE_BAND
        upper, lower = 0, size[1] - marker
    places = ((0, upper), (size[0] - marker, upper), (size[0] - marker, lower), (0, lower))
    markers = dict(zip(printed.markers, places, strict=True))
    centres = {label: (left + x * HEX, top + y * HEX) for label, (x, y) in layout.centres.items()}
    return Poster(size, (left, top), (left + width, top + height), marker, markers, centres, *tiles)


def _tiles_for(size: Point) -> tuple[int, int]:
    lost = 2 * TILE_MARGIN + OVERLAP
    return math.ceil(size[0] / (PRINTABLE[0] - lost)), math.ceil(size[1] / (PRINTABLE[1] - lost - TILE_CAPTION))
