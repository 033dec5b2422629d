"""The small signs for what a hex has besides its terrain: airbases, ports, refineries and works."""

from assistant.drawing.geometry import Points, arc, placed, rectangle, ring
from protocol.drawing import Line, Point, Polygon, Shape

_INK, _PAPER = "#22282e", "#fffdf4"
_RADIUS = 0.135
_AIRCRAFT = (((0, -0.7), (0, 0.65)), ((-0.7, 0.15), (0, -0.25), (0.7, 0.15)), ((-0.25, 0.65), (0.25, 0.65)))
_ANCHOR = (((0, -0.7), (0, 0.65)), ((-0.3, -0.35), (0.3, -0.35)), arc((0, 0.05), 0.6, 10, 170, 4))
_DERRICK = (((-0.45, 0.6), (0, -0.7), (0.45, 0.6)), ((-0.25, 0.1), (0.25, 0.1)))
_HANGAR = (((-0.6, 0.4), *arc((0, 0.15), 0.6, 180, 360, 4), (0.6, 0.4), (-0.6, 0.4)),)
_FACTORY = (
    (
        (-0.55, 0.5),
        (-0.55, -0.6),
        (-0.3, -0.6),
        (-0.3, 0),
        (0.12, -0.25),
        (0.12, 0),
        (0.55, -0.25),
        (0.55, 0.5),
        (-0.55, 0.5),
    ),
)

# Its strokes, its colour, and its own site at the rim of the hex, where a counter hides it least.
_SIGNS: dict[str, tuple[tuple[Points, ...], str, Point]] = {
    "aircraft": (_AIRCRAFT, "#a3261c", (0.34, -0.08)),
    "anchor": (_ANCHOR, "#174a8b", (-0.34, -0.08)),
    "derrick": (_DERRICK, _INK, (0.0, 0.34)),
    "hangar": (_HANGAR, "#5b3a8c", (0.27, 0.21)),
    "factory": (_FACTORY, "#6b4a1f", (-0.27, 0.21)),
}


def draw_sign(sign: str, centre: Point) -> list[Shape]:
    """A large one is square and reversed, and the others are round."""
    strokes, colour, site = _SIGNS[sign.removeprefix("large-")]
    (at,) = placed([site], centre)
    if sign.startswith("large-"):
        plate, ink = Polygon(placed(rectangle(-1, -1, 1, 1), at, _RADIUS), colour), _PAPER
    else:
        plate, ink = Polygon(ring(at, _RADIUS, 10), _PAPER, colour, 0.015), colour
    return [plate, *(Line(placed(stroke, at, _RADIUS), ink, 0.028) for stroke in strokes)]
