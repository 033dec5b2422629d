"""The `[terrain]`, `[cells]` and `[mix]` tables, which game data, copies and positions share, as facts and back."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from assistant.errors import BadInput
from assistant.facts import PROHIBITED, Facts, Value, as_words, cell_key, chart_key, mix_key, values_under
from assistant.files.section import Section, one_of, slug
from assistant.game import Legend, Table
from assistant.search import MOVEMENT_POINT
from assistant.units import Factors

CHART_KEYS = ("terrain", "cells", "mix")
UNKNOWN_CELL = "?"
DIE_FACES = range(1, 7)

Entries = Iterator[tuple[str, Value]]


def read_charts(section: Section, legend: Legend, tables: Mapping[str, Table]) -> dict[str, Value]:
    values = dict(_read_terrain(section.section("terrain"), legend))
    cells, mixes = section.section("cells"), section.section("mix")
    for key in cells:
        with cells.at(key):
            table = tables[one_of(key, tables, "table")]
        values.update(_read_rows(cells.section(key), table))
    for face in mixes:
        text = ", ".join(mixes.texts(face))
        with mixes.at(face):
            values[mix_key(slug(face))] = parse_mix(text)
    return values


def _read_terrain(section: Section, legend: Legend) -> Entries:
    for key in section:
        with section.at(key):
            name = one_of(key, legend.terrains + legend.layers, "terrain")
        entry = section.section(key)
        entry.allow("move", "shift")
        if "move" in entry:
            yield chart_key(name, "move"), _read_cost(entry)
        if "shift" in entry:
            yield chart_key(name, "shift"), entry.whole("shift")


def _read_cost(entry: Section) -> Value:
    if slug(str(entry.raw("move"))) == PROHIBITED:
        return PROHIBITED
    cost = entry.number("move")
    if MOVEMENT_POINT % cost.denominator:
        entry.fail("move", f"{cost} is not a whole number of halves, thirds or quarters")
    return int(cost) if cost.denominator == 1 else float(cost)


def _read_rows(section: Section, table: Table) -> Entries:
    for key in section:
        cells = section.text(key).replace(",", " ").replace(";", " ").split()
        with section.at(key):
            die = int(one_of(key, [str(face) for face in DIE_FACES], "die roll"))
            if len(cells) != len(table.columns):
                raise BadInput(f"{len(cells)} cells for {len(table.columns)} columns; write {UNKNOWN_CELL} for a gap")
            for column, cell in zip(table.columns, cells, strict=True):
                if cell != UNKNOWN_CELL:
                    yield cell_key(table.id, die, column), parse_cell(cell, table)


def parse_cell(text: str, table: Table) -> Value:
    if table.results:
        return one_of(text, table.results, "result")
    if not re.fullmatch(r"[0-9]{1,3}", text):
        raise BadInput(f"{text!r} is not a number of points")
    return int(text)


def parse_mix(text: str) -> tuple[str, ...]:
    """ "3-2-12 x2, 1-2-12" is three counters."""
    counters: list[str] = []
    for part in filter(str.strip, re.split(r"[,;\n]", text)):
        factors, *counts = re.split(r"[x×*]", part.lower())
        if len(counts) > 1 or not all(re.fullmatch(r"\s*[0-9]{1,3}\s*", count) for count in counts):
            raise BadInput(f"{part.strip()!r} is not like 3-2-12 x2")
        if (parsed := Factors.parse(factors)).strength is None:
            raise BadInput("a mix lists the strengths on the backs of the counters")
        counters += [str(parsed)] * (int(counts[0]) if counts else 1)
    return tuple(sorted(counters))


def write_charts(facts: Facts, tables: Mapping[str, Table]) -> dict[str, Any]:
    parts: dict[str, dict[str, Any]] = {key: {} for key in CHART_KEYS}
    for (name, column), value in sorted(values_under(facts, "chart")):
        parts["terrain"].setdefault(name, {})[column] = value
    for table in tables.values():
        for die in DIE_FACES:
            row = [facts.get(cell_key(table.id, die, column)) for column in table.columns]
            if any(row):
                text = " ".join(str(cell.value) if cell else UNKNOWN_CELL for cell in row)
                parts["cells"].setdefault(table.id, {})[str(die)] = text
    for (face,), mix in values_under(facts, "mix"):
        parts["mix"][face] = [f"{factors} x{count}" for factors, count in Counter(as_words(mix)).items()]
    return {name: part for name, part in parts.items() if part}
