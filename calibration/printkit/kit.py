"""One scenario's print-and-play kit as a PDF: map, counters, charts and rules."""

from functools import partial

from assistant.errors import BadInput
from assistant.game import Game, Scenario
from calibration.printkit.charts import combat_tables, terrain_chart
from calibration.printkit.counter_sheet import counter_sheet
from calibration.printkit.document import Part, bind
from calibration.printkit.leaflet import leaflet, reminders
from calibration.printkit.map_page import MapPage, lay_out_map, paint_map_page
from calibration.printkit.paper import GUTTER, TEXT_WIDTH
from calibration.printkit.schedule import force_charts, score_charts
from calibration.printkit.set_up_card import set_up_card
from calibration.printkit.tiles import assembly_page, tile_pages
from calibration.printkit.typeset import Figure, side_by_side, title

_TERRAIN_WIDTH = 66.0


def make_kit(game: Game, scenario: Scenario, paper: str) -> bytes:
    if not game.print_and_play:
        raise BadInput(
            f"{game.title} is a published game: its map and counters are its publisher's, so there is no kit; "
            "try --markers or --tags"
        )
    page = lay_out_map(game, scenario)
    counters = [*counter_sheet(game, scenario), *set_up_card(page)]
    parts = [*_map(page), ("sheet", counters), *_charts(page), ("columns", leaflet(game, scenario))]
    return bind(game.title_of(scenario), parts, paper)


def _map(page: MapPage) -> list[Part]:
    if page.poster.is_tiled:
        return [("sheet", assembly_page(page)), ("tile", tile_pages(page))]
    return [("sideways", [Figure(*page.poster.size, partial(paint_map_page, page=page))])]


def _charts(page: MapPage) -> list[Part]:
    """A large scenario's forces need a page of their own."""
    game, scenario = page.game, page.scenario
    tables = [title(game.title, "Charts"), *combat_tables(game), *reminders(game)]
    terrain = terrain_chart(game, scenario, _TERRAIN_WIDTH)
    rest = TEXT_WIDTH - _TERRAIN_WIDTH - GUTTER
    widths = [_TERRAIN_WIDTH, GUTTER, rest]
    if not page.poster.is_tiled:
        beside = [*force_charts(game, scenario, rest), *score_charts(scenario, rest)]
        return [("sheet", [*tables, side_by_side([terrain, "", beside], widths)])]
    return [
        ("sheet", [*tables, side_by_side([terrain, "", score_charts(scenario, rest)], widths)]),
        ("sheet", [title(game.title, scenario.title), *force_charts(game, scenario, TEXT_WIDTH)]),
    ]
