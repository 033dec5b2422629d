"""Supply lines in words that follow a unit's name. A line that has not changed is the same object as before."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.rules.objective_moscow.alliances import on_the_ground
from assistant.rules.objective_moscow.camouflage import is_hidden_from
from assistant.rules.objective_moscow.geography import ALL_SEA, BLOCKED, PRIMARY_RAIL, RAIL, ROAD
from assistant.rules.objective_moscow.supply.flood import Path
from assistant.rules.objective_moscow.supply.ground import SEAMS, TERRAIN, Gap
from assistant.supply import SupplyLine
from assistant.units import Unit

BORDERS = "borders"
_ROUTES = {ROAD: "road", RAIL: "railroad", PRIMARY_RAIL: "primary railroad"}
_shared = lru_cache(maxsize=4096)


@_shared
def ruled(is_open: bool | None, text: str) -> SupplyLine:
    return SupplyLine(is_open, text)


@_shared
def traced(goal: str, path: Path) -> SupplyLine:
    return SupplyLine(True, f"traces to {goal or 'a headquarters that is declared in supply'} at {path[-1]}", path)


@_shared
def unknown(task: str, path: Path = ()) -> SupplyLine:
    return SupplyLine(None, f"counts as supplied while its line is unknown: {task}", path)


@_shared
def cut(path: Path, label: Hex) -> SupplyLine:
    return SupplyLine(False, f"is cut at {label}", path, label)


@_shared
def cut_by(line: SupplyLine, enemy: str) -> SupplyLine:
    return replace(line, text=f"{line.text} by {enemy}")


@_shared
def lost(goal: str, path: Path) -> SupplyLine:
    return SupplyLine(False, f"needs {goal}, and its side does not hold {path[-1]}", path, path[-1])


@_shared
def out_of_reach(goal: str, route: str, length: int) -> SupplyLine:
    hexes = f"{length} hex{'es' * (length > 1)}"
    return SupplyLine(False, f"has no {_ROUTES[route]} to {goal}, and no supplied headquarters, within {hexes}")


@_shared
def left_out(path: Path, capacity: int) -> SupplyLine:
    text = f"reaches the port at {path[-1]}, but the {capacity} places on that road are allotted to others"
    return SupplyLine(False, text, path, path[-1])


@_shared
def with_the_other(line: SupplyLine, purpose: str, other: SupplyLine, other_purpose: str) -> SupplyLine:
    return replace(line, text=f"{line.text} (for {purpose}); for {other_purpose} it {other.text}")


def to_draw(gap: Gap, titles: Mapping[str, str]) -> str:
    missing, first, last = gap.missing, gap.hexes[0], gap.hexes[-1]
    if missing in _ROUTES:
        return f"draw the {_ROUTES[missing]}s {f'around {first}' if first == last else f'from {first} towards {last}'}"
    if missing in (BLOCKED, ALL_SEA):
        return f"draw the {missing} hexsides around {first}"
    if missing in (TERRAIN, BORDERS):
        return f"enter the {missing} around {last}"
    if missing == SEAMS:
        return f"join the sheets, beginning at {last}"
    return f"enter {titles[missing]}, beginning near {last}"


def is_secret(position: Position, unit: Unit) -> bool:
    return any(is_hidden_from(position, side, unit) for side in position.all_sides if side != unit.side)


def public_name(position: Position, unit: Unit) -> str:
    """14.0 What every seat may read."""
    if is_secret(position, unit):
        return f"a camouflaged {position.side_name(unit.side)} unit"
    return position.name(unit)


@remembered
def occupant(position: Position, label: Hex) -> str:
    """ "" if the hex is empty."""
    stack = on_the_ground(position).get(label)
    return public_name(position, min(stack, key=lambda unit: is_secret(position, unit))) if stack else ""
