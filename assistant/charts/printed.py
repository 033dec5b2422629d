"""The frame of each chart: its rows and columns, the fact in each cell, and what that may be."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from assistant.effects import COST, MULTIPLIER, SHIFT
from assistant.errors import BadInput
from assistant.facts import PROHIBITED, Value, cell_key, chart_key, figure_key
from assistant.files.charts import DIE_FACES, parse_cost
from assistant.files.section import one_of, parse_number, slug
from assistant.game import Game, Table
from assistant.search import MOVEMENT_POINT, points_text

TERRAIN, FIGURES = "terrain", "figures"
LARGEST = 999
NUMBER_KEYS = tuple(map(str, range(13)))
NOTHING = ("none", "no-effect", "ne", "no-shift")


@dataclass(frozen=True)
class Line:
    """A row or a column."""

    name: str
    title: str
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Slot:
    key: str
    """Of the fact that it holds."""
    title: str
    parse: Callable[[str], Value]


@dataclass(frozen=True, eq=False)
class Printed:
    id: str
    title: str
    rows: tuple[Line, ...]
    columns: tuple[Line, ...]
    slots: dict[tuple[Line, Line], Slot]
    """By row and column. A road, for one, has no cell for a shift."""
    keypad: tuple[str, ...]
    table: Table | None = None
    """If it is read with a die."""
    unused: tuple[Line, ...] = ()
    """Rows of a chart that a whole system shares, for which this game has no use."""

    @property
    def keys(self) -> list[str]:
        return [slot.key for slot in self.slots.values()]

    def slot(self, key: str) -> Slot:
        return next(slot for slot in self.slots.values() if slot.key == key)

    def rank(self, value: Value) -> int:
        """A table lists its results in order, from one side's best to the other's."""
        return self.table.results.index(str(value)) if self.table and self.table.results else int(str(value))


@cache
def charts_of(game: Game) -> dict[str, Printed]:
    charts = [*map(_table, game.tables.values()), _terrain_effects(game), _figures(game)]
    return {chart.id: chart for chart in charts if chart.slots}


def find_chart(game: Game, name: str) -> Printed:
    return charts_of(game)[one_of(name, charts_of(game), "chart")]


def cell_text(value: Value) -> str:
    if isinstance(value, float):
        return points_text(round(value * MOVEMENT_POINT))
    return str(value)


def _table(table: Table) -> Printed:
    rows = tuple(Line(str(die), str(die), (f"die {die}", f"roll {die}")) for die in DIE_FACES)
    columns = tuple(Line(column, column, tuple(column.split(", ")) * (", " in column)) for column in table.columns)
    parse = partial(_result, results=table.results) if table.results else _whole
    slots = {
        (row, column): Slot(
            cell_key(table.id, int(row.name), column.name), f"die {row.name}, column {column.name}", parse
        )
        for row in rows
        for column in columns
    }
    return Printed(table.id, table.title, rows, columns, slots, table.results or NUMBER_KEYS, table)


def _terrain_effects(game: Game) -> Printed:
    def row_of(name: str) -> Line:
        return Line(name, name.replace("-", " ").capitalize(), (f"{name} hex", f"{name} hexside"))

    legend = game.legend
    parsers = {COST: _cost, SHIFT: _shift, MULTIPLIER: _multiplier}
    columns = {Line(effect.name, effect.title, effect.aliases): effect for effect in legend.effects}
    slots = {
        (row, column): Slot(chart_key(row.name, column.name), f"{row.name}, {column.name}", parsers[effect.kind])
        for row in map(row_of, game.terrains + legend.layers)
        for column, effect in columns.items()
        if legend.has_cell(row.name, effect)
    }
    rows = tuple(dict.fromkeys(row for row, _ in slots))
    keypad = (*NUMBER_KEYS[:1], "½", *NUMBER_KEYS[1:9], PROHIBITED)
    unused = tuple(row for row in map(row_of, legend.terrains + legend.layers) if row not in rows)
    return Printed(TERRAIN, "Terrain Effects Chart", rows, tuple(columns), slots, keypad, unused=unused)


def _figures(game: Game) -> Printed:
    """Figures whose titles all begin with the name of one chart, and a colon, are shown under that name."""
    headings = {title.rpartition(": ")[0] for title in game.figures.values()}
    heading = headings.pop() if len(headings) == 1 else ""
    rows = tuple(Line(name, title.removeprefix(f"{heading}: "), (title,)) for name, title in game.figures.items())
    column = Line("number", "Number", ("value", "available"))
    slots = {(row, column): Slot(figure_key(row.name), row.title, _whole) for row in rows}
    return Printed(FIGURES, heading or "Other figures", rows, (column,), slots, NUMBER_KEYS)


def _result(text: str, results: tuple[str, ...]) -> Value:
    if NOTHING[0] in results and _is_nothing(text):
        return NOTHING[0]
    return one_of(text.replace("½", "1/2"), results, "result")


def _is_nothing(text: str) -> bool:
    return text == "-" or slug(text) in NOTHING


def _whole(text: str) -> Value:
    number = parse_number(text.removeprefix("+"))
    if number.denominator != 1 or number > LARGEST:
        raise BadInput(f"expected a whole number up to {LARGEST}, not {text!r}")
    return int(number)


def _cost(text: str) -> Value:
    if slug(text) == "p":
        return PROHIBITED
    cost = 0 if slug(text) in NOTHING else parse_cost(re.sub(r"(?i)^\+|\s*mps?$", "", text))
    if not isinstance(cost, str | tuple) and cost > LARGEST:
        raise BadInput(f"expected a cost up to {LARGEST}, not {text!r}")
    return cost


def _shift(text: str) -> Value:
    if spelt := re.fullmatch(r"(?i)shift (one|two|three) col(s|umns?)?\.? left", text):
        return ("one", "two", "three").index(spelt[1].lower()) + 1
    return 0 if _is_nothing(text) else _whole(re.sub(r"(?i)(?<=\d)\s*(l|left)$", "", text))


def _multiplier(text: str) -> Value:
    times = 1 if _is_nothing(text) else {"doubled": 2, "tripled": 3}.get(slug(text)) or _whole(text.strip("xX× "))
    if not times:
        raise BadInput("expected 1 for no effect, or 2 for doubled, not 0")
    return times
