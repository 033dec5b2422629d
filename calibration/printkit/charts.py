"""The charts that every scenario uses: the combat tables and the effects of terrain."""

from functools import partial

from reportlab.platypus import Flowable

from assistant.facts import PROHIBITED, cell_key, chart_key
from assistant.files.charts import DIE_FACES
from assistant.game import Game, Scenario, Table
from assistant.search import MOVEMENT_POINT, points_text
from calibration.printkit.key import features, paint_sample
from calibration.printkit.painter import colour, font
from calibration.printkit.paper import TEXT_WIDTH
from calibration.printkit.typeset import CREAM, Cell, Command, Figure, chart, heading, note

_SECOND_HAND = "*"
_SAMPLE = 8.2
# By a result's first letter, or the whole of it: bad for the attacker, costly to both, bad for the defender.
_TINTS = {"A": "#f6dcd3", "Br": "#ffffff", "Ax": "#fbefc0", "Ex": "#fbefc0", "D": "#dfeccd"}


def combat_tables(game: Game) -> list[Flowable]:
    """The first cell's source is the authority. Cells from any other are marked, and a note says whence they come."""
    tables = list(game.tables.values())
    keys = [cell_key(table.id, die, column) for table in tables for die in DIE_FACES for column in table.columns]
    authority, *others = dict.fromkeys(game.charts[key].source for key in keys)
    parts = [part for table in tables for part in _combat_table(game, table, authority)]
    return parts + [note(f"{_SECOND_HAND} Unverified: these cells come from {source}.") for source in others]


def _combat_table(game: Game, table: Table, authority: str) -> list[Flowable]:
    rows = [["Die", *(_span(column, table) for column in table.columns)]]
    commands: list[Command] = [
        ("BACKGROUND", (0, 1), (0, -1), colour(CREAM)),
        ("FONT", (0, 1), (-1, -1), font(bold=True), 8.4, 9.6),
    ]
    for die in DIE_FACES:
        rows.append([str(die)])
        for index, column in enumerate(table.columns, 1):
            cell, at = game.charts[cell_key(table.id, die, column)], (index, die)
            result, is_sure = str(cell.value), cell.source == authority
            rows[-1].append(result if is_sure else result + _SECOND_HAND)
            commands.append(("BACKGROUND", at, at, colour(_TINTS.get(result) or _TINTS.get(result[0], "#ffffff"))))
            commands.append(("FONTNAME", at, at, font(bold=is_sure)))
    widths = [9, *[(TEXT_WIDTH - 9) / len(table.columns)] * len(table.columns)]
    return [heading(f"{table.title} Combat Table", table.case), chart(rows, widths, *commands)]


def _span(column: str, table: Table) -> str:
    """A heading spelt out: "+6,8" takes in +7 as well."""
    text = column.replace(",", f" to {column[0]}").replace("-", "−")
    return {table.columns[0]: "≤ ", table.columns[-1]: "≥ "}.get(column, "") + text


def terrain_chart(game: Game, scenario: Scenario, width: float) -> list[Flowable]:
    rows: list[list[Cell]] = [["Terrain", "", "Points to move", "Shift left"]]
    for feature in features(game, scenario):
        paint = partial(paint_sample, game=game, feature=feature, at=(_SAMPLE * 0.6, _SAMPLE / 2), height=_SAMPLE)
        shift = game.charts.get(chart_key(feature, "shift"))
        figure = Figure(_SAMPLE * 1.2, _SAMPLE, paint)
        rows.append(
            [figure, feature.capitalize(), _cost(game, feature), str(shift.value) if shift and shift.value else "–"]
        )
    return [
        heading("Terrain Effects"),
        chart(rows, [12, 15, width - 42, 15], ("SPAN", (0, 0), (1, 0)), left=2),
        note("Only the defender’s best single shift counts (7.43). For rivers and bridges see 12.1."),
    ]


def _cost(game: Game, feature: str) -> str:
    cost = game.charts[chart_key(feature, "move")].value
    if cost == PROHIBITED:
        return "no entry"
    points = points_text(round(float(str(cost)) * MOVEMENT_POINT))
    if feature in game.legend.hexsides:
        return f"+{points} to cross" if cost else "nothing extra"
    return f"{points} along it" if feature in game.legend.routes else points
