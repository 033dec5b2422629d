"""The faces of counters: a NATO symbol, the formation and the factors, on one unit square."""

import math
from dataclasses import replace

from assistant.drawing.geometry import Points, arc, placed, rectangle, ring
from assistant.game import Game, Nation
from assistant.units import INTRINSIC, Face, Factors
from protocol.drawing import Drawing, Line, Point, Polygon, Shape, Text

# Symbols are drawn in a frame that runs from (-1.5, -1) to (1.5, 1).
_FRAME = rectangle(-1.5, -1, 1.5, 1)
_RISING = ((-1.5, 1.0), (1.5, -1.0))
_CROSS = (_RISING, ((-1.5, -1.0), (1.5, 1.0)))
_TRACK = (*arc((0.55, 0), 0.52, -90, 90), *arc((-0.55, 0), 0.52, 90, 270), (0.55, -0.52))
_WINGS = (arc((-0.28, 0.8), 0.28, 180, 360), arc((0.28, 0.8), 0.28, 180, 360))
_BATTLEMENTS = (
    (-1.0, 0.45),
    (-1.0, -0.45),
    (-0.35, -0.45),
    (-0.35, 0),
    (0.35, 0),
    (0.35, -0.45),
    (1, -0.45),
    (1, 0.45),
)

_UPRIGHT = ((0.0, -1.0), (0.0, 1.0))
_SHELL = ring((0, 0), 0.45, 16)
_DOME = tuple((x, 1 + (y - 1) * 0.6) for x, y in arc((0, 1), 1.5, 180, 360, 12))
_BRIDGE = (((-0.8, 0.4), (-0.8, -0.3), (0.8, -0.3), (0.8, 0.4)), ((0.0, -0.3), (0.0, 0.4)))
_CHEVRONS = tuple(((-0.5, y + 0.4), (0.0, y), (0.5, y + 0.4)) for y in (-0.85, -0.42))
_NOSE = ((-0.4, 0.8), *arc((0, -0.35), 0.4, 180, 360), (0.4, 0.8))
_ANCHOR = (((0.0, -0.72), (0.0, 0.7)), ((-0.38, -0.38), (0.38, -0.38)), arc((0, -0.05), 0.75, 15, 165))
_SPRAY = tuple((step * 0.3 - 0.9, 0.55 + 0.12 * (-1) ** step) for step in range(7))

_BAND = 0.16
_PRINT = "#2b2620"
_PAPER = "#fffdf4"

_STROKES: dict[str, tuple[Points, ...]] = {
    "infantry": _CROSS,
    "mechanized": (*_CROSS, _TRACK),
    "armor": (_TRACK,),
    "cavalry": (_RISING,),
    "parachute": (*_CROSS, *_WINGS),
    "mountain": _CROSS,
    "artillery": (),
    "helicopter": (),
    "garrison": (((-0.9, 0.3), (-0.4, 0.3), (-0.4, -0.35), (0.4, -0.35), (0.4, 0.3), (0.9, 0.3)),),
    "commando": (((-0.45, -0.55), (-0.45, 0.55)),),
    INTRINSIC: (_BATTLEMENTS,),
    "light-infantry": (*_CROSS, ((-0.15, 0.42), (-0.15, 0.8), (0.22, 0.8))),
    "motorized": (*_CROSS, _UPRIGHT),
    "recon": (_RISING, _UPRIGHT),
    "engineer": _BRIDGE,
    "anti-tank": (((-1.5, 1.0), (0.0, -1.0), (1.5, 1.0)),),
    "air-defense": (_DOME,),
    "guerrilla": _CROSS,
    "communications": (((-1.5, -1.0), (0.0, 0.45), (0.0, -0.45), (1.5, 1.0)),),
    "base": (((-1.5, 0.45), (1.5, 0.45)),),
    "self-propelled": (tuple((x * 1.15, y * 1.25) for x, y in _TRACK),),
    "rocket": _CHEVRONS,
    "missile": (_NOSE, ((0.0, -0.3), (0.0, 0.8))),
    "airborne": (*_CROSS, *_WINGS),
    "airmobile": (
        ((-0.75, -0.6), (0.0, 0.6), (0.75, -0.6)),
        ((-1.2, -0.6), (-0.75, -0.6)),
        ((0.75, -0.6), (1.2, -0.6)),
    ),
    "marine": _ANCHOR,
    "space-marine": (*_CROSS, arc((0, 0), 0.62, 0, 360, 14)),
    "hovercraft": (((-1.0, 0.15), *arc((0, 0.45), 0.95, 200, 340), (1.0, 0.15), (-1.0, 0.15)), _SPRAY),
    "cruise-missile": (_NOSE, ((-0.95, 0.55), (-0.4, 0.0)), ((0.95, 0.55), (0.4, 0.0))),
}
_INITIALS = {"special-forces": "SF", "police": "MP", "corps-hq": "XXX", "army-hq": "XXXX"}
"""A type with no strokes shows these, or else its first letters."""
_SOLIDS: dict[str, tuple[Points, ...]] = {
    "mountain": (((-0.5, 1.0), (0.0, 0.35), (0.5, 1.0)),),
    "artillery": (_SHELL,),
    "self-propelled": (placed(_SHELL, (0, 0), 0.75),),
    "rocket": (placed(_SHELL, (0, 0.45), 0.7),),
    "guerrilla": (((-1.5, -1.0), (0.0, 0.0), (-1.5, 1.0)), ((1.5, -1.0), (1.5, 1.0), (0.0, 0.0))),
    "helicopter": (((0.0, 0.0), (-0.95, 0.5), (-0.95, -0.5)), ((0.0, 0.0), (0.95, -0.5), (0.95, 0.5))),
    "commando": (
        rectangle(-1.1, -0.15, -0.45, 0.15),
        ((-0.45, -0.27), (0.5, -0.24), (1.2, 0), (0.5, 0.24), (-0.45, 0.27)),
    ),
}


