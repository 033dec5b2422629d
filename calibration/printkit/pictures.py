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
from assistant.facts import Facts
from assistant.game import Game, Scenario
from assistant.hexes import Hex
from assistant.units import Face
from calibration.faces import MARKER
from calibration.printkit.counter_sheet import marker_counters
from calibration.printkit.map_page import lay_out_map, paint_map_page
from calibration.printkit.painter import Painter
from calibration.printkit.paper import COUNTER, PAPERS
from calibration.printkit.roster import roster
from calibration.printkit.tags import TAGGED, draw_tag, tag_id
from protocol.drawing import Drawing, Point

Picture = NDArray[np.uint8]
"""Rows of blue, green and red."""

PIXELS_PER_MM = 8
FACE_PIXELS = 96
_SURROUND = 10


@dataclass(frozen=True, eq=False)
class Artwork:
    picture: Picture
    centres: dict[Hex, tuple[float, float]]
    """In pixels, with (0, 0) at the centre of the first pixel, as OpenCV counts."""
    counter_size: float


def map_artwork(game: Game, scenario: Scenario | None = None) -> Artwork:
    """The map as it lies on the table: one sheet of A4, or its tiles joined, with a white margin."""
    page = lay_out_map(game, scenario or game.scenario())
    width, height = page.poster.size
    paper = (width + 2 * _SURROUND, height + 2 * _SURROUND) if page.poster.is_tiled else PAPERS["a4"][::-1]
    left, top = (paper[0] - width) / 2, (paper[1] - height) / 2

    def paint(painter: Painter) -> None:
        with painter.placed((left, top)):
            paint_map_page(painter, page)

    centres = {
        label: ((left + x) * PIXELS_PER_MM - 0.5, (top + y) * PIXELS_PER_MM - 0.5)
        for label, (x, y) in page.poster.centres.items()
    }
    return Artwork(_rasterise(paint, paper), centres, COUNTER * PIXELS_PER_MM)


def all_faces(game: Game, scenario: Scenario | None = None) -> list[Face]:
    """Every different front and back of a scenario's counters."""
    pieces = roster(game, scenario or game.scenario())
    return list(dict.fromkeys(face for piece in pieces for face in (piece.front, piece.back)))


def face_pictures(game: Game, faces: Iterable[Face]) -> dict[str, Picture]:
    """By `Face.key`."""
    return _pictures({face.key: draw_face(game, face) for face in faces})


def tag_pictures(game: Game, owned: Facts | None = None) -> dict[str, Picture]:
    """Every scenario's tags, by `Face.key` and `TAGGED`. `owned`, an owner's facts, adds the backs in their mixes."""
    pieces = [piece for scenario in game.scenarios for piece in roster(game, scenario, owned)]
    faces = dict.fromkeys(face for piece in pieces for face in (piece.front, piece.back))
    return _pictures({face.key + TAGGED: draw_tag(game, face) for face in faces if tag_id(game, face)})


def marker_pictures(game: Game, scenario: Scenario) -> dict[str, Picture]:
    """The counters that are not units, which players may well put on the map."""
    faces = [face for pair in marker_counters(game, scenario) for face in pair]
    return _pictures({f"{MARKER}-{number}": face for number, face in enumerate(faces, 1)})


def _pictures(faces: dict[str, Drawing]) -> dict[str, Picture]:
    if not faces:
        return {}
    side = FACE_PIXELS / PIXELS_PER_MM

    def paint(painter: Painter) -> None:
        for index, face in enumerate(faces.values()):
            # A gap keeps each face's colour out of the next one's edge.
            with painter.placed((0, 2 * index * side), side):
                painter.paint(face.shapes)

    strip = _rasterise(paint, (side, 2 * side * len(faces)))
    return {name: strip[2 * index * FACE_PIXELS :][:FACE_PIXELS].copy() for index, name in enumerate(faces)}


def _rasterise(paint: Callable[[Painter], None], size: Point) -> Picture:
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(size[0] * mm, size[1] * mm), pageCompression=0)
    paint(Painter(canvas, size[1] * mm))
    canvas.save()
    with pypdfium2.PdfDocument(file.getvalue()) as document:
        # PDFium rounds a picture's size up and stretches the page to fill it, so stay a hair under the whole number.
        bitmap = document[0].render(scale=PIXELS_PER_MM / mm * (1 - 1e-5))
        return np.array(bitmap.to_numpy()[:, :, :3])
