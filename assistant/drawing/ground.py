"""The ground of a map: what is known, the colours of its terrain, and the grid."""

import zlib
from collections import defaultdict
from dataclasses import replace
from functools import cache, lru_cache
from random import Random

from assistant.board import Board
from assistant.drawing.geometry import placed, rectangle, tidy
from assistant.drawing.layout import BORDER, Clearance, Layout, Spot
from assistant.drawing.ornaments import ORNAMENTS, Plot
from assistant.drawing.regions import Wash, draw_wash
from assistant.hexes import Hex
from protocol.drawing import Line, Polygon, Shape, Text

CLEAR = "#f5efd3"
UNKNOWN = "#d9dbdd"
_HATCHING = "#cacdd1"
_SURROUND = "#e3dab8"
_FRAME = "#3d382e"
_GRID = "#a39c80"
_DARK_GRID = "#77623f"
_DARK_TERRAINS = ("rough", "mountain")
_WATER = ("lake", "danube", "bridge", "sea")

# Higher ground is laid over lower, as on a contour map.
_WASHES = (
    Wash(("mixed",), "#e2e3ae"),
    Wash(("savanna",), "#e8dfa0", inset=0.14),
    Wash(("marsh", "swamp"), "#c6ddcb", inset=0.15),
    Wash(("broken", "hilltop", "rough", "mountain"), "#e6d1a0", "#c9ad74", inset=0.14),
    Wash(("hilltop",), "#d8bb85", "#b3925b", inset=0.42),
    Wash(("rough", "mountain"), "#cfae78", "#a98650"),
    Wash(("mountain",), "#ab9075", "#7d654d", inset=0.24),
    Wash(("grove",), "#dbe5b0"),
    Wash(("park", "stadium"), "#c3dca0", inset=0.15),
    Wash(("woods", "forest", "heavy-forest"), "#a9c585", "#8aad6c", inset=0.15),
    Wash(("heavy-forest",), "#74a063", inset=0.24),
    Wash(("dmz",), "#f0d9cb", inset=0.14),
    Wash(("town", "suburban"), "#e6d9c3"),
    Wash(("airfield",), "#dfe0c8"),
    Wash(("city", "urban", "square"), "#cdc1b6", inset=0.15),
    Wash(("objective",), "#efc3b4", "#b8503c"),
    Wash(("rubble",), "#b9b2aa", inset=0.15),
    Wash(_WATER, "#b4d9e8", "#4f8fb0", inset=0.16),
    Wash(_WATER, "#97c8df", inset=0.36),
)
_OTHER_FILLS = ("#dcc9dd", "#c5dcd6", "#ecc9b4", "#cfd0e8")


def draw_ground(board: Board, layout: Layout, lavish: bool) -> list[Shape]:
    hexes: dict[str, list[Hex]] = defaultdict(list)
    for label in layout.centres:
        if terrain := board.terrain(label):
            hexes[terrain].append(label)
    known = [label for labels in hexes.values() for label in labels]
    shapes = _blank(layout) if len(known) < len(layout.centres) else [_sheet(layout, _SURROUND)]
    if layout.is_vast:
        return shapes + _flat_ground(layout, hexes)
    shapes += [Polygon(layout.hexagons[label], CLEAR) for label in known]
    for wash in (*_WASHES, *map(_other_wash, sorted(hexes.keys() - ORNAMENTS.keys()))):
        labels = [label for terrain in wash.terrains for label in hexes.get(terrain, ())]
        shapes += draw_wash(layout, labels, wash, rounds=2 if lavish else 1)
    return shapes


def _flat_ground(layout: Layout, hexes: dict[str, list[Hex]]) -> list[Shape]:
    """One plain hexagon for each, in the colour of its topmost wash."""
    fills = {"clear": CLEAR} | {terrain: wash.fill for wash in _WASHES for terrain in wash.terrains}
    return [
        Polygon(layout.hexagons[label], fills.get(terrain) or _other_wash(terrain).fill)
        for terrain, labels in hexes.items()
        for label in labels
    ]


