"""The tables of charts and counters, which game data, copies and positions share, as facts and back."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any

from assistant.effects import COST, MULTIPLIER, Effect
from assistant.errors import BadInput
from assistant.facts import (
    PROHIBITED,
    Fact,
    Facts,
    Need,
    Value,
    as_words,
    cell_key,
    chart_key,
    figure_key,
    mix_key,
    roster_key,
    values_under,
)
from assistant.files.mistakes import apart, attempt
from assistant.files.section import Section, key_for, one_of, parse_number, slug
from assistant.game import Game, Table
from assistant.limits import MOST_UNITS, at_most
from assistant.maps import Legend
from assistant.search import MOVEMENT_POINT
from assistant.units import Face, Factors

CHART_KEYS = ("terrain", "cells", "figures", "mix", "rosters")
UNKNOWN_CELL = "?"
DIE_FACES = range(1, 7)

_COUNTER_FIGURES = ("personnel-", "personnel-reduced-", "steps-", "counters-")
"""Each begins the name of a figure that is read off the counters, and a face's key ends it."""
_CELL_FIGURE = re.compile(r"[a-z-]+-cell-[0-9]+-[0-9]+")
"""A cell of a chart that is read with two dice."""
_BETWEEN_COUNTERS = re.compile(r"[;\n]|,(?!5)|(?<!\b0),")
"""The comma of 0,5 parts nothing."""

Entries = Iterator[tuple[str, Value]]


def read_charts(section: Section, legend: Legend, tables: Mapping[str, Table]) -> dict[str, Value]:
    terrain, cells, figures, mixes, rosters = map(section.part, CHART_KEYS)
    values = dict(_read_terrain(terrain, legend))
    for key, name in cells.known(tables, "table"):
        values.update(_read_rows(cells.part(key), tables[name]))
    values.update(_read_counters(mixes, lambda face: mix_key(slug(face)), parse_mix))
    values.update(_read_counters(rosters, lambda name: roster_key(key_for(name)), partial(parse_roster, legend=legend)))
    for name in figures:
        with apart():
            values[figure_key(key_for(name))] = figures.whole(name)
    return values


def read_sourced_charts(data: Section, legend: Legend, tables: Mapping[str, Table]) -> dict[str, Fact]:
    """A game's `[[charts]]`, each of which names its source."""
    facts: dict[str, Fact] = {}
    for part in attempt(lambda: data.sections("charts"), list[Section]()):
        part.allow("source", *CHART_KEYS)
        source = attempt(partial(part.text, "source"), "")
        facts |= {key: Fact(value, source) for key, value in read_charts(part, legend, tables).items()}
    return facts


def check_names(section: Section, game: Game, others: Collection[Face] = ()) -> None:
    """A mix, roster or figure that nothing in the game uses is harmless, but is most likely misspelt."""
    forces = [force for scenario in game.scenarios for force in scenario.forces]
    faces = {*others, *(face for force in forces for face, _ in force.counters)}
    fronts = sorted({face.untried.key for face in faces if not (face.factors.strength and face.factors.strength.range)})
    unlisted = tuple(f"{force.nation}-" for force in forces if force.rosters)  # only the owner knows their counters
    rosters = sorted({roster.id for force in forces for roster in force.rosters})
    kinds = (*unlisted, *(face.untried.key.rpartition("u-")[0] for face in faces))
    printed = [key_for(name) for name in section.part("figures") if _is_on_a_counter(key_for(name), kinds)]
    cells = [key_for(name) for name in section.part("figures") if _CELL_FIGURE.fullmatch(key_for(name))]
    figures = [*map(key_for, game.figures), *printed, *cells]
    fronts += [name.removeprefix("steps-") for name in printed if name.startswith("steps-")]  # its back is reduced
    for part, kind, known in (
        ("mix", "counter", fronts),
        ("rosters", "roster", rosters),
        ("figures", "figure", figures),
    ):
        for name in (entries := section.part(part)):
            if part != "mix" or not slug(name).startswith(unlisted):
                with apart(), entries.at(name):
                    one_of(key_for(name), known, kind)


def _is_on_a_counter(figure: str, kinds: tuple[str, ...]) -> bool:
    return any(figure.startswith(name) and figure.removeprefix(name).startswith(kinds) for name in _COUNTER_FIGURES)


