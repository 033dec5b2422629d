"""A `chart` field: the table as it is printed, and the keypad that fills it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mobile.board.finding import HEADINGS
from mobile.cells import Cursor
from mobile.panels.parts import Part, group, part, words
from mobile.player import Player
from protocol.prompts import Chart, Field, Form, Option

QUERY_KEY = "? in a frame: queried"


def chart_field(player: Player) -> Field | None:
    return next((field for field in player.draft.form.fields if field.chart), None) if player.draft else None


def table(player: Player, chart: Chart) -> Iterator[Part]:
    place, typed = player.cursor.place(chart), player.cursor.typed
    yield part("ChartGrid", chart=chart, place=place, typed=typed, picked=lambda cell: player.point(Cursor(cell, True)))
    queried = any(cell.queried for row in chart.cells for cell in row)
    yield from words("Small", "\n".join([*chart.key, *[QUERY_KEY] * queried]))


def keypad(player: Player, form: Form, field: Field) -> Iterator[Part]:
    assert field.chart
    place = player.cursor.place(field.chart)
    where = f"Row {field.chart.rows[place[0]]}, column {field.chart.columns[place[1]]}" if place else ""
    yield part("FooterHead", text=where or "Tap a cell to change it", value="")
    keys = [
        part(
            "Chip",
            option.value,
            text=_label(option),
            disabled=not place,
            action=partial(player.put, form.verb, field.name, option.value),
        )
        for option in field.options
    ]
    yield group("Wrap", keys, "keypad")


def type_in_chart(player: Player, key: str) -> bool:
    """Arrows move, and a key of the keypad is typed out. Enter ends one that begins another, as 1 does 10."""
    field, cursor = chart_field(player), player.cursor
    if not (player.draft and field and field.chart):
        return False
    if key in HEADINGS:
        player.point(cursor.stepped(field.chart, *HEADINGS[key]))
        return True
    if key in ("backspace", "escape") and cursor.typed:
        player.point(replace(cursor, typed=""))
        return True
    typed = cursor.typed + ("" if key == "enter" else key)
    begun = [option for option in field.options if _label(option).casefold().startswith(typed)]
    if not (typed and begun and cursor.place(field.chart)):
        return False
    whole = [option for option in begun if _label(option).casefold() == typed]
    if (key == "enter" and (whole or len(begun) == 1)) or begun == whole:
        player.put(player.draft.form.verb, field.name, (whole or begun)[0].value)
    else:
        player.point(replace(cursor, typed=typed))
    return True


def _label(option: Option) -> str:
    return option.label or option.value
