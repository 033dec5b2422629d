"""The named places that an owner has entered: a border round each, and its name once."""

import math
from collections.abc import Iterator

from assistant.board import Board
from assistant.drawing.geometry import between, tidy
from assistant.drawing.layout import Layout
from assistant.drawing.regions import borders
from assistant.game import Game
from assistant.hexes import Hex
from assistant.maps import place_name
from protocol.drawing import Line, Point, Shape, Text

_INK = "#8a2a6b"
_SIZE = 0.3
_DASHES = ((0.12, 0.38), (0.62, 0.88))
"""As shares of a hexside."""


def draw_places(game: Game, board: Board, layout: Layout) -> list[Shape]:
    lines: list[Shape] = []
    names: list[Text] = []
    for key, place in game.places.items():
        if hexes := sorted(board.place(key) or ()):
            lines += _dashed_border(board, layout, hexes) if place.inside else _solid_border(layout, hexes)
            sites = _sites_within(layout, hexes) if place.inside else _sites_beside(layout, hexes)
            choices = [_lettered(place_name(key, place), site, layout, italic=bool(place.inside)) for site in sites]
            names.append(next((text for text in choices if not any(_clash(text, old) for old in names)), choices[0]))
    return [*lines, *names]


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


def _lettered(name: str, site: Point, layout: Layout, italic: bool) -> Text:
    margin = min(_half_width(name) + 0.2, layout.width / 2)
    (at,) = tidy([(min(max(site[0], margin), layout.width - margin), site[1])])
    return Text(at, name, _SIZE, _INK, bold=True, italic=italic)


def _half_width(name: str) -> float:
    return 0.29 * _SIZE * len(name)


def _clash(one: Text, other: Text) -> bool:
    across, down = abs(one.at[0] - other.at[0]), abs(one.at[1] - other.at[1])
    return down < 1.1 * _SIZE and across < _half_width(one.text) + _half_width(other.text) + 0.1
