"""A board as a map, as far as it is known."""

from assistant.board import Board
from assistant.drawing.ground import draw_frame, draw_grid, draw_ground, draw_ornaments
from assistant.drawing.layout import OUTLINE, Clearance, Layout
from assistant.drawing.lettering import draw_lettering
from assistant.drawing.ways import draw_meadows, draw_ways, trace_ways
from assistant.game import Game
from protocol.drawing import BoardDrawing, Drawing


def draw_board(game: Game, board: Board) -> BoardDrawing:
    layout = Layout(board.grid)
    ways = trace_ways(board, layout)
    # Ways and lettering are painted last but placed first, so that the ornaments can keep out of their way.
    clearance = Clearance()
    ways.claim(clearance)
    lettering = draw_lettering(game, board, layout, clearance)
    shapes = (
        *draw_ground(board, layout),
        *draw_meadows(ways),
        *draw_ornaments(board, layout, clearance),
        *draw_grid(layout),
        *draw_ways(board, layout, ways),
        *draw_frame(layout),
        *lettering,
    )
    return BoardDrawing(Drawing(layout.width, layout.height, shapes), layout.centres, OUTLINE)