def _read_counters(section: Section, key_of: Callable[[str], str], parse: Callable[[str], tuple[str, ...]]) -> Entries:
    """A few characters, such as "x999", stand for many counters, so they are counted as they come."""
    count = 0

    def counted(text: str) -> tuple[str, ...]:
        nonlocal count
        counters = () if count > MOST_UNITS else parse(text)
        count += len(counters)
        return counters

    for name in section:
        with apart():
            yield key_of(name), tuple(sorted(chain.from_iterable(section.each(name, counted))))
        section.at_most(name, MOST_UNITS, count, "counters")


def _read_terrain(section: Section, legend: Legend) -> Entries:
    for key, name in section.known(legend.terrains + legend.layers, "terrain"):
        entry = section.part(key)
        entry.allow(*(effect.name for effect in legend.effects))
        for effect in (effect for effect in legend.effects if effect.name in entry):
            with apart():
                yield chart_key(name, effect.name), _read_effect(entry, effect)


def _read_effect(entry: Section, effect: Effect) -> Value:
    if effect.kind == COST:
        with entry.at(effect.name):
            return parse_cost(str(entry.raw(effect.name)))
    return entry.within(effect.name, 1, 99) if effect.kind == MULTIPLIER else entry.whole(effect.name)


def parse_cost(text: str) -> Value:
    if slug(text) == PROHIBITED:
        return PROHIBITED
    cost = parse_number(text).limit_denominator(10**9)  # a third comes back from the file as 0.3333333333333333
    if MOVEMENT_POINT % cost.denominator:
        raise BadInput(f"{cost} is not a whole number of halves, thirds or quarters")
    return int(cost) if cost.denominator == 1 else float(cost)


def _read_rows(section: Section, table: Table) -> Entries:
    for key in section:
        with apart(), section.at(key):
            cells = section.words(key)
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
    counters = [Factors.parse(factors) for factors in _counted(text)]
    if any(factors.strength is None for factors in counters):
        raise BadInput("a mix lists the strengths on the backs of the counters")
    return tuple(sorted(map(str, counters)))


def parse_roster(text: str, legend: Legend, usual: str = "") -> tuple[str, ...]:
    """ "infantry U-8 x3, 3-1-7/1-9" is four counters. One with no type is the `usual`, or else a gun."""
    counters = []
    for counter in _counted(text):
        named = re.match(r"\s*([a-z]{2,}(?:[ -][a-z]{2,})*)\s+", counter)
        factors = Factors.parse(counter[named.end() :] if named else counter)
        has_range = factors.strength and factors.strength.range
        if not (named or usual or has_range):
            raise BadInput(f"say what type {factors} is, as in infantry {factors}, or write a gun like 3-1-7/1-9")
        kind = one_of(named[1], legend.types, "type") if named else usual or "artillery"
        counters.append(f"{kind} {factors}")
        if kind == "artillery" and not has_range and not legend.has_plain_guns:
            raise BadInput(f"artillery has five factors, like 3-1-7/1-9, and not {factors}")
    return tuple(sorted(counters))


def read_counters(need: Need, text: str, legend: Legend) -> tuple[str, ...]:
    """The answer to a question about a mix or a roster."""
    if need.answer == "mix":
        return parse_mix(text)
    is_allowance = need.answer == "front" and text.strip().isdecimal()
    counters = parse_roster(f"U-{text}" if is_allowance else text, legend, *need.options)
    if counters and not need.least <= len(counters) <= need.most:
        raise BadInput(f"{text.strip()!r} is {len(counters)} counters, where the rules have {need.most}.")
    return counters


def _counted(text: str) -> list[str]:
    counters: list[str] = []
    for part in filter(str.strip, _BETWEEN_COUNTERS.split(text)):
        counter, *counts = re.split(r"[x×*]", part.lower())
        if len(counts) > 1 or not all(re.fullmatch(r"\s*[0-9]{1,3}\s*", count) for count in counts):
            raise BadInput(f"{part.strip()!r} is not like 3-2-12 x2")
        counters += [counter] * (int(counts[0]) if counts else 1)
        at_most(MOST_UNITS, len(counters), "counters")
    return counters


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
    for part, kind in (("mix", "mix"), ("rosters", "roster")):
        for (name,), counters in values_under(facts, kind):
            parts[part][name] = [f"{counter} x{count}" for counter, count in Counter(as_words(counters)).items()]
    parts["figures"] = {name: figure for (name,), figure in values_under(facts, "figure")}
    return {name: part for name, part in parts.items() if part}
