"""Overlays as shapes. Each has a pattern of its own, so that none is told by colour alone. It needs no Kivy."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from mobile import theme
from mobile.board.shapes import Stamp, rounded
from protocol.drawing import BoardDrawing, Drawing, Line, Point, Polygon, Shape

Strokes = tuple[tuple[Point, ...], ...]

RIM = 0.945
"""A border lies just inside its hexes, so that those of two areas that touch can both be seen."""


def _hatching(degrees: int) -> Strokes:
    dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    chords = ((off, math.sqrt(0.46**2 - off**2)) for off in (-0.29, 0, 0.29))
    return tuple(tuple((end * dx - off * dy, end * dy + off * dx) for end in (-half, half)) for off, half in chords)


def _scattered(degrees: int, *strokes: tuple[Point, ...]) -> Strokes:
    """Three times round the centre. Each pattern starts at its own angle, or two in one hex would blot each other."""
    angles = [math.radians(degrees + 120 * third) for third in range(3)]
    spots = [(0.27 * math.cos(angle), 0.27 * math.sin(angle)) for angle in angles]
    return tuple(tuple((x + dx, y + dy) for dx, dy in stroke) for x, y in spots for stroke in strokes)


PATTERNS: tuple[tuple[Strokes, float], ...] = (
    (_scattered(-90, ((0, 0),)), 0.1),
    (_hatching(-45), 0.03),
    (_hatching(45), 0.03),
    (_scattered(-50, ((-0.08, 0), (0.08, 0)), ((0, -0.08), (0, 0.08))), 0.03),
    (_scattered(-10, ((-0.08, 0.05), (0, -0.06), (0.08, 0.05))), 0.03),
    (_hatching(0), 0.03),
    (_hatching(90), 0.03),
    (_hatching(-45) + _hatching(45), 0.02),
)
"""The strokes in one hex, and their width."""


def area(board: BoardDrawing, centres: Sequence[Point], pattern: int, colour: str) -> Iterator[Stamp]:
    """A wash and a pattern in each hex, and one border round them all."""
    yield Stamp(Polygon(board.outline, colour + "14"), centres)
    yield from (Stamp(line, centres) for line in _lines(pattern, colour + "90"))
    for start, end in pairwise([*board.outline, *board.outline[:1]]):
        side = Line(((RIM * start[0], RIM * start[1]), (RIM * end[0], RIM * end[1])), colour, 0.055)
        yield Stamp(side, _with_no_neighbour(centres, (start[0] + end[0], start[1] + end[1])))


@cache
def swatch(pattern: int, colour: str) -> Drawing:
    """For the menu and the legend."""
    paper = Polygon(rounded((0.5, 0.5), 1, 1, 0.16), theme.MAP_PAPER)
    lines: list[Shape] = [
        Line(tuple((x + 0.5, y + 0.5) for x, y in line.points), colour, 2 * line.width)
        for line in _lines(pattern, colour)
    ]
    return Drawing(1, 1, (paper, *lines))


def _lines(pattern: int, colour: str) -> list[Line]:
    strokes, width = PATTERNS[pattern % len(PATTERNS)]
    return [Line(stroke, colour, width) for stroke in strokes]


def _with_no_neighbour(centres: Sequence[Point], step: Point) -> list[Point]:
    """Centres lie in straight lines along `step`, which is one unit long, at every half unit of it."""
    (dx, dy), (left, top) = step, centres[0]
    cells = [
        (round(2 * ((x - left) * dx + (y - top) * dy)), round(((y - top) * dx - (x - left) * dy) / math.sqrt(0.75)))
        for x, y in centres
    ]
    taken = set(cells)
    return [centre for centre, (along, line) in zip(centres, cells, strict=True) if (along + 2, line) not in taken]
