"""The boards of a module that have hexes, and the calibration that one's artwork makes."""

from collections import defaultdict
from dataclasses import dataclass, replace

import cv2
import numpy as np

from assistant.errors import BadInput, reading
from calibration.calibration import Calibration, from_warp
from calibration.fitting.taps import as_seen
from calibration.pictures import Picture, opened_picture
from calibration.sheet import Sheet
from calibration.vassal.build_file import Board, Outline
from calibration.vassal.hex_grid import HexGrid, Numbering, Place
from calibration.vassal.module import Module
from calibration.vassal.refining import FEWEST_HEXES, refined
from calibration.warp import Warp
from protocol.drawing import Point


@dataclass(frozen=True)
class HexBoard:
    name: str
    picture: str
    grid: HexGrid
    places: list[Place]


@dataclass(frozen=True)
class Fitted:
    artwork: Picture
    calibration: Calibration
    moved: float
    """In pixels, how far the author's hexes typically were from the printed ones."""
    unnumbered: int
    """How many printed hexes are left out, since the module gives them numbers that no label can hold."""


def hex_boards(module: Module) -> list[HexBoard]:
    """The likeliest first. Each has a name of its own, and a board that several maps share is there once."""
    found = []
    for board in module.contents.boards:
        if board.areas and board.picture and (size := _size(module, board.picture)):
            with reading(f"board {board.name!r}"):
                found += _grids_of(board, size)
    found.sort(key=lambda board: (board.grid.numbering is None, -len(board.places)))
    return _told_apart(found)


def _told_apart(found: list[HexBoard]) -> list[HexBoard]:
    named: dict[str, HexBoard] = {}
    for board in found:
        if not any(replace(other, name=board.name) == board for other in named.values()):
            name = f"{board.name} ({len(named) + 1})" if board.name in named else board.name
            named[name] = replace(board, name=name)
    return list(named.values())


def fit_board(board: HexBoard, picture: Picture, shift: tuple[int, int] = (0, 0)) -> Fitted | None:
    """None if no hexes are printed where the grid lies. `shift` is added to every column and row."""
    everywhere, places = _laid_out(board.grid, board.grid.counted_from_corner(board.places), board.places)
    guess = _flat(everywhere, [board.grid.centre(place) for place in places])
    if not (found := refined(picture, everywhere, guess)):
        return None
    warp, is_printed = found
    printed = [place for place, kept in zip(places, is_printed, strict=True) if kept]
    numbering = (board.grid.numbering or board.grid.counted_from_corner(printed)).shifted(*shift)
    numbered = list(filter(numbering.has, printed))
    if len(numbered) < FEWEST_HEXES:
        raise BadInput("the module's numbers for its printed hexes are negative, or above 99")
    sheet, kept = _laid_out(board.grid, numbering, numbered)
    points = dict(zip(places, everywhere.centres, strict=True))
    turned = _flat(sheet, [points[place] for place in kept]).homography
    pixels = warp.project(np.array([points[place] for place in kept]))
    settled = Warp.flat(warp.homography @ turned, sheet.size).refitted(sheet.centres, pixels, np.full(len(kept), 4.0))
    misses = np.linalg.norm(pixels - [board.grid.centre(place) for place in kept], axis=1)
    return Fitted(picture, from_warp(picture, sheet, settled), float(np.median(misses)), len(printed) - len(numbered))


def _laid_out(grid: HexGrid, numbering: Numbering, places: list[Place]) -> tuple[Sheet, list[Place]]:
    """A sheet of these hexes, and the place of each in its order."""
    ours, labelled = numbering.grid(list(filter(numbering.has, places)))
    sheet = as_seen(ours, list(labelled), np.array([grid.centre(place) for place in labelled.values()]))
    return sheet, [labelled[label] for label in sheet.labels]


def _flat(sheet: Sheet, points: list[Point]) -> Warp:
    affine = np.linalg.lstsq(np.column_stack([sheet.centres, np.ones(len(points))]), np.array(points))[0].T
    return Warp.flat(np.vstack([affine, [0, 0, 1]]), sheet.size)


def _grids_of(board: Board, size: Point) -> list[HexBoard]:
    """Zones that each have a copy of one grid, as a map's countries may, are one board."""
    zones: dict[HexGrid, dict[str, None]] = defaultdict(dict)
    places: dict[HexGrid, set[Place]] = defaultdict(set)
    for area in board.areas:
        grid = area.hex_grid(size)
        zones[grid][area.zone] = None
        places[grid].update(place for place in grid.places(size) if _is_within(area.outline, grid.centre(place)))
    names = {grid: ", ".join(filter(None, (board.name, *(zones[grid] if len(zones) > 1 else ())))) for grid in zones}
    return [
        HexBoard(names[grid] or board.picture, board.picture, grid, sorted(places[grid]))
        for grid in zones
        if len(places[grid]) >= FEWEST_HEXES
    ]


def _is_within(outline: Outline, point: Point) -> bool:
    return not outline or cv2.pointPolygonTest(np.array(outline, np.float32), point, False) >= 0


def _size(module: Module, name: str) -> Point | None:
    if (content := module.picture(name)) is not None:
        with module.decoding(name), opened_picture(content) as image:
            return image.size
    return None
