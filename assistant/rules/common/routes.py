"""Picking one of several routes of retreat with as few taps as will tell them apart."""

from collections.abc import Sequence

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.units import Unit
from protocol.prompts import Mark, Option, Prompt

Route = tuple[Hex, ...]
"""It begins with the unit's own hex."""


def retreat_prompt(position: Position, units: Sequence[Unit], length: int) -> Prompt:
    marks = (Mark("hexes", tuple(dict.fromkeys(unit.location for unit in units)), "warn", "retreats"),)
    return Prompt(f"Retreat {length} hex{'es' * (length > 1)}", "; ".join(map(position.name_at, units)), marks=marks)


def through(routes: Sequence[Route], taps: Sequence[Hex]) -> list[Route]:
    return [route for route in routes if set(taps) <= set(route[len(route) > 1 :])]


def is_settled(routes: Sequence[Route]) -> bool:
    return len({(route[-1], frozenset(route)) for route in routes}) <= 1


def route_options(routes: Sequence[Route], sure: Sequence[Route], taps: Sequence[Hex]) -> list[Option]:
    """The ends first. Then, if several routes lead to the one picked, the hexes in which they differ."""
    labels, checked = {route[-1] for route in routes}, {route[-1] for route in sure}
    if taps and len(labels) == 1:
        labels = set().union(*routes) - set(routes[0]).intersection(*routes)
        checked = checked.union(*sure)
    return [Option(label, unchecked=label not in checked) for label in sorted(labels)]
