"""The key to the map. Each sample is cut from a tiny board, so that it cannot differ from the map itself."""

from functools import cache

from assistant.board import Board
from assistant.drawing.board import draw_board
from assistant.drawing.geometry import between
from assistant.drawing.layout import OUTLINE
from assistant.facts import Fact
from assistant.files.maps import read_map
from assistant.files.section import Section
from assistant.game import Game, Scenario
from calibration.printkit.painter import FAINT, Painter
from protocol.drawing import Point, Polygon, Shape, Text

_MIDDLE, _BELOW = "0202", "0203"
_ALONG = ["0103/0203", "0202/0203", "0203/0303"]
_ACROSS = [["0102", "0202", "0303"]]


def features(game: Game, scenario: Scenario) -> list[str]:
    """The terrains, hexsides and routes that are on a scenario's map."""
    board = Board(scenario.map.facts)
    found = set(map(board.terrain, board.neighbours))
    terrains = [terrain for terrain in game.terrains if terrain in found]
    return [*terrains, *(layer for layer in game.legend.layers if board.hexsides(layer))]


def paint_sample(painter: Painter, game: Game, feature: str, at: Point, height: float) -> None:
    (x, y), shapes = _sample(game, feature)
    with painter.placed(at, height):
        with painter.placed((0, 0), clip=OUTLINE), painter.placed((-x, -y)):
            painter.paint(shapes)
        painter.paint([Polygon(OUTLINE, stroke=FAINT, width=0.02)])


@cache
def _sample(game: Game, feature: str) -> tuple[Point, list[Shape]]:
    """The middle of the sample, and the shapes around it."""
    table: dict[str, object] = {"first": "0101", "last": "0304", "default": "clear"}
    if feature in game.legend.terrains:
        table["hexes"] = {feature: [_MIDDLE]}
    elif feature in game.legend.routes:
        table["routes"] = {feature: _ACROSS}
    elif feature == "bridge":
        table["hexsides"] = {"river": _ALONG, "bridge": [f"{_MIDDLE}/{_BELOW}"]}
        table["routes"] = {"road": [[_MIDDLE, _BELOW]]}
    else:
        table["hexsides"] = {feature: _ALONG}
    facts = {key: Fact(value, "") for key, value in read_map(Section(table), game.legend).items()}
    drawn = draw_board(game, Board(facts))
    middle = between(drawn.centres[_MIDDLE], drawn.centres[_BELOW], 0.55 if feature in game.legend.hexsides else 0)
    return middle, [shape for shape in drawn.drawing.shapes if not isinstance(shape, Text) and _is_near(shape, middle)]


def _is_near(shape: Shape, middle: Point) -> bool:
    points = [shape.at] if isinstance(shape, Text) else shape.points
    return any(abs(x - middle[0]) < 0.7 and abs(y - middle[1]) < 0.7 for x, y in points)