def draw_ornaments(board: Board, layout: Layout, clearance: Clearance, lavish: bool) -> list[Shape]:
    shapes: list[Shape] = []
    for label, centre in layout.centres.items():
        terrain = board.terrain(label)
        if terrain in ORNAMENTS and layout.is_vast:
            shapes += [replace(shape, points=placed(shape.points, centre)) for shape in _emblem(terrain)]
        elif terrain in ORNAMENTS:
            shapes += ORNAMENTS[terrain](Plot(centre, Random(label), clearance, lavish))
        elif terrain:
            shapes.append(Text(centre, terrain, 0.18, _FRAME, italic=True))
    return shapes


@cache
def _emblem(terrain: str) -> list[Line | Polygon]:
    """A single ornament around (0, 0). Open water needs none."""
    drawn = () if terrain in _WATER else ORNAMENTS[terrain](Plot((0, 0), Random(terrain), Clearance(), False, True))
    return [shape for shape in drawn if not isinstance(shape, Text)]


def draw_grid(board: Board, layout: Layout) -> list[Shape]:
    """The usual line would be lost on high ground."""
    if layout.is_vast:
        return list(_grid_lines(layout))
    dark = [label for label in layout.hexagons if board.terrain(label) in _DARK_TERRAINS]
    shapes: list[Shape] = [Polygon(hexagon, stroke=_GRID, width=0.013) for hexagon in layout.hexagons.values()]
    return shapes + [Polygon(layout.hexagons[label], stroke=_DARK_GRID, width=0.013) for label in dark]


@lru_cache(maxsize=2)
def _grid_lines(layout: Layout) -> list[Line]:
    """Long lines that go round hex after hex, where a polygon each would give every corner three times."""
    columns: dict[int, list[Hex]] = defaultdict(list)
    for label, (across, _) in sorted(layout.spots.items(), key=lambda item: item[1]):
        columns[across].append(label)
    taken, lines = set(layout.spots.values()), []
    for labels in columns.values():
        path: list[Spot] = []
        for label in labels:
            east, south_east, south_west, west, north_west, north_east = layout.corners(label)
            x, y = layout.spots[label]
            if not path:
                path = [north_east, north_west]
            path += [west, south_west, south_east, south_west]
            if not {(x + 3, y - 1), (x + 3, y + 1)} <= taken:
                lines.append([north_east, east, south_east])
            if (x, y + 2) not in taken:
                lines.append(path)
                path = []
    return [Line(tuple(map(layout.point, line)), _GRID, 0.013) for line in lines]


def draw_frame(layout: Layout) -> list[Shape]:
    """It also hides the round ends of the roads and rivers that leave the map."""
    width, height = layout.width, layout.height
    shapes: list[Shape] = []
    for depth, colour in ((BORDER, _FRAME), (BORDER - 0.015, CLEAR), (BORDER - 0.055, _FRAME)):
        bands = ((0, 0, width, depth), (0, height - depth, width, height))
        bands_down = ((0, 0, depth, height), (width - depth, 0, width, height))
        shapes += [Polygon(rectangle(*band), colour) for band in (*bands, *bands_down)]
    return shapes


def _sheet(layout: Layout, colour: str) -> Shape:
    return Polygon(rectangle(0, 0, layout.width, layout.height), colour)


def _blank(layout: Layout) -> list[Shape]:
    """Grey hatching under everything, which shows wherever nobody has entered the terrain."""
    shapes = [_sheet(layout, UNKNOWN)]
    width, height = layout.width - BORDER, layout.height - BORDER
    for step in range(1, int((width + height) * 4)):
        reach = step / 4 + BORDER
        right, bottom = min(reach - BORDER, width), min(reach - BORDER, height)
        shapes.append(Line(tidy([(right, reach - right), (reach - bottom, bottom)]), _HATCHING, 0.025))
    return shapes


def _other_wash(terrain: str) -> Wash:
    """For a terrain that a game adds to its system's."""
    return Wash((terrain,), _OTHER_FILLS[zlib.crc32(terrain.encode()) % len(_OTHER_FILLS)])
