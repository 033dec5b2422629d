"""A map that is put together from single sheets, each of which is a map of its own and is entered only once."""

from collections.abc import Mapping
from dataclasses import replace

from assistant.board import seams_of
from assistant.facts import OFF_MAP, Fact, Facts, as_words, complete_key, feature_key, holds_on_every_map
from assistant.grid import Grid
from assistant.hexes import Hex, Hexes
from assistant.maps import Legend

WHOLE = ""
"""In place of a sheet's name, for what belongs to no one sheet."""


def composed(parts: Mapping[str, Facts], own: Facts, legend: Legend) -> dict[str, Fact]:
    """`parts` are the sheets' facts by their names, and `own` says how they join."""
    facts: dict[str, Fact] = {}
    for sheet, known in parts.items():
        for key, fact in known.items():
            if key.startswith(("place/", "complete/")):
                facts = _as_part(sheet, key, fact, legend, known, facts)
            elif not holds_on_every_map(key):
                facts[key] = fact
    facts |= {key: fact for key, fact in own.items() if not key.startswith("complete/")}
    for name in (*legend.layers, *legend.places):
        # Where sheets only touch, the hexsides between them are on neither.
        is_joined_up = name in legend.places or not seams_of(own) or complete_key(name) in own
        if is_joined_up and all(found := [facts.get(complete_key(name, sheet)) for sheet in parts]):
            facts[complete_key(name)] = next(filter(None, found))
    return facts


def _as_part(sheet: str, key: str, fact: Fact, legend: Legend, known: Facts, facts: dict[str, Fact]) -> dict[str, Fact]:
    """What is all of a layer or a place on one sheet is only part of it on the whole map."""
    kind, name = key.split("/")[:2]
    labels, group = as_words(fact.value) if kind == "place" else (), legend.group_of(name)
    if labels and not group:
        return facts | {key: fact}
    features = {feature_key(group.id, label): replace(fact, value=name) for label in labels} if group else {}
    facts.update({each: said for each, said in features.items() if each not in known})
    facts[complete_key(name, sheet)] = replace(fact, value=True)
    return facts


def shared_out(
    changes: Mapping[str, Fact | None], sheets: Mapping[str, Grid], grid: Hexes, legend: Legend
) -> dict[str, dict[str, Fact | None]]:
    """Each change under the sheets that it is about, in their own labels. None forgets a fact."""
    aliases: dict[Hex, list[Hex]] = {}
    for label, top in grid.covered.items():
        aliases.setdefault(top, [top]).append(label)

    def on(sheet: Grid, label: Hex) -> Hex | None:
        labels = aliases.get(grid.covered.get(label, label), (label,))
        return label if label == OFF_MAP else next((each for each in labels if each in sheet.cubes), None)

    def share(key: str, fact: Fact | None, sheet: Grid) -> tuple[str, Fact | None] | None:
        match key.split("/"):
            case ["sheet", name]:
                return (key, fact) if name == sheet.sheet else None
            case ["complete", name, *only]:
                return (complete_key(name), fact) if only in ([], [sheet.sheet]) else None
            case ["place", name]:
                labels = sorted(filter(None, (on(sheet, label) for label in as_words(fact.value)))) if fact else []
                is_all = fact and (legend.group_of(name) or len(labels) == len(as_words(fact.value)))
                return key, replace(fact, value=tuple(labels)) if fact and is_all else None
            case (["terrain" as kind, *ends] | ["hexside" | "feature" as kind, _, *ends]) as words:
                own = [found for label in ends if (found := on(sheet, label))]
                head = words[: 1 if kind == "terrain" else 2]
                return ("/".join([*head, *sorted(own)]), fact) if len(own) == len(ends) else None
        return None

    shares: dict[str, dict[str, Fact | None]] = {name: {} for name in (*sheets, WHOLE)}
    for key, fact in changes.items():
        found = {name: each for name, sheet in sheets.items() if (each := share(key, fact, sheet))}
        for name, (own_key, own_fact) in found.items():
            shares[name][own_key] = own_fact
        if not any(kept for _, kept in found.values()) or (key.startswith("complete/") and len(found) > 1):
            shares[WHOLE][key] = fact
    return shares
