"""The `[map]` table, which game data, copies and positions share, as facts and back."""

import functools
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from assistant.board import grid_of, on_grid
from assistant.errors import BadInput
from assistant.facts import (
    NONE,
    OFF_MAP,
    Facts,
    Link,
    Value,
    as_words,
    complete_key,
    feature_key,
    hexside_key,
    link_of,
    place_key,
    terrain_key,
    values_under,
)
from assistant.files.mistakes import apart, attempt
from assistant.files.section import Section, one_of, slug
from assistant.files.sheets import SHEET_KEYS, read_sheets, two_hexes, write_sheets
from assistant.hexes import Hex, Hexes
from assistant.maps import Legend

KEYS = (
    *("sheets", "seams", "overlaps", "default", "country", "complete"),
    *("hexes", "features", "hexsides", "routes", "absent"),
)
Entries = Iterator[tuple[str, Value]]


def read_map(section: Section, legend: Legend, shipped: Facts | None = None, partial: bool = False) -> dict[str, Value]:
    """The sheets of the `shipped` map stand in for those that the table does not give.

    A whole map lists the layers that are `unknown`. A `partial` one, which an owner fills in bit by bit, lists those
    that are `complete`, so that leaving something out never turns into a ruling.
    """
    section.allow(*SHEET_KEYS, *KEYS, *["unknown"] * (not partial))
    values, grid = read_sheets(section, shipped or {})
    if default := attempt(lambda: section.name("default", legend.terrains, ""), ""):
        values |= {terrain_key(label): default for label in grid.cubes}
    if not partial:
        unknown = section.each("unknown", lambda name: one_of(name, legend.layers + legend.places, "layer"), ())
        values |= {complete_key(layer): True for layer in legend.layers if layer not in unknown}
        values |= {place_key(place): () for place in legend.places if place not in unknown}
    values.update(section.each("complete", lambda text: _read_complete(text, legend, grid), ()))
    painted = dict(_read_hexes(section.part("hexes"), legend, grid))
    values |= painted
    if country := attempt(lambda: section.name("country", legend.places, ""), ""):
        rivals = group.places if (group := legend.group_of(country)) else ()
        abroad = (as_words(painted.get(place_key(name), ())) for name in rivals if name != country)
        values[place_key(country)] = tuple(sorted(set(grid.cubes).difference(*abroad)))
    values.update(_read_features(section.part("features"), legend, grid))
    values.update(_read_hexsides(section.part("absent"), legend.layers, grid, present=False))
    values.update(_read_hexsides(section.part("hexsides"), legend.hexsides, grid, present=True))
    values.update(_read_routes(section.part("routes"), legend, grid))
    return values


def _read_complete(text: str, legend: Legend, grid: Hexes) -> tuple[str, Value]:
    """ "road", or "road/NW" for one sheet of several."""
    name, _, sheet = text.partition("/")
    name = one_of(name, legend.layers + legend.places, "layer")
    if sheet:
        return complete_key(name, one_of(sheet, grid.by_sheet, "sheet")), True
    return (complete_key(name), True) if name in legend.layers or legend.group_of(name) else (place_key(name), ())


def _read_features(section: Section, legend: Legend, grid: Hexes) -> Iterable[tuple[str, Value]]:
    """What is known of single hexes, which says nothing of the others."""
    found: dict[str, Value] = {}

    def mark(group: str, name: str, text: str) -> None:
        if (earlier := found.setdefault(feature_key(group, label := grid.find(text)), name)) != name:
            raise BadInput(f"hex {label} is already under {earlier}, and a hex has one {group}")

    for key, group in section.known([group.id for group in legend.groups], "feature"):
        answers = section.part(key)
        for spelt, name in answers.known((NONE, *legend.group(group).places), group):
            answers.each(spelt, functools.partial(mark, group, name))
    return found.items()


