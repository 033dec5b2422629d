"""Whether a sheet holds every hex that has been named."""

from collections.abc import Iterable, Iterator

from assistant.board import overlaps_of, seams_of
from assistant.errors import BadInput
from assistant.facts import OFF_MAP, Facts, as_words, values_under
from assistant.grid import Grid
from assistant.labels import Hex, split_label
from assistant.setting import Setting

MOST_NAMED = 6


def check_extent(setting: Setting, sheet: Grid) -> None:
    """Within a game, for one of several sheets that have names."""
    forces = (force for scenario in setting.game.scenarios for force in scenario.forces)
    fixed = (label for force in forces for _, label in force.counters if label)
    for labels, why in ((fixed, "which the game's scenarios name"), (hexes_named(setting.facts), "which has entries")):
        check_on(sheet.cubes, (label for label in labels if split_label(label)[0] == sheet.sheet), why)
    joins = (*seams_of(setting.facts), *overlaps_of(setting.facts))
    joined = (label for pair in joins for label in pair if split_label(label)[0] == sheet.sheet)
    check_on(sheet.cubes, joined, "where you have joined sheets")


def listed(labels: Iterable[Hex]) -> str:
    ordered = sorted(labels)
    more = f" and {len(ordered) - MOST_NAMED} more" if len(ordered) > MOST_NAMED else ""
    return ", ".join(ordered[:MOST_NAMED]) + more


def check_on(there: Iterable[Hex], wanted: Iterable[Hex], why: str) -> None:
    if lost := set(wanted).difference(there):
        raise BadInput(f"that would leave off the map {listed(lost)}, {why}")


def hexes_named(facts: Facts) -> Iterator[Hex]:
    yield from (label for (label,), _ in values_under(facts, "terrain"))
    yield from (label for (_, label), _ in values_under(facts, "feature"))
    yield from (label for _, labels in values_under(facts, "place") for label in as_words(labels))
    yield from (label for (_, *ends), _ in values_under(facts, "hexside") for label in ends if label != OFF_MAP)
