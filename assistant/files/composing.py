"""A map that is put together from single sheets, each of which is a map of its own and is entered only once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.board import grid_of, seams_of, sheets_of
from assistant.facts import OFF_MAP, Fact, Facts, as_words, complete_key, feature_key, holds_on_every_map
from assistant.hexes import Hex
from assistant.maps import Legend

Changes = Mapping[str, Fact | None]
"""None forgets a fact."""
WHOLE = ""
"""In place of a sheet's name, for what belongs to no one sheet."""


def composed(parts: Mapping[str, Facts], own: Facts, legend: Legend) -> dict[str, Fact]:
    """`parts` are the sheets' facts by their names, and `own` says how they join."""
    facts: dict[str, Fact] = {}
    for sheet, known in parts.items():
        wholes = {key: fact for key, fact in known.items() if key.startswith(("place/", "complete/"))}
        for key, fact in wholes.items():
            facts |= _as_part(sheet, key, fact, legend)
        facts |= {key: fact for key, fact in known.items() if key not in wholes and not holds_on_every_map(key)}
    facts |= {key: fact for key, fact in own.items() if not key.startswith("complete/")}
    for name in (*legend.layers, *legend.places):
        # Where sheets only touch, the hexsides between them are on neither.
        is_joined_up = name in legend.places or not seams_of(own) or complete_key(name) in own
        if is_joined_up and all(found := [facts.get(complete_key(name, sheet)) for sheet in parts]):
            facts[complete_key(name)] = next(filter(None, found))
    return facts


def _as_part(sheet: str, key: str, fact: Fact, legend: Legend) -> dict[str, Fact]:
    """What is all of a layer or a place on one sheet is only part of it on the whole map, unless it is a city."""
    kind, name = key.split("/")[:2]
    labels, group = as_words(fact.value) if kind == "place" else (), legend.group_of(name)
    if labels and not group:
        return {key: fact}
    features = {feature_key(group.id, label): replace(fact, value=name) for label in labels} if group else {}
    return features | {complete_key(name, sheet): replace(fact, value=True)}


def shared_out(changes: Changes, layout: Facts, legend: Legend) -> dict[str, dict[str, Fact | None]]:
    """Each change under the sheets that it is about, in their own labels."""
    covered = grid_of(layout).covered
    sheets = [
        _Sheet(each.sheet, {covered.get(own, own): own for own in each.cubes}, covered) for each in sheets_of(layout)
    ]
    shares: dict[str, dict[str, Fact | None]] = {name: {} for name in (*(each.name for each in sheets), WHOLE)}
    for key, fact in changes.items():
        kept = 0
        for sheet in sheets:
            if share := _share(key, fact, sheet, legend):
                shares[sheet.name].update([share])
                kept += bool(share[1])
        if not kept or (key.startswith("complete/") and kept > 1):
            shares[WHOLE][key] = fact
    return shares


class _Sheet(NamedTuple):
    name: str
    own: Mapping[Hex, Hex]
    """Its label for each of the board's hexes that it has."""
    covered: Mapping[Hex, Hex]

    def labels(self, hexes: Sequence[Hex]) -> tuple[Hex, ...]:
        found = (label if label == OFF_MAP else self.own.get(self.covered.get(label, label)) for label in hexes)
        return tuple(sorted(filter(None, found)))


def _share(key: str, fact: Fact | None, sheet: _Sheet, legend: Legend) -> tuple[str, Fact | None] | None:
    match key.split("/"):
        case ["sheet", name] if name == sheet.name:
            return key, fact
        case ["complete", name, *only] if only in ([], [sheet.name]):
            return complete_key(name), fact
        case ["place", name]:
            listed = as_words(fact.value) if fact else ()
            is_its = legend.group_of(name) or len(sheet.labels(listed)) == len(listed)
            return key, replace(fact, value=sheet.labels(listed)) if fact and is_its else None
        case ["terrain", *ends] | ["hexside" | "feature", _, *ends] if len(own := sheet.labels(ends)) == len(ends):
            return "/".join([*key.split("/")[: -len(ends)], *own]), fact
    return None
