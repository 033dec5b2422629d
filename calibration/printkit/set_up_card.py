"""The opening position in miniature, beside a guide to reading a counter."""

from itertools import chain

from reportlab.platypus import Flowable

from assistant.drawing.counters import draw_face
from assistant.game import Game
from assistant.units import Face
from calibration.printkit.map_page import MapPage
from calibration.printkit.painter import FAINT, Painter
from calibration.printkit.paper import GUTTER, TEXT_WIDTH
from calibration.printkit.roster import roster
from calibration.printkit.typeset import Figure, heading, note, side_by_side
from protocol.drawing import Line, Text

_MAP_WIDTH = 146.0
_EXAMPLE = 17.0


def set_up_card(page: MapPage) -> list[Flowable]:
    """A large map needs the whole width of the page, and the guide goes below it."""
    cut, examples = Figure(TEXT_WIDTH, 5, _paint_cut), _examples(page)
    opening, reading = heading("The opening position", "16.1"), heading("Reading a counter")
    if page.poster.is_tiled:
        guide = side_by_side(examples, [TEXT_WIDTH / len(examples)] * len(examples))
        return [cut, opening, _opening(page, TEXT_WIDTH), reading, guide]
    columns = [[opening, _opening(page, _MAP_WIDTH)], [reading, *chain(*examples)]]
    return [cut, side_by_side(columns, [_MAP_WIDTH + GUTTER, TEXT_WIDTH - _MAP_WIDTH - GUTTER])]


def _examples(page: MapPage) -> list[list[Flowable]]:
    game, pieces = page.game, roster(page.game, page.scenario)
    unit = next(piece for piece in pieces if piece.front != piece.back)
    gun = next(piece for piece in pieces if piece.front == piece.back)
    return [
        _example(game, unit.front, "<b>Untried:</b> U, then the movement allowance."),
        _example(game, unit.back, "<b>Turned over:</b> attack, defense, movement allowance."),
        _example(
            game, gun.front, "<b>A gun.</b> Above: barrage, final protective fire, range. Below: defense, allowance."
        ),
    ]


def _paint_cut(painter: Painter) -> None:
    painter.paint(Line(((x, 4), (x + 1.5, 4)), FAINT, 0.2) for x in range(0, int(TEXT_WIDTH), 3))
    painter.paint([Text((TEXT_WIDTH / 2, 2), "cut here and keep the part below", 2.3, FAINT)])


def _opening(page: MapPage, width: float) -> Figure:
    game, scenario, board = page.game, page.scenario, page.board
    scale, size = width / board.drawing.width, board.counter_size
    counters = [(face, label) for force in scenario.forces for face, label in force.counters if label]

    def paint(painter: Painter) -> None:
        with painter.placed((0, 0), scale):
            painter.paint_often(scenario.map.id, board.drawing)
            for face, label in counters:
                x, y = board.centres[label]
                with painter.placed((x - size / 2, y - size / 2), size):
                    painter.paint(draw_face(game, face).shapes)

    return Figure(width, board.drawing.height * scale, paint)


def _example(game: Game, face: Face, caption: str) -> list[Flowable]:
    def paint(painter: Painter) -> None:
        with painter.placed((0, 0), _EXAMPLE):
            painter.paint(draw_face(game, face).shapes)

    return [Figure(_EXAMPLE, _EXAMPLE, paint), note(f"{caption}<br/>&nbsp;")]
