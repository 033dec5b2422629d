"""A board as a map."""

from assistant.board import Board
from assistant.drawing.geometry import between, heading, placed, ring, tidy
from assistant.game import Game
from protocol.drawing import BoardDrawing, Drawing, Line, Polygon, Shape, Text

_FILLS = {None: "#d8d8d8", "clear": "#f2ecd0", "woods": "#8fb573", "lake": "#9cc8e4", "town": "#d9c3a5"}


def draw_board(game: Game, board: Board) -> BoardDrawing:
    outline = ring((0, 0), 3**-0.5, 6)
    centres = {label: placed([board.grid.centre(label)], (0.6, 0.52))[0] for label in board.grid.cubes}
    shapes: list[Shape] = []
    for label, (x, y) in centres.items():
        shapes.append(Polygon(placed(outline, (x, y)), _FILLS.get(board.terrain(label), "#d0b880"), "#00000040", 0.01))
        shapes.append(Text((x, y - 0.4), label, 0.12, "#00000080"))
    for one, other in board.hexsides("river"):
        ends = centres[one], centres[other]
        shapes.append(Line(placed([(0, -0.29), (0, 0.29)], between(*ends), turn=heading(*ends)), "#4f94c4", 0.12))
    for pair in board.hexsides("road"):
        shapes.append(Line(tidy(centres[label] for label in pair if label in centres), "#a0522d", 0.06))
    width, height = (max(axis) + 0.6 for axis in zip(*centres.values(), strict=True))
    return BoardDrawing(Drawing(width, height, tuple(shapes)), centres, outline)
