"""A board as a map, as far as it is known."""

from assistant.board import Board
from assistant.drawing.ground import draw_frame, draw_grid, draw_ground, draw_ornaments
from assistant.drawing.layout import OUTLINE, Clearance, layout_of
from assistant.drawing.lettering import draw_lettering
from assistant.drawing.ways import draw_meadows, draw_ways, trace_ways
from assistant.facts import Fact, holds_on_every_map
from assistant.game import Game
from protocol.drawing import BoardDrawing, Drawing

_LAVISH_HEXES = 300
"""On a screen, a larger map gets fewer trees and houses, so that a tablet can still paint it."""


def is_drawn(key: str, fact: Fact) -> bool:
    """Whether a fact can show. Most answers in play are that a hexside has nothing on it."""
    return not holds_on_every_map(key) and not key.startswith(("mix/", "roster/")) and fact.value is not False


def draw_board(game: Game, board: Board, for_print: bool = False) -> BoardDrawing:
    layout = layout_of(board.grid)
    lavish = for_print or len(layout.centres) <= _LAVISH_HEXES
    ways = trace_ways(board, layout)
    # Ways and lettering are painted last but placed first, so that the ornaments can keep out of their way.
    clearance = Clearance()
    if not layout.is_vast:
        ways.claim(clearance)
    lettering = draw_lettering(game, board, layout, clearance)
    shapes = (
        *draw_ground(board, layout, lavish),
        *draw_meadows(ways),
        *draw_ornaments(board, layout, clearance, lavish),
        *draw_grid(board, layout),
        *draw_ways(board, layout, ways),
        *draw_frame(layout),
        *lettering,
    )
    return BoardDrawing(Drawing(layout.width, layout.height, shapes), layout.centres, OUTLINE)
