"""The map's page: the map at true size, with markers at its corners, a title, a turn track and a key."""

from dataclasses import dataclass

from assistant.board import Board
from assistant.drawing.board import draw_board
from assistant.drawing.geometry import placed, rectangle
from assistant.drawing.lettering import draw_points, draw_source
from assistant.game import Game, Scenario
from assistant.hexes import Hex
from calibration.printkit.key import features, paint_sample
from calibration.printkit.markers import draw_marker
from calibration.printkit.painter import FAINT, INK, Painter, text_from, text_width
from calibration.printkit.paper import HEX, PRINTABLE
from protocol.drawing import BoardDrawing, Line, Point, Polygon, Shape, Text

HEIGHT, WIDTH = PRINTABLE
MARKER = 14.0
_TITLE_HEIGHT = 12.0
_TURN_BOX = 14.0


@dataclass(frozen=True)
class MapPage:
    """Where things lie on the page, in millimetres from the top left of its printable part."""

    scenario: Scenario
    board: BoardDrawing
    corner: Point
    """The top left of the map."""

    @property
    def centres(self) -> dict[Hex, Point]:
        left, top = self.corner
        return {label: (left + x * HEX, top + y * HEX) for label, (x, y) in self.board.centres.items()}

    @property
    def bottom(self) -> float:
        return self.corner[1] + self.board.drawing.height * HEX

    @property
    def markers(self) -> dict[int, Point]:
        """The top left of each marker, by its number: clockwise from the north-west, and all upright."""
        right, top, bottom = WIDTH - MARKER, self.corner[1], self.bottom - MARKER
        return {0: (0, top), 1: (right, top), 2: (right, bottom), 3: (0, bottom)}


def lay_out_map(game: Game, scenario: Scenario) -> MapPage:
    board = draw_board(game, Board(scenario.map.facts))
    return MapPage(scenario, board, ((WIDTH - board.drawing.width * HEX) / 2, _TITLE_HEIGHT))


def paint_map_page(painter: Painter, game: Game, page: MapPage, paper: Point) -> None:
    with painter.placed(origin_on(paper)):
        with painter.placed(page.corner, HEX):
            painter.paint(page.board.drawing.shapes)
        for number, corner in page.markers.items():
            painter.paint(draw_marker(number, corner, MARKER))
        painter.paint(_title(game, page))
        painter.paint(_turn_track(page.scenario, page))
        painter.paint(_compass((WIDTH - MARKER / 2, page.corner[1] + 34)))
        painter.paint(_ruler(WIDTH - MARKER / 2, page.bottom - MARKER - 62))
        _paint_key(painter, game, page)


def origin_on(paper: Point) -> Point:
    """Where the printable part starts on a sheet that lies on its long side."""
    return (paper[0] - WIDTH) / 2, (paper[1] - HEIGHT) / 2


def _title(game: Game, page: MapPage) -> list[Shape]:
    left = page.corner[0]
    title, note = game.title.upper(), "A Hexsight game. Keep the four corner markers in the camera’s view."
    return [
        text_from((left, 5.6), title, 8, bold=True),
        text_from((left + text_width(title, 8, bold=True) + 4, 6.8), page.scenario.title, 4.6, FAINT, italic=True),
        text_from((WIDTH - left - text_width(note, 2.5), 7.5), note, 2.5, FAINT),
    ]


def _turn_track(scenario: Scenario, page: MapPage) -> list[Shape]:
    pitch = _TURN_BOX + 2
    top = (page.corner[1] + page.bottom - scenario.turns * pitch) / 2 + 3
    shapes: list[Shape] = [Text((_TURN_BOX / 2, top - 3.5), "TURN", 3.2, INK, bold=True)]
    for turn in range(1, scenario.turns + 1):
        y = top + (turn - 1) * pitch
        shapes.append(Polygon(rectangle(0.2, y, _TURN_BOX - 0.2, y + _TURN_BOX), "#f5efd3", FAINT, 0.25))
        shapes.append(Text((_TURN_BOX / 2, y + _TURN_BOX / 2), str(turn), 7, FAINT, bold=True))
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


def _paint_key(painter: Painter, game: Game, page: MapPage) -> None:
    names = features(game, page.scenario)
    pitch = (WIDTH - 2 * page.corner[0]) / (len(names) + 3)
    xs = [page.corner[0] + pitch * (index + 0.5) for index in range(len(names) + 3)]
    y = page.bottom + 5.6
    for name, x in zip(names, xs, strict=False):
        paint_sample(painter, game, name, (x, y), 8)
    sides = page.scenario.sides
    badges = [draw_points((0, 0), "4"), *(draw_source((0, 0), game.nations[side.nations[0]]) for side in sides)]
    for badge, x in zip(badges, xs[len(names) :], strict=False):
        with painter.placed((x, y), HEX):
            painter.paint(badge)
    captions = [*map(str.capitalize, names), "Victory points", *(f"{side.name} supply" for side in sides)]
    painter.paint(Text((x, y + 6), caption, 2.1, INK) for caption, x in zip(captions, xs, strict=False))
