"""The named places that an owner has entered: a border round each, and its name once."""

import math
from collections.abc import Iterator

from assistant.board import Board
from assistant.drawing.geometry import between, chains, tidy
from assistant.drawing.layout import Layout
from assistant.drawing.regions import borders
from assistant.drawing.signs import draw_sign
from assistant.game import Game
from assistant.gazetteer import Gazetteer
from assistant.hexes import Hex
from assistant.maps import Group, place_name
from protocol.drawing import Line, Point, Shape, Text

_INK = "#8a2a6b"
_SIZE = 0.3
_LEAST_NAMED = 4
"""Fewer hexes of a country are stray answers, whose name would only be in the way."""
_DASHES = ((0.12, 0.38), (0.62, 0.88))
"""As shares of a hexside."""


def draw_places(game: Game, board: Board, layout: Layout) -> list[Shape]:
    known = Gazetteer(game.legend, board)
    lines: list[Shape] = []
    for each in reversed(groups := game.legend.groups):
        lines += _frontiers(known, each, layout, board.by_terrain.get("sea", frozenset()), is_chief=each is groups[0])
    names: list[Text] = []
    for key, place in game.places.items():
        hexes, group = sorted(label for label in known.hexes(key) if label in board), game.legend.group_of(key)
        if place.sign:
            lines += [shape for label in hexes for shape in draw_sign(place.sign, layout.centres[label])]
        elif hexes and not (group and len(hexes) < _LEAST_NAMED):
            is_area = bool(place.inside or group)
            if not group:
                lines += _dashed_border(board, layout, hexes) if is_area else _solid_border(layout, hexes)
            sites = _sites_within(layout, hexes) if is_area else _sites_beside(layout, hexes)
            ink = group.border if group and group.border else _INK
            choices = [_lettered(place_name(key, place), site, layout, ink, italic=is_area) for site in sites]
            names.append(next((text for text in choices if not any(_clash(text, old) for old in names)), choices[0]))
    return [*lines, *names]


def _frontiers(known: Gazetteer, group: Group, layout: Layout, sea: frozenset[Hex], is_chief: bool) -> list[Line]:
    """Only where both sides are known, and dry. The chief group's are thin and solid, and lie over the others."""
    sides = set()
    for name in group.places if group.border else ():
        inside = known.hexes(name)
        pairs = (
            (label, other) for label in inside for other in layout.grid.adjacency.get(label, ()) if other not in inside
        )
        sides |= {layout.hexside(*pair) for pair in pairs if sea.isdisjoint(pair) and known.has(name, pair[1]) is False}
    colour, width = (group.border, 0.05) if is_chief else (group.border + "66", 0.13)
    return [Line(tidy(map(layout.point, chain)), colour, width) for chain in chains(sorted(sides))]


def _solid_border(layout: Layout, hexes: list[Hex]) -> list[Line]:
    return [Line(tidy(map(layout.point, border)), _INK, 0.05) for border in borders(layout, hexes)]


def _dashed_border(board: Board, layout: Layout, hexes: list[Hex]) -> Iterator[Line]:
    """Only between hexes, since a country does not end where the map does."""
    inside = set(hexes)
    for label in hexes:
        for other in sorted(set(board.neighbours[label]) - inside):
            start, end = map(layout.point, layout.hexside(label, other))
            yield from (Line(tidy(between(start, end, share) for share in dash), _INK, 0.04) for dash in _DASHES)


def _sites_beside(layout: Layout, hexes: list[Hex]) -> list[Point]:
    """Below the place, or else above it, so that the counters in it do not hide its name."""
    centres = sorted((layout.centres[label] for label in hexes), key=lambda centre: -centre[1])
    (x, y), (top_x, top_y) = centres[0], centres[-1]
    sites = [(x, y + 0.8), (top_x, top_y - 0.7), (x, y + 1.3), (top_x, top_y - 1.2), (x, y + 0.25)]
    return [site for site in sites if 0.3 < site[1] < layout.height - 0.3]


def _sites_within(layout: Layout, hexes: list[Hex]) -> list[Point]:
    """Its own hexes that are nearest to its middle, which in a bent place is not within it."""
    centres = [layout.centres[label] for label in hexes]
    middle = sum(x for x, _ in centres) / len(centres), sum(y for _, y in centres) / len(centres)
    nearest = sorted(centres, key=lambda centre: math.dist(centre, middle))[:12]
    return [(x, y - 0.17) for x, y in nearest]  # between two rows of hex numbers


def _lettered(name: str, site: Point, layout: Layout, ink: str, italic: bool) -> Text:
    margin = min(_half_width(name) + 0.2, layout.width / 2)
    (at,) = tidy([(min(max(site[0], margin), layout.width - margin), site[1])])
    return Text(at, name, _SIZE, ink, bold=True, italic=italic)


def _half_width(name: str) -> float:
    return 0.29 * _SIZE * len(name)


def _clash(one: Text, other: Text) -> bool:
    across, down = abs(one.at[0] - other.at[0]), abs(one.at[1] - other.at[1])
    return down < 1.1 * _SIZE and across < _half_width(one.text) + _half_width(other.text) + 0.1
