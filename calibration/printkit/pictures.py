"""The printed map and counters as pictures, so that the camera knows a game of our own without being taught.

They are rasterised from the same painting as the PDF. Where no scenario is given, the game's first is meant.
"""

import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from assistant.drawing.counters import draw_face
from assistant.game import Game, Scenario
from assistant.hexes import Hex
from assistant.units import Face
from calibration.printkit.map_page import lay_out_map, origin_on, paint_map_page
from calibration.printkit.painter import Painter
from calibration.printkit.paper import COUNTER, PAPERS
from calibration.printkit.roster import roster
from protocol.drawing import Point

Picture = NDArray[np.uint8]
"""Rows of blue, green and red."""

PIXELS_PER_MM = 8
FACE_PIXELS = 96


@dataclass(frozen=True, eq=False)
class Artwork:
    picture: Picture
    centres: dict[Hex, tuple[float, float]]
    """In pixels, with (0, 0) at the centre of the first pixel, as OpenCV counts."""
    counter_size: float


def map_artwork(game: Game, scenario: Scenario | None = None) -> Artwork:
    """The map's page as it comes out of the printer on A4."""
    page = lay_out_map(game, scenario or game.scenario())
    height, width = PAPERS["a4"]
    picture = _rasterise(lambda painter: paint_map_page(painter, game, page, (width, height)), (width, height))
    left, top = origin_on((width, height))
    centres = {
        label: ((left + x) * PIXELS_PER_MM - 0.5, (top + y) * PIXELS_PER_MM - 0.5)
        for label, (x, y) in page.centres.items()
    }
    return Artwork(picture, centres, COUNTER * PIXELS_PER_MM)


def all_faces(game: Game, scenario: Scenario | None = None) -> list[Face]:
    """Every different front and back of a scenario's counters."""
    pieces = roster(game, scenario or game.scenario())
    return list(dict.fromkeys(face for piece in pieces for face in (piece.front, piece.back)))


def face_pictures(game: Game, faces: Iterable[Face]) -> dict[str, Picture]:
    """By `Face.key`."""
    wanted = list(dict.fromkeys(faces))
    if not wanted:
        return {}
    side = FACE_PIXELS / PIXELS_PER_MM

    def paint(painter: Painter) -> None:
        for index, face in enumerate(wanted):
            # A gap keeps each face's colour out of the next one's edge.
            with painter.placed((0, 2 * index * side), side):
                painter.paint(draw_face(game, face).shapes)

    strip = _rasterise(paint, (side, 2 * side * len(wanted)))
    return {face.key: strip[2 * index * FACE_PIXELS :][:FACE_PIXELS].copy() for index, face in enumerate(wanted)}


def _rasterise(paint: Callable[[Painter], None], size: Point) -> Picture:
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(size[0] * mm, size[1] * mm), pageCompression=0)
    paint(Painter(canvas, size[1] * mm))
    canvas.save()
    with pypdfium2.PdfDocument(file.getvalue()) as document:
        # PDFium rounds a picture's size up and stretches the page to fill it, so stay a hair under the whole number.
        bitmap = document[0].render(scale=PIXELS_PER_MM / mm * (1 - 1e-5))
        return np.array(bitmap.to_numpy()[:, :, :3])
