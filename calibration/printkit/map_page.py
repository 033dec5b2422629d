"""The map at true size, with markers at its corners, a title, a turn track and a key."""

from dataclasses import dataclass

from assistant.board import Board
from assistant.drawing.board import draw_board
from assistant.drawing.geometry import placed, rectangle
from assistant.drawing.lettering import draw_points, draw_source
from assistant.game import Game, Scenario
from calibration.printkit.key import features, paint_sample
from calibration.printkit.markers import draw_marker
from calibration.printkit.painter import FAINT, INK, Painter, text_from, text_width
from calibration.printkit.paper import HEX
from calibration.printkit.poster import Poster, lay_out
from protocol.drawing import BoardDrawing, Line, Point, Polygon, Shape, Text

_TURN_BOX = 14.0
_TURN_PITCH = _TURN_BOX + 2
_ADVICE = "A Hexsight game. Keep the four corner markers in the camera’s view."
_BAND_SCALE = 1.5
"""Of the title and key of a tiled map."""


@dataclass(frozen=True)
class MapPage:
    game: Game
    scenario: Scenario
    board: BoardDrawing
    poster: Poster


def lay_out_map(game: Game, scenario: Scenario) -> MapPage:
    board = draw_board(game, Board(scenario.map.facts), for_print=True)
    return MapPage(game, scenario, board, lay_out(scenario.map))


def paint_map_page(painter: Painter, page: MapPage) -> None:
    """The whole poster, with its top left at (0, 0)."""
    poster = page.poster
    with painter.placed(poster.corner, HEX):
        painter.paint_often(page.scenario.map.id, page.board.drawing)
    for number, corner in poster.markers.items():
        painter.paint(draw_marker(number, corner, poster.marker))
    (_paint_bands if poster.is_tiled else _paint_surround)(painter, page)


def _paint_surround(painter: Painter, page: MapPage) -> None:
    """On one sheet, the room is to the left and right of the map."""
    poster, turns = page.poster, page.scenario.turns
    (left, top), (right, bottom) = poster.corner, poster.far_corner
    painter.paint(_title(page, left))
    painter.paint([text_from((right - text_width(_ADVICE, 2.5), 7.5), _ADVICE, 2.5, FAINT)])
    first = (top + bottom - turns * _TURN_PITCH) / 2 + 3
    painter.paint([Text((_TURN_BOX / 2, first - 3.5), "TURN", 3.2, INK, bold=True)])
    painter.paint(_turn_track([(0, first + index * _TURN_PITCH) for index in range(turns)]))
    east = poster.size[0] - poster.marker / 2
    painter.paint(_compass((east, top + 34)))
    painter.paint(_ruler(east, bottom - poster.marker - 62))
    with painter.placed((left, bottom + 5.6)):
        _paint_key(painter, page, right - left)


def _paint_bands(painter: Painter, page: MapPage) -> None:
    """On tiles, it is above and below the map, between the markers."""
    poster, turns = page.poster, page.scenario.turns
    left, right = poster.marker + 10, poster.size[0] - poster.marker - 10
    with painter.placed((left, 0), _BAND_SCALE):
        painter.paint([*_title(page, 0), text_from((0, 13.5), _ADVICE, 2.5, FAINT)])
    painter.paint(_compass((right - 6, 16)))
    first = right - 18 - turns * _TURN_PITCH
    painter.paint([text_from((first, 3.5), "TURN", 3.2, bold=True)])
    painter.paint(_turn_track([(first + index * _TURN_PITCH, 7) for index in range(turns)]))
    with painter.placed((left, poster.far_corner[1] + 13), _BAND_SCALE):
        _paint_key(painter, page, (right - left) / _BAND_SCALE)


def _title(page: MapPage, left: float) -> list[Shape]:
    title = page.game.title.upper()
    return [
        text_from((left, 5.6), title, 8, bold=True),
        text_from((left + text_width(title, 8, bold=True) + 4, 6.8), page.scenario.title, 4.6, FAINT, italic=True),
    ]


def _turn_track(corners: list[Point]) -> list[Shape]:
    shapes: list[Shape] = []
    for turn, (x, y) in enumerate(corners, 1):
        shapes.append(Polygon(rectangle(x + 0.2, y, x + _TURN_BOX - 0.2, y + _TURN_BOX), "#f5efd3", FAINT, 0.25))
        shapes.append(Text((x + _TURN_BOX / 2, y + _TURN_BOX / 2), str(turn), 7, FAINT, bold=True))
    return shapes


def _compass(at: Point) -> list[Shape]:
    return [
        Polygon(placed(((0, -7), (0, 3), (-2.8, 6)), at), INK, INK, 0.25),
        Polygon(placed(((0, -7), (2.8, 6), (0, 3)), at), "#ffffff", INK, 0.25),
        Text((at[0], at[1] - 10), "N", 4, INK, bold=True),
    ]


def _ruler(x: float, top: float) -> list[Shape]:
    """For checking that the printer did not shrink the page."""
    shapes: list[Shape] = [Line(((x, top), (x, top + 50)), FAINT, 0.25)]
    shapes += [Line(((x - 1.2, y), (x + 1.2, y)), FAINT, 0.25) for y in (top + 10 * tick for tick in range(6))]
    return [*shapes, Text((x, top - 6), "50 mm at", 2.4, FAINT), Text((x, top - 3), "true size", 2.4, FAINT)]


def _paint_key(painter: Painter, page: MapPage, width: float) -> None:
    """In one row, with its samples along y = 0."""
    game, sides = page.game, page.scenario.sides
    names = features(game, page.scenario)
    captions = [*map(str.capitalize, names), "Victory points", *(f"{side.name} supply" for side in sides)]
    xs = [width * (index + 0.5) / len(captions) for index in range(len(captions))]
    for name, x in zip(names, xs, strict=False):
        paint_sample(painter, game, name, (x, 0), 8)
    badges = [draw_points((0, 0), "4"), *(draw_source((0, 0), game.nations[side.nations[0]]) for side in sides)]
    for badge, x in zip(badges, xs[len(names) :], strict=True):
        with painter.placed((x, 0), HEX):
            painter.paint(badge)
    painter.paint(Text((x, 6), caption, 2.1, INK) for caption, x in zip(captions, xs, strict=True))