def _aircraft(span: float, sweep: float, chord: float) -> tuple[Points, ...]:
    """From above, flying to the right."""
    body = ((1.5, 0.0), (0.9, 0.16), (-1.35, 0.13), (-1.35, -0.13), (0.9, -0.16))
    wing = ((0.6, 0.0), (0.6 - sweep, span), (0.35 - sweep, span), (0.6 - chord, 0.0))
    tail = ((-0.85, 0.0), (-1.3, 0.48), (-1.5, 0.48), (-1.3, 0.0))
    return body, *(tuple((x, y * side) for x, y in part) for part in (wing, tail) for side in (1, -1))


_BOMBS = tuple(placed(ring((0, 0), 0.17, 8), (0.75, y)) for y in (-0.62, 0.62))
_SILHOUETTES: dict[str, tuple[Points, ...]] = {
    "fighter": (_aircraft(0, 0, 0)[0], ((1.0, 0.0), (-1.15, 0.85), (-1.15, -0.85))),
    "fighter-bomber": (*_aircraft(0.9, 0.95, 1.0), *_BOMBS),
    "bomber": (
        *_aircraft(1.15, 0.3, 0.7),
        *(rectangle(0.3, y - 0.09, 0.85, y + 0.09) for y in (-0.75, -0.42, 0.42, 0.75)),
    ),
    "naval": (
        ((-1.9, 0.05), (1.9, 0.05), (1.45, 0.65), (-1.6, 0.65)),
        rectangle(0, -0.4, 0.7, 0.05),
        rectangle(0.3, -0.9, 0.42, -0.4),
    ),
}
"""These have no frame."""


def draw_face(game: Game, face: Face, band: str = "") -> Drawing:
    """`band` is a colour for the bottom edge, which tells two sides apart when both use one nation's counters."""
    nation = game.nations[face.nation]
    if face.type == INTRINSIC:
        return Drawing(1, 1, tuple(_fortification(face.factors, band or nation.colour)))
    printing = [*_heading(face, nation), *_factors(face.factors, nation)]
    ground = Polygon(rectangle(0, 0, 1, 1), nation.colour)
    return Drawing(1, 1, (ground, *(_banded(printing, band) if band else printing)))


