"""A map that is too large for one sheet, as tiles, and the page that says how to join them.

Each tile is trimmed on its left and top, and glued onto the overlap of the tiles before it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from reportlab.platypus import Flowable

from assistant.drawing.geometry import rectangle
from calibration.printkit.map_page import MapPage, paint_map_page
from calibration.printkit.painter import FAINT, INK, Painter, text_from
from calibration.printkit.paper import PRINTABLE, TEXT_WIDTH
from calibration.printkit.poster import OVERLAP, TILE_CAPTION, TILE_MARGIN, Poster
from calibration.printkit.typeset import Figure, heading, prose, title
from protocol.drawing import Line, Point, Polygon, Shape, Text

ORIGIN = (TILE_MARGIN, TILE_MARGIN)
"""Where a tile starts, within the printable part of its sheet."""
_SEAM = "#a02c22"
_TICK = (0.8, TILE_MARGIN - 0.4)
"""How far from the tile its marks start and end."""


@dataclass(frozen=True)
class Tile:
    number: int
    corner: Point
    """On the poster."""
    trimmed: tuple[bool, bool]
    """On the left, and at the top."""
    overlap: Point
    """To the right, and below."""


def tiles(poster: Poster) -> list[Tile]:
    """In reading order, which is the order of gluing."""
    width, height = poster.tile
    return [
        Tile(
            number=row * poster.columns + column + 1,
            corner=(column * width, row * height),
            trimmed=(column > 0, row > 0),
            overlap=(OVERLAP * (column + 1 < poster.columns), OVERLAP * (row + 1 < poster.rows)),
        )
        for row in range(poster.rows)
        for column in range(poster.columns)
    ]


def tile_pages(page: MapPage) -> list[Flowable]:
    """Each fills the printable part of a sheet."""
    return [Figure(*PRINTABLE, partial(_paint_tile, page=page, tile=tile)) for tile in tiles(page.poster)]


def assembly_page(page: MapPage) -> list[Flowable]:
    poster = page.poster
    count, (width, height) = len(tiles(poster)), poster.size
    steps = (
        f"Print the {count} map sheets one-sided at <b>actual size</b> (100%). The ruler on each should measure 50 mm.",
        "Cut along the <b>dashed lines</b>, which are only ever on a sheet’s left and top. Sheet 1 has none. "
        "Leave the white paper round the outside: the camera needs it to see the corner markers.",
        f"Lay the sheets down in order. Each cut edge covers a {OVERLAP:.0f} mm strip of the sheet before, and runs "
        "between that sheet’s <b>solid marks</b>. Slide it until the hexes and roads meet.",
        "Glue the strips, or tape the back. Tape on the front shines in the camera’s eye.",
    )
    scale = TEXT_WIDTH / width
    return [
        title(page.game.title, page.scenario.title),
        heading("Joining the map"),
        prose(f"The finished map is {width / 10:.0f} × {height / 10:.0f} cm, and a little more with its margins.", 9.6),
        *(prose(f"<b>{number}.</b>&nbsp; {step}", 9.6) for number, step in enumerate(steps, 1)),
        Figure(TEXT_WIDTH, height * scale + 6, partial(_paint_diagram, page=page, scale=scale)),
    ]


def _paint_diagram(painter: Painter, page: MapPage, scale: float) -> None:
    width, height = page.poster.tile
    with painter.placed((0, 6), scale):
        paint_map_page(painter, page)
        for tile in tiles(page.poster):
            with painter.placed(tile.corner):
                x, y = width / 2, height / 2
                painter.paint([Polygon(rectangle(0, 0, width, height), stroke=_SEAM, width=1.2)])
                painter.paint([Polygon(rectangle(x - 20, y - 20, x + 20, y + 20), "#ffffff", _SEAM, 1.2)])
                painter.paint([Text((x, y), str(tile.number), 30, _SEAM, bold=True)])


def _paint_tile(painter: Painter, page: MapPage, tile: Tile) -> None:
    (width, height), (left, top) = page.poster.tile, tile.corner
    size = width + tile.overlap[0], height + tile.overlap[1]
    with painter.placed(ORIGIN):
        with painter.placed((0, 0), clip=rectangle(0, 0, *size)), painter.placed((-left, -top)):
            paint_map_page(painter, page)
        painter.paint(_marks(tile, size))
        with painter.placed((0, size[1] + TILE_MARGIN + TILE_CAPTION / 2)):
            painter.paint(_caption(page, tile))


def _marks(tile: Tile, size: Point) -> list[Shape]:
    """All lie outside the tile, so that none shows on the finished map."""
    width, height = size
    down = _edge_marks(tile.trimmed[0], tile.overlap[0], width, height)
    across = _edge_marks(tile.trimmed[1], tile.overlap[1], height, width)
    return [
        *(Line(((x, start), (x, end)), INK, 0.25) for x, start, end in down),
        *(Line(((start, y), (end, y)), INK, 0.25) for y, start, end in across),
    ]


def _edge_marks(trimmed: bool, overlap: float, breadth: float, length: float) -> Iterator[tuple[float, float, float]]:
    """The strokes that run one way, each as its place across the tile and its two ends along it."""
    if trimmed:
        yield from ((-0.15, along, along + 1.5) for along in range(-3, int(length) + 2, 3))
    if overlap:
        near, far = _TICK
        yield breadth - overlap, -near, -far
        yield breadth - overlap, length + near, length + far


def _caption(page: MapPage, tile: Tile) -> list[Shape]:
    """It starts well in from the left, to leave a corner marker its white surround."""
    poster = page.poster
    beside = [
        f"sheet {tile.number + step} {where}"
        for step, where, overlap in zip((1, poster.columns), ("on the right", "below"), tile.overlap, strict=True)
        if overlap
    ]
    text = f"Sheet {tile.number} of {poster.columns * poster.rows}" + (f"; {', '.join(beside)}" if beside else "")
    ruler = [Line(((x, -1), (x, 1)), FAINT, 0.25) for x in range(104, 155, 10)]
    return [
        text_from((30, 0), text, 2.6, FAINT),
        text_from((94, 0), "50 mm", 2.6, FAINT),
        Line(((104, 0), (154, 0)), FAINT, 0.25),
        *ruler,
    ]
