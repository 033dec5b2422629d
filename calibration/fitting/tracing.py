"""A proposed sheet as shapes to lay over its photo, in units of one hex. It needs no OpenCV."""

from collections.abc import Iterable, Mapping

from assistant.hexes import Cube
from calibration.fitting.cells import Cells, around
from calibration.fitting.proposal import Proposal
from protocol.drawing import Line, Point, Shape, Text

INK, FAINT, TAPPED, SUSPECT, WANTED = "#e0107a", "#808080b0", "#0a7d32", "#d01010", "#1060ff"
THIN, BOLD = 0.02, 0.06
LETTERS = 0.15  # in hexes: four digits in the middle stay clear of a number that is printed along any side
CLOSE_UP = 1.3  # hexes each way


def tracing(proposal: Proposal, mending: bool = False) -> dict[str, tuple[Shape, ...]]:
    """In layers, so that a tap sends a device only those that it changes."""
    cells, verdict, taps = proposal.cells, proposal.verdict, dict(proposal.taps)
    numbering = verdict.numbering
    numbers = {cube: numbering.label(cube) or "" for cube in proposal.hexes} if numbering else {}
    typed = {cube: label + "?" * (cube in verdict.suspects) for cube, label in taps.items() if not numbering}
    return {
        "1-beyond": _outlines(cells, around(proposal.hexes, 1) - proposal.hexes if mending else (), FAINT, THIN),
        "2-hexes": _outlines(cells, proposal.hexes, INK, THIN),
        "3-numbers": _texts(cells, numbers, INK),
        "4-taps": (
            *_outlines(cells, taps.keys() - verdict.suspects, TAPPED, BOLD),
            *_outlines(cells, verdict.suspects, SUSPECT, BOLD),
            *_texts(cells, typed, INK),
            *_outlines(cells, [verdict.wanted] if verdict.wanted else [], WANTED, BOLD),
        ),
    }


def focus(proposal: Proposal) -> tuple[Point, ...]:
    """Corners round the ringed hex, close enough for its number to be read."""
    if not (wanted := proposal.verdict.wanted):
        return ()
    x, y = _point(proposal.cells, proposal.cells.centres[wanted])
    return (x - CLOSE_UP, y - CLOSE_UP), (x + CLOSE_UP, y + CLOSE_UP)


def pixel_of(cells: Cells, point: Point) -> Point:
    return point[0] * cells.pitch - 0.5, point[1] * cells.pitch - 0.5


def _point(cells: Cells, pixel: Point) -> Point:
    return round((pixel[0] + 0.5) / cells.pitch, 3), round((pixel[1] + 0.5) / cells.pitch, 3)


def _outlines(cells: Cells, cubes: Iterable[Cube], colour: str, width: float) -> tuple[Shape, ...]:
    rims = (cells.outlines[cube] for cube in sorted(cubes) if cube in cells.outlines)
    return tuple(Line(tuple(_point(cells, corner) for corner in (*rim, rim[0])), colour, width) for rim in rims)


def _texts(cells: Cells, texts: Mapping[Cube, str], colour: str) -> tuple[Shape, ...]:
    shown = sorted(texts.keys() & cells.outlines.keys())
    return tuple(Text(_point(cells, cells.centres[cube]), texts[cube], LETTERS, colour, bold=True) for cube in shown)
