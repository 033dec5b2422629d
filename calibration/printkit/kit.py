"""The whole print-and-play kit as one PDF: map, counters, charts and rules."""

import io

from reportlab.lib.units import mm
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, NextPageTemplate, PageBreak, PageTemplate

from assistant.errors import BadInput
from assistant.game import Game, Scenario
from calibration.printkit.charts import combat_tables, terrain_chart
from calibration.printkit.counter_sheet import counter_sheet
from calibration.printkit.leaflet import leaflet, reminders
from calibration.printkit.map_page import lay_out_map, paint_map_page
from calibration.printkit.painter import font
from calibration.printkit.paper import PAPERS, TEXT_HEIGHT, TEXT_WIDTH
from calibration.printkit.schedule import scenario_charts
from calibration.printkit.set_up_card import set_up_card
from calibration.printkit.typeset import Figure, side_by_side, title

_GUTTER = 6.0
_TERRAIN_WIDTH = 66.0


def make_kit(game: Game, scenario: Scenario, paper: str) -> bytes:
    """The same scenario on the same paper always gives the same bytes."""
    if not game.print_and_play:
        raise BadInput(
            f"{game.title} is a published game: its map and counters are its publisher's, so there is no kit"
        )
    width, height = PAPERS[paper]
    page = lay_out_map(game, scenario)
    story = [
        Figure(height, width, lambda painter: paint_map_page(painter, game, page, (height, width))),
        *_new_page("sheet"),
        *counter_sheet(game, scenario),
        *set_up_card(game, scenario, page.board),
        *_new_page("sheet"),
        *_charts(game, scenario),
        *_new_page("columns"),
        *leaflet(game, scenario),
    ]
    file = io.BytesIO()
    document = BaseDocTemplate(
        file, title=game.title, author="Hexsight", creator="Hexsight", invariant=True, initialFontName=font()
    )
    document.addPageTemplates(_templates(width, height))
    document.build(story)
    return file.getvalue()


def _charts(game: Game, scenario: Scenario) -> list[Flowable]:
    rest = TEXT_WIDTH - _TERRAIN_WIDTH - _GUTTER
    terrain, schedule = terrain_chart(game, scenario, _TERRAIN_WIDTH), scenario_charts(game, scenario, rest)
    return [
        title(game.title, "Charts"),
        *combat_tables(game),
        *reminders(game),
        side_by_side([terrain, "", schedule], [_TERRAIN_WIDTH, _GUTTER, rest]),
    ]


def _new_page(template: str) -> list[Flowable]:
    return [NextPageTemplate(template), PageBreak()]


def _templates(width: float, height: float) -> list[PageTemplate]:
    """The text has one size on every paper, so that its pages break alike."""
    left, bottom = (width - TEXT_WIDTH) / 2, (height - TEXT_HEIGHT) / 2
    column = (TEXT_WIDTH - _GUTTER) / 2
    columns = [_frame(x, bottom, column, TEXT_HEIGHT) for x in (left, left + column + _GUTTER)]
    upright = (width * mm, height * mm)
    return [
        PageTemplate("map", [_frame(0, 0, height, width)], pagesize=(height * mm, width * mm)),
        PageTemplate("sheet", [_frame(left, bottom, TEXT_WIDTH, TEXT_HEIGHT)], pagesize=upright),
        PageTemplate("columns", columns, pagesize=upright),
    ]


def _frame(left: float, bottom: float, width: float, height: float) -> Frame:
    return Frame(left * mm, bottom * mm, width * mm, height * mm, 0, 0, 0, 0)
