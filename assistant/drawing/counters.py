"""The faces of counters: a NATO symbol and the factors, on one unit square."""

from assistant.drawing.geometry import Points, arc, placed, rectangle, ring
from assistant.game import Game, Nation
from assistant.units import Face, Factors
from protocol.drawing import Drawing, Line, Point, Polygon, Shape, Text

# Symbols are drawn in a frame that runs from (-1.5, -1) to (1.5, 1).
_FRAME = rectangle(-1.5, -1, 1.5, 1)
_RISING = ((-1.5, 1.0), (1.5, -1.0))
_CROSS = (_RISING, ((-1.5, -1.0), (1.5, 1.0)))
_TRACK = (*arc((0.55, 0), 0.52, -90, 90), *arc((-0.55, 0), 0.52, 90, 270), (0.55, -0.52))
_WINGS = (arc((-0.28, 0.8), 0.28, 180, 360), arc((0.28, 0.8), 0.28, 180, 360))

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
}
_SOLIDS: dict[str, tuple[Points, ...]] = {
    "mountain": (((-0.5, 1.0), (0.0, 0.35), (0.5, 1.0)),),
    "artillery": (ring((0, 0), 0.45, 16),),
    "helicopter": (((0.0, 0.0), (-0.95, 0.5), (-0.95, -0.5)), ((0.0, 0.0), (0.95, -0.5), (0.95, 0.5))),
}


def draw_face(game: Game, face: Face) -> Drawing:
    nation = game.nations[face.nation]
    is_gun = face.factors.strength is not None and face.factors.strength.range > 0
    symbol = draw_symbol(face.type, nation, *(((0.5, 0.5), 0.125) if is_gun else ((0.5, 0.325), 0.195)))
    ground = Polygon(rectangle(0, 0, 1, 1), nation.colour)
    return Drawing(1, 1, (ground, *symbol, *_factors(face.factors, nation)))


def draw_symbol(unit_type: str, nation: Nation, at: Point, scale: float, width: float = 0.036) -> list[Shape]:
    shapes: list[Shape] = [Polygon(placed(_FRAME, at, scale), stroke=nation.ink, width=width)]
    if unit_type not in _STROKES:
        return [*shapes, Text(at, unit_type[:3].upper(), scale * 1.2, nation.ink, bold=True)]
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


def draw_row(text: str, y: float, size: float, ink: str) -> Text:
    ems = sum(0.39 if character == "-" else 0.58 for character in text)
    return Text((0.5, y), text, round(min(size, 0.87 / ems), 3), ink, bold=True)
