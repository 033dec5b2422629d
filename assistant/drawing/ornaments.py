"""The small pictures that tell one terrain from another without colour: trees, hills, houses, waves."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

from assistant.drawing.geometry import Points, arc, placed, rectangle, ring, smoothed
from assistant.drawing.layout import RADIUS, Clearance
from protocol.drawing import Line, Point, Polygon, Shape


@dataclass(frozen=True)
class Plot:
    """One hex to decorate."""

    centre: Point
    chance: Random
    clearance: Clearance
    lavish: bool
    """A large map gets only a few ornaments to a hex, so that a tablet can still paint it."""
    is_lone: bool = False
    """A vast one gets a single ornament."""

    def sites(self, pattern: Points, radius: float, scatter: float = 0.0, turn: float = 0.0) -> list[Point]:
        """The free places of a pattern, from the back of the picture to the front."""
        shift = self.chance.uniform
        regular = placed(pattern if self.lavish else _ONE if self.is_lone else _THREE, self.centre, turn=turn)
        sites = [(x + shift(-scatter, scatter), y + shift(-scatter, scatter)) for x, y in regular]
        return sorted((site for site in sites if self.clearance.is_free(site, radius)), key=lambda site: site[1])

    @property
    def scale(self) -> float:
        """Where ornaments are few, the small ones are drawn larger."""
        return 1.0 if self.lavish else 1.6


_ONE = ((0.0, 0.05),)
_THREE = ((-0.2, -0.06), (0.03, 0.26), (0.22, -0.1))
_FIVE = (*_THREE, (-0.24, 0.24), (0.3, 0.17))
_THICKET = ((0.0, 0.0), *ring((0, 0), 0.21, 6), *ring((0, 0), 0.4, 12))
_ROWS = tuple((x * 0.17, y * 0.17) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) < 4)
_STREETS = tuple((x * 0.135, y * 0.135) for x in range(-3, 4) for y in range(-3, 4) if x * x + y * y <= 10)
_CROWN = ring((0, 0), 1, 10)
_HILL = smoothed([(-1, 0.3), (-0.55, 0.05), (-0.1, -0.6), (0.5, 0.0), (1, 0.3)], 2)
_TUFT = ((-1.0, -0.4), (-0.3, 0.6), (0.0, -0.9), (0.3, 0.6), (1.0, -0.4))
_MOUND = arc((0, 0.5), 1, 200, 340, 6)
_WAVE = smoothed([(-1, 0), (-0.6, -0.35), (-0.2, 0.3), (0.2, -0.3), (0.6, 0.35), (1, 0)], 2)


def _fields(plot: Plot) -> Iterator[Shape]:
    """Faint, so that clear ground still reads as empty."""
    chance = plot.chance
    if not plot.lavish or chance.random() < 0.42:
        return
    turn = chance.uniform(0, math.pi)
    for site in plot.sites(((-0.17, 0.03), (0.17, -0.03)), 0.2, 0.015, turn):
        half = chance.uniform(0.17, 0.29)
        fill, furrow = chance.choice((("#efe4b9", "#e3d5a2"), ("#e9e8bf", "#dadca8"), ("#f2e6c3", "#e6d7ac")))
        yield Polygon(placed(rectangle(-0.145, -half, 0.145, half), site, turn=turn), fill)
        for x in (-0.08, 0.0, 0.08):
            yield Line(placed(((x, 0.03 - half), (x, half - 0.03)), site, turn=turn), furrow, 0.012)


def _woods(plot: Plot) -> Iterator[Shape]:
    for x, y in plot.sites(_THICKET, 0.075, 0.035, plot.chance.uniform(0, 1)):
        size = plot.chance.uniform(0.08, 0.115) * plot.scale
        green = plot.chance.choice(("#6c9c58", "#78a761", "#629150"))
        yield Polygon(placed(_CROWN, (x, y), size), green, "#4a7541", 0.011)
        if plot.lavish:
            yield Polygon(placed(_CROWN[::2], (x - size * 0.25, y - size * 0.28), size * 0.42), "#93bb78")


def _firs(plot: Plot) -> Iterator[Shape]:
    for site in plot.sites(_THICKET, 0.07, 0.035, plot.chance.uniform(0, 1)):
        yield Polygon(
            placed(((0, -1.2), (0.75, 0.9), (-0.75, 0.9)), site, 0.1 * plot.scale), "#3f6f45", "#2c5233", 0.011
        )


def _grove(plot: Plot) -> Iterator[Shape]:
    for site in plot.sites(_ROWS, 0.05, turn=plot.chance.uniform(0, math.pi)):
        yield Polygon(placed(_CROWN, site, 0.045 * plot.scale), "#8db36a", "#5f8a4c", 0.01)


def _scrub(plot: Plot) -> Iterator[Shape]:
    for site in plot.sites(_FIVE, 0.07, 0.04):
        yield Line(placed(_MOUND, site, 0.07), "#7f8f4e", 0.02)


def _hills(plot: Plot) -> Iterator[Shape]:
    for site in plot.sites(_FIVE, 0.09, 0.03):
        size = plot.chance.uniform(0.12, 0.16)
        if plot.lavish:
            yield Polygon(placed(((-0.05, -0.36), (0.4, -0.06), (0.8, 0.26), (0.15, 0.3)), site, size), "#cfb27c")
        yield Line(placed(_HILL, site, size), "#977643", 0.018)


def _peaks(size: float, lit: str, shaded: str) -> Callable[[Plot], Iterator[Shape]]:
    def draw(plot: Plot) -> Iterator[Shape]:
        for site in plot.sites(_FIVE, 0.1, 0.025):
            scale = size * plot.chance.uniform(0.85, 1.15)
            yield Polygon(placed(((-1, 0.55), (0, -0.8), (1, 0.55)), site, scale), lit)
            yield Polygon(placed(((0, -0.8), (1, 0.55), (0.2, 0.55)), site, scale), shaded)
            if plot.lavish:
                yield Line(placed(((-1, 0.55), (0, -0.8), (1, 0.55)), site, scale), "#694a28", 0.015)

    return draw


def _houses(roofs: tuple[str, ...], size: float, plan: Points = _STREETS) -> Callable[[Plot], Iterator[Shape]]:
    def draw(plot: Plot) -> Iterator[Shape]:
        chance = plot.chance
        turn = chance.uniform(0, math.pi)
        # Towns are few, and players look for them, so they keep all their houses on any map.
        for site in replace(plot, lavish=True).sites(plan, size * 0.85, 0.008, turn):
            long, wide = size * chance.uniform(0.85, 1.1), size * chance.uniform(0.6, 0.85)
            block = rectangle(-long, -wide, long, wide)
            facing = turn + chance.choice((0, math.pi / 2))
            yield Polygon(placed(block, site, turn=facing), chance.choice(roofs))

    return draw


def _tufts(colour: str, in_water: bool = False) -> Callable[[Plot], Iterator[Shape]]:
    def draw(plot: Plot) -> Iterator[Shape]:
        for site in plot.sites(_FIVE, 0.08, 0.04):
            yield Line(placed(_TUFT, site, 0.07), colour, 0.014)
            if in_water:
                yield Line(placed(((-1.5, 0.9), (1.5, 0.9)), site, 0.07), "#5f9bb8", 0.016)

    return draw


def _summit(plot: Plot) -> Iterator[Shape]:
    yield Polygon(placed(((-1, 0.9), (0, -0.8), (1, 0.9)), plot.centre, 0.1), "#7d5f34")


def _runways(plot: Plot) -> Iterator[Shape]:
    for half, turn in ((0.36, -0.4), (0.27, 0.9)):
        yield Polygon(placed(rectangle(-half, -0.04, half, 0.04), plot.centre, turn=turn), "#77767a")


def _span(plot: Plot) -> Iterator[Shape]:
    yield Polygon(placed(rectangle(-0.46, -0.1, 0.46, 0.1), plot.centre), "#ece5d6", "#33302b", 0.03)


def _plaza(plot: Plot) -> Iterator[Shape]:
    yield Polygon(placed(rectangle(-1, -0.8, 1, 0.8), plot.centre, 0.25), "#f7f2e4", "#575152", 0.022)
    yield Polygon(placed(_CROWN, plot.centre, 0.05), "#575152")


def _arena(plot: Plot) -> Iterator[Shape]:
    yield Polygon(
        placed([(x, y * 0.62) for x, y in ring((0, 0), 1, 18)], plot.centre, 0.29), "#8db36a", "#77767a", 0.06
    )


def _target(plot: Plot) -> Iterator[Shape]:
    yield Polygon(ring(plot.centre, 0.19, 18), stroke="#b8503c", width=0.04)
    yield Polygon(ring(plot.centre, 0.08, 12), "#b8503c")


def _debris(plot: Plot) -> Iterator[Shape]:
    for site in plot.sites(_THICKET, 0.05, 0.05):
        shard = placed(((-1, 0.6), (0.2, -0.9), (1, 0.4)), site, 0.055 * plot.scale, plot.chance.uniform(0, math.tau))
        yield Polygon(shard, plot.chance.choice(("#575152", "#7a6a5f")))


def _waves(plot: Plot) -> Iterator[Shape]:
    for site in plot.sites(_THREE, 0.1, 0.03):
        yield Line(placed(_WAVE, site, 0.1), "#d9edf5", 0.014)


def _hatching(plot: Plot) -> Iterator[Shape]:
    """Parallel to two hexsides and a quarter of a hex apart, so that the lines run on from hex to hex."""
    for offset in (-0.375, -0.125, 0.125, 0.375):
        half = RADIUS * (1 - abs(offset))
        yield Line(placed(((-half, offset), (half, offset)), plot.centre, turn=-math.pi / 3), "#d9a796", 0.022)


ORNAMENTS: dict[str, Callable[[Plot], Iterator[Shape]]] = {
    "clear": _fields,
    "mixed": _scrub,
    "grove": _grove,
    "woods": _woods,
    "forest": _woods,
    "heavy-forest": _firs,
    "swamp": _tufts("#4f7d5c", in_water=True),
    "sea": _waves,
    "broken": _hills,
    "rough": _peaks(0.15, "#e2c898", "#94703f"),
    "mountain": _peaks(0.2, "#f4efe6", "#6f5a48"),
    "town": _houses(("#5e5650", "#7a6a5f", "#a5694c", "#5e5650"), 0.052),
    "city": _houses(("#3f3c3d", "#575152"), 0.058),
    "lake": _waves,
    "danube": _waves,
    "bridge": _span,
    "dmz": _hatching,
    "savanna": _tufts("#a3974a"),
    "marsh": _tufts("#4f7d5c", in_water=True),
    "hilltop": _summit,
    "village": _houses(("#a5694c", "#7a6a5f"), 0.05, ring((0, 0), 0.2, 6)),
    "airfield": _runways,
    "suburban": _houses(("#a5694c", "#9a8b7d"), 0.055, ((0.0, 0.0), *ring((0, 0), 0.3, 7))),
    "urban": _houses(("#575152", "#6d6667"), 0.1, ring((0, 0), 0.25, 4)),
    "square": _plaza,
    "objective": _target,
    "park": _grove,
    "stadium": _arena,
    "rubble": _debris,
}
