"""Hex numbers, names, and the marks of objectives and supply sources.

A game may name the features of its map `maps/NAME.toml` in `art/NAME.toml`.
"""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

from assistant.board import Board, grid_of
from assistant.drawing.geometry import placed, ring, tidy
from assistant.drawing.layout import OUTLINE, Clearance, Layout
from assistant.drawing.places import draw_places
from assistant.errors import reading
from assistant.facts import values_under
from assistant.files.section import Section
from assistant.game import Game, Nation, Scenario
from assistant.hexes import Hex
from assistant.maps import Map
from protocol.drawing import Point, Polygon, Shape, Text

_INK = "#2b2620"
_NUMBER_SITES = ((0, -0.425), (-0.19, -0.36), (0, -0.32), (0.19, -0.36))
"""At the top of the hex, unless a road or a river is there."""
# Size, colour, bold, italic
_STYLES = {
    "city": (0.34, _INK, True, False),
    "town": (0.235, _INK, True, False),
    "water": (0.2, "#27658b", False, True),
    "land": (0.18, "#5d4d2c", False, True),
}


@dataclass(frozen=True)
class Name:
    text: str
    style: str
    hex: Hex
    shift: Point


@dataclass(frozen=True)
class Art:
    names: tuple[Name, ...] = ()
    scenario: Scenario | None = None
    """The one whose objectives and supply sources are marked."""


def draw_lettering(game: Game, board: Board, layout: Layout, clearance: Clearance) -> list[Shape]:
    """Also takes the ground under what it writes."""
    numbers = _plain_numbers(layout) if layout.is_vast else _numbers(board, layout, clearance)
    shapes = numbers + draw_places(game, board, layout)
    art = next((_read_art(game, own) for own in game.maps if _shows(board, own)), Art())
    shapes += [_name(name, layout, clearance) for name in art.names]
    return shapes + (_scenario_marks(game, art.scenario, layout, clearance) if art.scenario else [])


def draw_points(at: Point, points: str) -> list[Shape]:
    """The badge of an objective."""
    return [Polygon(ring(at, 0.15, 20), "#ffd84d", _INK, 0.018), Text(at, points, 0.21, _INK, bold=True)]


def draw_source(at: Point, nation: Nation) -> list[Shape]:
    """The badge of a supply source: a diamond, so that it is taken for neither a counter nor an objective."""
    return [Polygon(ring(at, 0.19, 4), nation.colour, _INK, 0.014), Text(at, "S", 0.19, nation.ink, bold=True)]


@cache
def _read_art(game: Game, own: Map) -> Art:
    file = game.folder / "art" / f"{own.id}.toml"
    if not file.exists():
        return Art()
    with reading(file):
        data = Section.load(file)
        data.allow("scenario", "names")
        names = tuple(map(_read_name, data.sections("names")))
        return Art(names, game.scenario(data.text("scenario")) if "scenario" in data else None)


def _read_name(entry: Section) -> Name:
    entry.allow("text", "style", "hex", "shift")
    across, down = entry.raw("shift", [0, 0])
    return Name(entry.text("text"), entry.name("style", _STYLES), entry.text("hex"), (across, down))


def _shows(board: Board, own: Map) -> bool:
    """A position may bring a map of its own, on which the game's names would be lies."""
    return board.grid == grid_of(own.facts) and all(
        board.terrain(label) == terrain for (label,), terrain in values_under(own.facts, "terrain")
    )


def _numbers(board: Board, layout: Layout, clearance: Clearance) -> list[Shape]:
    shapes: list[Shape] = []
    for label, (left, top) in layout.centres.items():
        sites = [(left + x, top + y) for x, y in _NUMBER_SITES]
        ((x, y),) = tidy([next((site for site in sites if _fits_number(site, clearance)), sites[0])])
        shapes.append(Text((x, y), label, 0.115, "#5f5947"))
        if board.terrain(label):
            clearance.take([(x - 0.08, y), (x + 0.08, y)], 0.065)
    return shapes


@lru_cache(maxsize=2)
def _plain_numbers(layout: Layout) -> list[Shape]:
    return [Text(placed(_NUMBER_SITES[:1], at)[0], label, 0.115, "#5f5947") for label, at in layout.centres.items()]


def _fits_number(site: Point, clearance: Clearance) -> bool:
    x, y = site
    return clearance.is_free((x - 0.06, y), 0.055) and clearance.is_free((x + 0.06, y), 0.055)


def _name(name: Name, layout: Layout, clearance: Clearance) -> Shape:
    size, colour, bold, italic = _STYLES[name.style]
    ((x, y),) = placed([name.shift], layout.centres[name.hex])
    reach = math.ceil(len(name.text) * size * 2.3)
    clearance.take([(x + step / 10, y) for step in range(-reach, reach + 1)], size * 0.55)
    return Text((x, y), name.text, size, colour, bold, italic)


def _scenario_marks(game: Game, scenario: Scenario, layout: Layout, clearance: Clearance) -> list[Shape]:
    shapes: list[Shape] = []
    for objective in scenario.special.sections("objectives"):
        centre = layout.centres[objective.text("hex")]
        shapes.append(Polygon(placed(OUTLINE, centre), stroke="#b8860b", width=0.035))
        # On a corner of the hex, where a counter does not hide it.
        at = _free_site(placed([OUTLINE[corner] for corner in (3, 0, 2, 1)], centre), clearance)
        shapes += draw_points(at, objective.text("points"))
    for side in scenario.sides:
        for label in scenario.special.section("supply_sources").texts(side.id, ()):
            at = _free_site(
                placed(((0, 0.26), (0, -0.17), (0.28, 0.05), (-0.28, 0.05)), layout.centres[label]), clearance
            )
            shapes += draw_source(at, game.nations[side.nations[0]])
    return shapes


def _free_site(sites: tuple[Point, ...], clearance: Clearance) -> Point:
    site = next((site for site in sites if clearance.is_free(site, 0.17)), sites[0])
    clearance.take([site], 0.16)
    return site
