import argparse
import json
import sys
from pathlib import Path
from typing import Any

from assistant.charts.headings import find_line
from assistant.charts.owned import OwnedChart
from assistant.charts.pasted import read_chart
from assistant.charts.printed import Printed, Slot, charts_of, find_chart
from assistant.charts.sources import Source
from assistant.charts.splitting import LARGEST_FILE, as_text
from assistant.errors import BadInput, reading
from assistant.facts import Value
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy, data_folder

ALL = "all"


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME[/SCENARIO]")
    parser.add_argument("chart", nargs="?", help="the chart to show or change (default: list them)")
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--read", metavar="FILE", help="enter the cells in a CSV or text file; - is standard input")
    many: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
    change.add_argument("--set", metavar="ROW/COLUMN=VALUE", help="enter or correct cells, as 4/A=7", **many)
    change.add_argument("--confirm", metavar="ROW/COLUMN", help="your sheet agrees; `all` is every unverified", **many)
    change.add_argument("--clear", metavar="ROW/COLUMN", help="take back what you entered; `all` is all of it", **many)
    parser.add_argument("--json", action="store_true", help="print the charts as JSON")


def run(options: argparse.Namespace) -> None:
    copy = Copy(*find_scenario(options.game), data_folder())
    if options.chart:
        printed = find_chart(copy.game, options.chart)
        news = _change(OwnedChart(copy, printed, copy.setting().facts), options)
        chart = OwnedChart(copy, printed, copy.setting().facts)
        print(json.dumps(_as_json(chart) | {"notes": news}) if options.json else "\n".join([*news, *_lines(chart)]))
        return
    if options.read or options.set or options.confirm or options.clear:
        raise BadInput(f"name the chart to change: {', '.join(charts_of(copy.game))}")
    facts = copy.setting().facts
    charts = [OwnedChart(copy, printed, facts) for printed in charts_of(copy.game).values()]
    listed = (f"{chart.printed.id:16}{chart.printed.title}: {chart.standing}" for chart in charts)
    print(json.dumps({"charts": list(map(_as_json, charts))}) if options.json else "\n".join(listed))


def _change(chart: OwnedChart, options: argparse.Namespace) -> list[str]:
    printed = chart.printed
    if options.read:
        with reading("standard input" if options.read == "-" else options.read):
            pasted = read_chart(as_text(_content(options.read)), chart.copy.game, printed)
        return [pasted.summary, *chart.enter(pasted.values)]
    owned = [key for key in printed.keys if key in chart.facts and Source.of(chart.facts[key]) is Source.OWNER]
    chart.confirm(_keys(printed, options.confirm, chart.unverified))
    chart.clear(_keys(printed, options.clear, owned))
    return chart.enter(dict(_entry(printed, text) for text in options.set))


def _content(name: str) -> bytes:
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        return file.read(LARGEST_FILE + 1)


def _keys(printed: Printed, texts: list[str], everything: list[str]) -> list[str]:
    return [key for text in texts for key in (everything if text.lower() == ALL else [_slot(printed, text).key])]


def _entry(printed: Printed, text: str) -> tuple[str, Value]:
    cell, equals, value = text.partition("=")
    if not equals:
        raise BadInput(f"--set: {text!r} is not like ROW/COLUMN=VALUE")
    slot = _slot(printed, cell)
    with reading(slot.title):
        return slot.key, slot.parse(value.strip())


def _slot(printed: Printed, text: str) -> Slot:
    """A chart of one column needs only the row."""
    row_name, _, column_name = text.partition("/")
    row = find_line(row_name, printed.rows, "row")
    only = printed.columns[0].name if len(printed.columns) == 1 else ""
    column = find_line(column_name or only, printed.columns, "column")
    if (row, column) not in printed.slots:
        raise BadInput(f"{row.name} has no {column.name}")
    return printed.slots[row, column]


def _lines(chart: OwnedChart) -> list[str]:
    shown = chart.shown
    rows = [["", *shown.columns]]
    for name, cells in zip(shown.rows, shown.cells, strict=True):
        rows.append([name, *((cell.text or "?") + cell.mark for cell in cells)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    queries = (f"Queried: {why}" for why in chart.queries.values())
    return [f"{chart.printed.title}: {chart.standing}", *table, *shown.key, *queries]


def _as_json(chart: OwnedChart) -> dict[str, Any]:
    printed, cells = chart.printed, []
    for (row, column), slot in printed.slots.items():
        fact = chart.facts.get(slot.key)
        known = (
            {"value": fact.value, "source": Source.of(fact).name.lower()} if fact else {"value": None, "source": None}
        )
        cells.append({"row": row.name, "column": column.name, **known, "query": chart.queries.get(slot.key)})
    counts = {"unknown": len(chart.unknown), "unverified": len(chart.unverified), "queried": len(chart.queries)}
    return {"id": printed.id, "title": printed.title, **counts, "cells": cells}