def _read_hexes(section: Section, legend: Legend, grid: Hexes) -> Entries:
    terrains: dict[Hex, str] = {}
    places: dict[str, set[Hex]] = {}

    def paint(name: str, text: str) -> None:
        if terrains.setdefault(label := grid.find(text), name) != name:
            raise BadInput(f"hex {label} is already {terrains[label]}, and a hex has one terrain")

    for key, name in section.known(legend.terrains + legend.places, "terrain or place"):
        if name in legend.places:
            places.setdefault(name, set()).update(section.each(key, grid.find))
        else:
            section.each(key, functools.partial(paint, name))
    yield from ((terrain_key(label), name) for label, name in terrains.items())
    yield from ((place_key(name), tuple(sorted(labels))) for name, labels in places.items())


def _read_hexsides(section: Section, layers: tuple[str, ...], grid: Hexes, present: bool) -> Entries:
    def find(layer: str, text: str) -> str:
        return _hexside(layer, *two_hexes(text), grid)

    for key, layer in section.known(layers, "hexside"):
        yield from ((hexside, present) for hexside in section.each(key, functools.partial(find, layer)))


def _read_routes(section: Section, legend: Legend, grid: Hexes) -> Entries:
    for key, layer in section.known(legend.routes, "route"):
        routes = section.raw(key)
        is_nested = isinstance(routes, list) and all(isinstance(route, list) for route in routes)
        section.insist(is_nested, key, 'expected a list of routes, such as [["0501", "0502"]]')
        for index, route in enumerate(routes if is_nested else ()):
            with apart():
                for step, (one, other) in enumerate(pairwise(map(str, route)), 1):
                    with section.at(key, index, step):
                        yield _hexside(layer, one, other, grid), True


def _hexside(layer: str, one: str, other: str, grid: Hexes) -> str:
    return hexside_key(layer, *find_link(one, other, grid))


def find_link(one: str, other: str, grid: Hexes) -> Link:
    """The hexside that a person means by two hexes, or by one and "off"."""
    one, other = link_of(*(OFF_MAP if slug(text) == OFF_MAP else grid.find(text) for text in (one, other)))
    if other == OFF_MAP:
        if one == OFF_MAP or len(grid.neighbours(one)) == 6:
            raise BadInput(f"hex {one} is not on the edge of the map")
    elif other not in grid.neighbours(one):
        raise BadInput(f"hexes {one} and {other} do not touch")
    return one, other


def write_map(facts: Facts, legend: Legend, partial: bool = False) -> dict[str, Any]:
    table = write_sheets(facts)
    complete = ["/".join(words) for words, _ in sorted(values_under(facts, "complete"))]
    if partial:
        table["complete"] = [layer for layer in legend.layers if layer in complete]
        entries = [(key.split("/"), fact.value) for key, fact in facts.items()]
    else:
        table["unknown"] = [layer for layer in legend.layers if layer not in complete]
        table["unknown"] += [place for place in legend.places if place_key(place) not in facts]
        entries = list({"/".join(words): (words, value) for words, value in on_grid(facts, grid_of(facts))}.values())
    if others := [name for name in complete if name not in legend.layers]:
        table["complete"] = table.get("complete", []) + others
    parts: dict[str, dict[str, Any]] = {name: {} for name in ("hexes", "features", "hexsides", "routes", "absent")}
    for words, value in sorted(entries, key=lambda entry: (entry[0][0] == "place", entry[0])):
        match words:
            case ["terrain", label]:
                parts["hexes"].setdefault(str(value), []).append(label)
            case ["place", name]:
                parts["hexes"][name] = list(as_words(value))
            case ["feature", group, label]:
                parts["features"].setdefault(group, {}).setdefault(str(value), []).append(label)
            case ["hexside", layer, one, other] if value and layer in legend.routes:
                parts["routes"].setdefault(layer, []).append([one, other])
            case ["hexside", layer, one, other]:
                parts["hexsides" if value else "absent"].setdefault(layer, []).append(f"{one}/{other}")
    return table | {name: part for name, part in parts.items() if part}
