"""Icons and dice, as drawings on a grid of 24."""

import math

from mobile.board.shapes import rounded
from protocol.drawing import Drawing, Line, Point, Polygon, Shape, Text

Stroke = tuple[Point, ...]


def _path(*numbers: float) -> Stroke:
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360, step: int = 15) -> Stroke:
    angles = map(math.radians, range(start, end + 1, step))
    return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)


ICONS: dict[str, tuple[Stroke, ...]] = {
    "": (),
    "back": (_path(15, 5, 8, 12, 15, 19),),
    "camera": (_path(3, 8, 7.5, 8, 9, 5, 15, 5, 16.5, 8, 21, 8, 21, 19, 3, 19, 3, 8), _arc(12, 13, 3.2)),
    "cross": (_path(6, 6, 18, 18), _path(18, 6, 6, 18)),
    "cup": (
        (*_path(7, 4, 17, 4), *_arc(12, 10, 5, 0, 180), (7, 4)),
        _path(7, 6, 3.5, 6, 4, 9.5, 7, 11.5),
        _path(17, 6, 20.5, 6, 20, 9.5, 17, 11.5),
        _path(12, 15, 12, 20),
        _path(8, 20, 16, 20),
    ),
    "die": (_path(4, 4, 20, 4, 20, 20, 4, 20, 4, 4), _path(8.5, 15.5), _path(12, 12), _path(15.5, 8.5)),
    "dot": (_arc(12, 12, 1.5), _path(12, 12)),
    "down": (_path(6, 9, 12, 15, 18, 9),),
    "erase": (
        _path(9, 5, 21, 5, 21, 19, 9, 19, 3, 12, 9, 5),
        _path(11.5, 9.5, 16.5, 14.5),
        _path(16.5, 9.5, 11.5, 14.5),
    ),
    "eye": ((*_arc(12, 17, 11, 210, 330), *_arc(12, 6, 11, 30, 150)), _arc(12, 11.5, 2.3)),
    "fit": tuple(
        _path(x, y + 5 * dy, x, y, x + 5 * dx, y) for x, dx in ((4, 1), (20, -1)) for y, dy in ((4, 1), (20, -1))
    ),
    "first": (_path(6, 5, 6, 19), _path(18, 5, 11, 12, 18, 19)),
    "flag": (_path(5, 21, 5, 4, 19, 4, 16, 8.5, 19, 13, 5, 13),),
    "folder": (_path(3, 5, 9, 5, 11, 8, 21, 8, 21, 19, 3, 19, 3, 5),),
    "hex": (_arc(12, 12, 9.5, step=60),),
    "last": (_path(18, 5, 18, 19), _path(6, 5, 13, 12, 6, 19)),
    "layers": (_path(12, 4, 21, 9.5, 12, 15, 3, 9.5, 12, 4), _path(3, 14.5, 12, 20, 21, 14.5)),
    "lens": (_arc(10.5, 10.5, 6.5), _path(15.5, 15.5, 20.5, 20.5)),
    "list": tuple(stroke for y in (6, 12, 18) for stroke in (_path(4, y), _path(9, y, 20, y))),
    "menu": tuple(_path(4, y, 20, y) for y in (6, 12, 18)),
    "minus": (_path(5, 12, 19, 12),),
    "next": (_path(9, 5, 16, 12, 9, 19),),
    "pencil": (_path(4, 20, 5, 15, 16, 4, 20, 8, 9, 19, 4, 20), _path(13.5, 6.5, 17.5, 10.5)),
    "picture": (_path(3, 5, 21, 5, 21, 19, 3, 19, 3, 5), _path(3, 17, 9, 11, 13, 15, 16, 12.5, 21, 17)),
    "plus": (_path(5, 12, 19, 12), _path(12, 5, 12, 19)),
    "redo": (_path(15.5, 4.5, 20, 9, 15.5, 13.5), ((14, 20), *_arc(9.5, 14.5, 5.5, 90, 270), (20, 9))),
    "route": (
        _arc(5.5, 18.5, 2.3),
        _arc(18.5, 5.5, 2.3),
        _path(8, 18.5, 16, 18.5, 18, 15, 16, 12, 8, 12, 6, 9, 8, 5.5, 16, 5.5),
    ),
    "save": (_path(12, 4, 12, 15), _path(7, 10.5, 12, 15.5, 17, 10.5), _path(4, 16, 4, 20, 20, 20, 20, 16)),
    "seat": (_arc(12, 8, 4), _arc(12, 22, 7.5, 195, 345)),
    "sliders": (
        _path(4, 7, 6, 7),
        _arc(9, 7, 2.6),
        _path(12, 7, 20, 7),
        _path(4, 17, 12, 17),
        _arc(15, 17, 2.6),
        _path(18, 17, 20, 17),
    ),
    "tick": (_path(5, 12.5, 10, 17.5, 19, 7),),
    "time": (_arc(12, 12, 9), _path(12, 7, 12, 12, 15.5, 14)),
    "turn": ((*_arc(12, 12, 8, 30, 315), (20, 9)), _path(20, 4, 20, 9, 15, 9)),
    "undo": (_path(8.5, 4.5, 4, 9, 8.5, 13.5), ((4, 9), *_arc(14.5, 14.5, 5.5, -90, 90), (10, 20))),
    "up": (_path(6, 15, 12, 9, 18, 15),),
    "warning": (_path(12, 3.5, 21.5, 20, 2.5, 20, 12, 3.5), _path(12, 10, 12, 13.5), _path(12, 16.8)),
}

PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""The cells of a grid of three by three that each face fills."""


def icon(name: str, colour: str) -> Drawing:
    return Drawing(24, 24, tuple(Line(stroke, colour, 2) for stroke in ICONS[name]))


def die(number: int, colour: str, ink: str) -> Drawing:
    shapes: list[Shape] = [Polygon(rounded((12, 12), 22, 22, 4.5), colour)]
    for cell in PIPS.get(number, ""):
        row, column = divmod(int(cell), 3)
        shapes.append(Polygon(_arc(6.5 + 5.5 * column, 6.5 + 5.5 * row, 2.1, end=345), ink))
    if number not in PIPS:
        shapes.append(Text((12, 12), str(number), 14, ink, bold=True))
    return Drawing(24, 24, tuple(shapes))
