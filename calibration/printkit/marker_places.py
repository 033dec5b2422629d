"""Which ArUco ids we print, and where on each map, as plain data for whatever reads a picture.

All are in OpenCV's `DICT_4X4_1000`, whose first 50 are also `DICT_4X4_50`:

    0 to 45    four at the corners of each map that we print; its file in the game's `maps/` names them
    46 to 49   loose corner markers, for a published map
    50 and up  counter tags
"""

from dataclasses import dataclass
from functools import cache

from assistant.board import sheets_of
from assistant.drawing.geometry import Points
from assistant.files.games import shipped_folders, shipped_game
from assistant.maps import Map
from calibration.printkit.paper import HEX
from calibration.printkit.poster import lay_out

LOOSE_IDS = (46, 47, 48, 49)
"""Clockwise from the north-west. The players lay them by eye, so only a calibration can say where they are."""
FIRST_TAG = 50


@dataclass(frozen=True)
class PrintedMarker:
    game: str
    map: str
    corners: Points
    """Of the black square, in the units of `Grid.centre`, and in OpenCV's order: clockwise from its top left."""


@cache
def printed_markers() -> dict[int, PrintedMarker]:
    """By id. No two maps share one, so any one marker says which map a picture shows."""
    return {
        number: PrintedMarker(game.id, printed.id, corners)
        for game in map(shipped_game, shipped_folders())
        for printed in game.maps
        if printed.markers
        for number, corners in _corners(printed).items()
    }


def _corners(printed: Map) -> dict[int, Points]:
    poster, grid = lay_out(printed), sheets_of(printed.facts)[0]
    (paper_x, paper_y), (grid_x, grid_y) = poster.centres[grid.first], grid.centre(grid.first)
    square = ((0, 0), (poster.marker, 0), (poster.marker, poster.marker), (0, poster.marker))
    return {
        number: tuple((grid_x + (left + x - paper_x) / HEX, grid_y + (top + y - paper_y) / HEX) for x, y in square)
        for number, (left, top) in poster.markers.items()
    }
