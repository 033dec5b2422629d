"""A small map of no real game, in another style than Hexsight's own drawings."""

from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from assistant.facts import link_of
from assistant.grid import Grid
from calibration.calibration import from_artwork
from calibration.pictures import as_picture

PITCH = 64
GRID = Grid.between("0101", "1008")
TERRAIN = dict.fromkeys(GRID.cubes, "clear")
TERRAIN |= dict.fromkeys(GRID.around(["0303", "0907"], 1), "woods") | dict.fromkeys(GRID.around(["0802"], 1), "rough")
EXAMPLES = {label: TERRAIN[label] for label in ("0106", "0505", "1004", "0303", "0907", "0202", "0802", "0801", "0703")}
RIVER = sorted(
    link_of(label, other) for label in GRID.cubes for other in GRID.neighbours(label) if label < "06" < other
)
ROUTE = [*GRID.line("0107", "0705"), *GRID.line("0705", "1005")[1:]]
ROAD = sorted(link_of(*pair) for pair in pairwise(ROUTE))


@cache
def calibrated(grid=GRID, upside_down=False):
    """Part or all of it, under a yellow lamp that falls off by a third. Rough differs from clear by less."""
    random = np.random.default_rng(0)
    centres = {label: (np.array(GRID.centre(label)) + 1.2) * PITCH for label in GRID.cubes}
    picture = np.full((11 * PITCH, 11 * PITCH, 3), 240, np.uint8)
    turns = np.radians(np.arange(0, 360, 60))
    rim = np.column_stack([np.cos(turns), np.sin(turns)]) * PITCH / np.sqrt(3)
    for label, centre in centres.items():
        if TERRAIN[label] == "rough":
            cv2.fillConvexPoly(picture, np.rint(centre + rim).astype(np.int32), (185, 200, 215))
        for spot in centre + random.uniform(-20, 20, (40 * (TERRAIN[label] == "woods"), 2)):
            cv2.circle(picture, spot.astype(int).tolist(), 2, (60, 150, 60), -1)
    for centre in centres.values():
        _line(picture, centre + rim[[*range(6), 0]], (110, 110, 110), 1)
    for one, other in RIVER:
        middle, across = (centres[one] + centres[other]) / 2, (centres[other] - centres[one])[::-1] * [-0.29, 0.29]
        _line(picture, [middle - across, middle + across], (190, 110, 40), 5)
    _line(picture, [centres[label] for label in ROUTE], (50, 50, 200), 3)
    lamp = np.linspace(1, 0.67, picture.shape[1])[:, None] * [0.8, 0.93, 1]
    picture = as_picture(picture * lamp + random.normal(0, 3, picture.shape))
    if upside_down:
        picture, centres = picture[::-1, ::-1].copy(), {label: 11 * PITCH - 1 - at for label, at in centres.items()}
    return from_artwork(picture, grid, {label: tuple(centres[label]) for label in grid.cubes})


def _line(picture, points, colour, width):
    cv2.polylines(picture, [np.rint(points).astype(np.int32)], False, colour, width, cv2.LINE_AA)