def draw_symbol(unit_type: str, nation: Nation, at: Point, scale: float, width: float = 0.036) -> list[Shape]:
    if unit_type in _SILHOUETTES:
        return [Polygon(placed(part, at, scale), nation.ink) for part in _SILHOUETTES[unit_type]]
    shapes: list[Shape] = [Polygon(placed(_FRAME, at, scale), stroke=nation.ink, width=width)]
    if unit_type not in _STROKES:
        letters = _INITIALS.get(unit_type, unit_type[:3].upper())
        return [*shapes, Text(at, letters, scale * (1.2 if len(letters) <= 3 else 0.95), nation.ink, bold=True)]
    shapes += [Line(placed(stroke, at, scale), nation.ink, width) for stroke in _STROKES[unit_type]]
    return shapes + [Polygon(placed(solid, at, scale), nation.ink) for solid in _SOLIDS.get(unit_type, ())]


def _factors(factors: Factors, nation: Nation) -> list[Shape]:
    if factors.strength is None:
        # A reversed band tells at arm's length which counters are still to be turned over.
        band = Polygon(rectangle(0.1, 0.6, 0.9, 0.92), nation.ink)
        return [band, draw_row(str(factors), 0.76, 0.3, nation.colour)]
    fire, _, rest = str(factors).rpartition("/")
    if fire:
        return [draw_row(fire, 0.19, 0.29, nation.ink), draw_row(rest, 0.81, 0.29, nation.ink)]
    return [draw_row(rest, 0.76, 0.33, nation.ink)]


def _heading(face: Face, nation: Nation) -> list[Shape]:
    """The symbol and the formation, which is beside it unless it can be larger above it."""
    is_gun = face.factors.strength is not None and face.factors.strength.range > 0
    y, word = 0.5 if is_gun else 0.325, face.formation
    if not word:
        return draw_symbol(face.type, nation, (0.5, y), 0.125 if is_gun else 0.195)
    if is_gun:
        return [*draw_symbol(face.type, nation, (0.26, y), 0.115), _word(word, (0.72, y), 0.28, 0.48, nation.ink)]
    if len(word) <= 2:
        return [*draw_symbol(face.type, nation, (0.315, y), 0.165), _word(word, (0.785, y), 0.34, 0.36, nation.ink)]
    return [*draw_symbol(face.type, nation, (0.5, 0.415), 0.135), _word(word, (0.5, 0.135), 0.23, 0.87, nation.ink)]


def _word(text: str, at: Point, size: float, room: float, ink: str) -> Text:
    ems = sum(0.88 if letter in "MWmw" else 0.66 if letter.isupper() else 0.54 for letter in text)
    return Text(at, text, round(min(size, room / ems), 3), ink, bold=True)


def _banded(printing: list[Shape], colour: str) -> list[Shape]:
    """The pale rule keeps the band clear on a ground of much its own colour."""
    rule, band = rectangle(0, 1 - _BAND - 0.025, 1, 1), rectangle(0, 1 - _BAND, 1, 1)
    return [Polygon(rule, _PAPER), Polygon(band, colour), *map(_above_band, printing)]


def _above_band(shape: Shape) -> Shape:
    corner, scale = (_BAND / 2, 0.0), 1 - _BAND
    if isinstance(shape, Text):
        return replace(shape, at=placed([shape.at], corner, scale)[0], size=round(shape.size * scale, 3))
    return replace(shape, points=placed(shape.points, corner, scale), width=round(shape.width * scale, 3))


def _fortification(factors: Factors, colour: str) -> list[Shape]:
    """A star fort round its defense, as if printed on the map. The terrain shows through it."""
    tips, angles = ring((0, 0), 0.46, 8), placed(ring((0, 0), 0.35, 8), (0, 0), turn=math.pi / 8)
    corners = [corner for pair in zip(tips, angles, strict=True) for corner in pair]
    wall = placed([*corners, corners[0]], (0.5, 0.5))
    value = str(factors.strength.defense) if factors.strength else "U"
    yard = Polygon(placed(angles, (0.5, 0.5)), _PAPER + "c8")
    return [yard, Line(wall, _PRINT, 0.075), Line(wall, colour, 0.04), _word(value, (0.5, 0.5), 0.44, 0.46, _PRINT)]


def draw_row(text: str, y: float, size: float, ink: str) -> Text:
    ems = sum(0.39 if character in "-()" else 0.58 for character in text)
    return Text((0.5, y), text, round(min(size, 0.87 / ems), 3), ink, bold=True)
