"""What runs along hexsides or across them: rivers, streams, barriers, roads, trails and bridges."""

import math
from dataclasses import dataclass

from assistant.board import Board
from assistant.drawing.geometry import Points, between, chains, dashes, heading, placed, rectangle, smoothed, wobbled
from assistant.drawing.layout import Clearance, Layout, Spot
from assistant.facts import OFF_MAP
from protocol.drawing import Line, Point, Polygon, Shape

_ROAD_EDGE = "#6f4e2c"
_ROAD = "#f3c467"
_STONE = "#33302b"
_SEA = "#97c8df"
_RAIL_BED = "#fffdf4"
_RAILS_ASIDE = (0.19, 0.0)
_CLIFF = "#6b4423"


@dataclass(frozen=True)
class Ways:
    """The curves of one board."""

    rivers: list[Points]
    """Two strands for each river. They wander apart and together, so that its width varies."""
    minor_rivers: list[Points]
    streams: list[Points]
    roads: list[Points]
    trails: list[Points]

    def claim(self, clearance: Clearance) -> None:
        waters = (self.rivers[::2], 0.1), (self.minor_rivers, 0.06), (self.streams, 0.04)
        for curves, radius in (*waters, (self.roads, 0.05), (self.trails, 0.035)):
            for curve in curves:
                clearance.take(curve, radius)


def trace_ways(board: Board, layout: Layout) -> Ways:
    bridgeheads = {layout.centres[label] for pair in board.hexsides("bridge") for label in pair}
    rounds = 1 if layout.is_vast else 3
    roads = [_winding(route, bridgeheads, rounds) for route in _routes(board, layout, "road")]
    trails = [
        _winding([_on_road(route[0], roads), *route[1:-1], _on_road(route[-1], roads)], bridgeheads)
        for route in _routes(board, layout, "trail")
    ]
    rivers = _waters(board, layout, "river", 2) + _waters(board, layout, "major-river", 2)
    return Ways(rivers, _waters(board, layout, "minor-river", 1), _waters(board, layout, "stream", 1), roads, trails)


def draw_meadows(ways: Ways) -> list[Shape]:
    """They stop short of a river's ends, because the frame is too narrow to hide them."""
    return [Line(curve[2:-2], "#e0e8bf", 0.24) for curve in ways.rivers if len(curve) > 5]


def draw_ways(board: Board, layout: Layout, ways: Ways) -> list[Shape]:
    shapes: list[Shape] = [Line(curve, "#4f97bf", 0.055) for curve in ways.streams]
    for colour, width in (("#3f82a8", 0.1), ("#8cc3de", 0.06)):
        shapes += [Line(curve, colour, width) for curve in ways.minor_rivers]
    for colour, width in (("#3f82a8", 0.15), ("#8cc3de", 0.12)):
        shapes += [Line(curve, colour, width) for curve in ways.rivers]
    shapes += [Line(dash, "#c4e3f0", 0.02) for curve in ways.rivers[::2] for dash in dashes(curve, 5, 6)]
    shapes += _open_water(board, layout)
    for pair in board.hexsides("impassable") + board.hexsides("blocked"):
        shapes.append(Line(tuple(map(layout.point, layout.hexside(*pair))), _STONE, 0.1))
    shapes += [_cliff(*map(layout.point, layout.hexside(*pair))) for pair in board.hexsides("cliff")]
    shapes += [Line(dash, _ROAD_EDGE, 0.03) for curve in ways.trails for dash in dashes(curve, 1, 1)]
    for one, other in board.hexsides("bridge"):
        shapes += _bridge(layout.centres[one], layout.centres[other])
    for colour, width in ((_ROAD_EDGE, 0.088), (_ROAD, 0.056)):
        shapes += [Line(curve, colour, width) for curve in ways.roads]
    return shapes + _railways(board, layout)


def _open_water(board: Board, layout: Layout) -> list[Shape]:
    """An all-sea hexside needs showing only between two hexes of land."""
    pairs = (pair for pair in board.hexsides("all-sea") if "sea" not in map(board.terrain, pair))
    return [Line(tuple(map(layout.point, layout.hexside(*pair))), _SEA, 0.24) for pair in pairs]


def _railways(board: Board, layout: Layout) -> list[Shape]:
    """They run a little aside, since a road often joins the same hexes. A primary one is a double line."""
    shapes: list[Shape] = []
    for layer, strokes in (("rail", ((_STONE, 0.03),)), ("primary-rail", ((_STONE, 0.085), (_RAIL_BED, 0.03)))):
        curves = [smoothed(placed(route, _RAILS_ASIDE), 1) for route in _routes(board, layout, layer)]
        shapes += [Line(curve, colour, width) for colour, width in strokes for curve in curves]
    return shapes


def _waters(board: Board, layout: Layout, layer: str, strands_each: int) -> list[Points]:
    hexsides = [layout.hexside(*pair) for pair in board.hexsides(layer)]
    strands = []
    for chain in chains(hexsides):
        source, mouth = (_leaving(layout, spot) for spot in (chain[0], chain[-1]))
        for salt in range(strands_each):
            bends = [wobbled(layout.point(spot), 0.045, salt) for spot in chain[1:-1]]
            strands.append(smoothed([*reversed(source), *bends, *mouth], 1 if layout.is_vast else 3))
    return strands


def _leaving(layout: Layout, end: Spot) -> list[Point]:
    point = layout.point(end)
    return [point, layout.nearest_edge(point)] if end in layout.rim else [point]


def _routes(board: Board, layout: Layout, layer: str) -> list[list[Point]]:
    links = []
    for one, other in board.hexsides(layer):
        start = layout.centres[one]
        links.append((start, layout.nearest_edge(start) if other == OFF_MAP else layout.centres[other]))
    return chains(links)


def _winding(route: list[Point], pinned: set[Point], rounds: int = 3) -> Points:
    """A curve that wanders a little, except through the `pinned` centres."""
    bends = [point if point in pinned else wobbled(point, 0.075) for point in route[1:-1]]
    # The extra guides keep the pieces about equally long, as dashes and clearances need.
    first, last = between(route[0], route[1], 0.25), between(route[-1], route[-2], 0.25)
    return smoothed([route[0], first, *bends, last, route[-1]], rounds)


def _on_road(end: Point, roads: list[Points]) -> Point:
    """A road cuts the corner of a hex, so a trail must look for it."""
    near = [point for road in roads for point in road if math.dist(point, end) < 0.25]
    return min(near, key=lambda point: math.dist(point, end), default=end)


def _cliff(start: Point, end: Point) -> Line:
    """A jagged line, since the map does not say which side is the higher."""
    middle, turn = between(start, end), heading(start, end)
    jags = placed([((step - 3.5) * 0.07, 0.04 * (-1) ** step) for step in range(8)], middle, turn=turn)
    return Line((start, *jags, end), _CLIFF, 0.045)


def _bridge(one: Point, other: Point) -> list[Shape]:
    at, turn = between(one, other), heading(one, other)
    shapes: list[Shape] = [Polygon(placed(rectangle(-0.16, -0.09, 0.16, 0.09), at, turn=turn), "#ece5d6")]
    for side in (-1, 1):
        parapet = ((-0.22, 0.16 * side), (-0.15, 0.09 * side), (0.15, 0.09 * side), (0.22, 0.16 * side))
        shapes.append(Line(placed(parapet, at, turn=turn), _STONE, 0.034))
    return shapes
