"""What the terrain page lays over the owner's map. Whatever is known is solid, and whatever is proposed is not."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from assistant.drawing.geometry import between, placed, rectangle, ring, tidy
from assistant.drawing.layout import OUTLINE, Layout, layout_of
from assistant.drawing.regions import borders
from assistant.drawing.signs import draw_sign
from assistant.facts import OFF_MAP, Link
from assistant.game import Game
from assistant.hexes import Hex
from assistant.maps import place_name
from assistant.setting import BRIDGE
from calibration.survey.owned import OwnedMap
from calibration.survey.surveyor import Proposals
from protocol.drawing import Line, Point, Polygon, Shape, Text

INK, PAPER, DOUBT, PLACE = "#1d1d1d", "#ffffff", "#e6007e", "#8a2a6b"
_COLOURS = {
    "clear": "#f5efd3",
    "mixed": "#d7e05a",
    "grove": "#8fe3a0",
    "woods": "#3fae49",
    "lake": "#6cc4ff",
    "broken": "#f3c77b",
    "rough": "#d18b47",
    "mountain": "#b39ddb",
    "town": "#ff9d8a",
    "city": "#b5b5b5",
    "forest": "#8fe3a0",
    "heavy-forest": "#3fae49",
    "swamp": "#4dd0c4",
    "sea": "#6cc4ff",
    "river": "#0050e6",
    "major-river": "#0050e6",
    "minor-river": "#00b4c8",
    "all-sea": "#7fa8ff",
    "blocked": INK,
    "primary-rail": "#c400c4",
    "stream": "#00b4c8",
    BRIDGE: "#ffd600",
    "impassable": INK,
    "road": "#e62e00",
    "trail": "#7a4a12",
    "rail": "#4a148c",
}
_OTHER_COLOURS = ("#f48fb1", "#4dd0c4", "#ffab40", "#9fa8da", "#aed581", "#bcaaa4")
_AREA_COLOURS = ("#b3261e", "#1b5e9e", "#2e7d32", "#8a2a6b", "#b85c00", "#00767a", "#5d4037")
_DASHES = ((0.08, 0.3), (0.7, 0.92))
ASIDE = 0.32
"""From a centre to its badge, towards a corner, where no route runs."""


def colour_of(game: Game, name: str) -> str:
    if (group := game.legend.group_of(name)) and group.border:
        return _AREA_COLOURS[group.places.index(name) % len(_AREA_COLOURS)]
    if name in game.places:
        return PLACE
    others = [other for other in game.legend.terrains + game.legend.layers if other not in _COLOURS]
    return _COLOURS.get(name) or _OTHER_COLOURS[others.index(name) % len(_OTHER_COLOURS)]


@lru_cache(maxsize=8)
def initials(game: Game) -> dict[str, str]:
    """Two letters for each terrain, so that none is told by its colour alone."""
    found: dict[str, str] = {}
    for name in game.legend.terrains:
        pairs = (name[0].upper() + letter for letter in name[1:] + "23456789" if letter != "-")
        found[name] = next(pair for pair in pairs if pair not in found.values())
    return found


def tracing(
    owned: OwnedMap, proposals: Proposals, places: Mapping[str, Collection[Hex]], brush: str = ""
) -> dict[str, tuple[Shape, ...]]:
    """Each column of hexes has a key of its own, so that a correction sends little.

    Areas lie over each other, so only those of the `brush`'s group are shown.
    """
    game, board, layout = owned.copy.game, owned.board, layout_of(owned.board.grid)
    shapes: dict[str, list[Shape]] = defaultdict(list)
    for layer in owned.layers:
        shapes[f"{2 if layer == BRIDGE else 1}/{layer}"] += _layer(owned, layout, layer, proposals)
    for label, centre in layout.centres.items():
        column = f"3/{layout.spots[label][0]}"
        if terrain := board.terrain(label):
            shapes[column] += _badge(game, centre, terrain, is_known=True)
        elif guess := proposals.terrain.get(label):
            shapes[column] += _badge(game, centre, guess.name, is_known=False)
            shapes[column] += [] if guess.sure else _doubted_hex(centre)
    for name, labels in places.items():
        place, group = game.places[name], game.legend.group_of(name)
        if place.sign:
            shapes[f"5/{name}"] += (shape for label in labels for shape in draw_sign(place.sign, layout.centres[label]))
        elif not group or brush in group.places:
            shapes[f"4/{name}"] += _place(layout, place_name(name, place), sorted(labels), colour_of(game, name))
    return {key: tuple(shapes[key]) for key in sorted(shapes) if shapes[key]}


@lru_cache(maxsize=20_000)
def _badge(game: Game, centre: Point, terrain: str, is_known: bool) -> tuple[Shape, ...]:
    """Small and to one side, so that the printed symbol still shows."""
    (at,) = tidy([(centre[0] + ASIDE, centre[1])])
    outline = placed(rectangle(-0.14, -0.12, 0.14, 0.12), at) if is_known else ring(at, 0.14, 8)
    plate = Polygon(outline, colour_of(game, terrain), INK if is_known else "", 0.03 * is_known)
    return plate, Text(at, initials(game)[terrain], 0.17, INK, bold=is_known)


def _doubted_hex(centre: Point) -> list[Shape]:
    return [Polygon(placed(OUTLINE, centre, 0.86), stroke=DOUBT, width=0.05), *_query((centre[0] - ASIDE, centre[1]))]


def _query(point: Point) -> list[Shape]:
    (at,) = tidy([point])
    return [Polygon(ring(at, 0.12, 8), DOUBT), Text(at, "?", 0.2, PAPER, bold=True)]


def _layer(owned: OwnedMap, layout: Layout, layer: str, proposals: Proposals) -> Iterator[Shape]:
    game = owned.copy.game
    is_route, colour = layer in game.legend.routes, colour_of(game, layer)
    pieces = [_ends(layout, link, is_route) for link in owned.links(layer)]
    for start, end in (_ends(layout, link, is_route) for link in proposals.present(layer)):
        pieces += [(between(start, end, first), between(start, end, last)) for first, last in _DASHES]
    for stroke, width in ((PAPER, 0.1), (colour, 0.06)):
        yield from (Line(tidy(piece), stroke, width) for piece in pieces)
    for link in proposals.doubted(layer):
        yield from _query(between(*_ends(layout, link, is_route)))


def _ends(layout: Layout, link: Link, is_route: bool) -> tuple[Point, Point]:
    one, other = link
    if other == OFF_MAP:
        return layout.centres[one], layout.nearest_edge(layout.centres[one])
    start, end = (layout.centres[label] for label in link) if is_route else map(layout.point, layout.hexside(*link))
    return start, end


def _place(layout: Layout, name: str, labels: list[Hex], colour: str) -> Iterator[Shape]:
    yield from (Polygon(layout.hexagons[label], colour + "22") for label in labels)
    yield from (Line(tidy(map(layout.point, border)), colour, 0.08) for border in borders(layout, labels))
    if labels:
        yield Text(layout.centres[labels[len(labels) // 2]], name, 0.34, colour, bold=True)
