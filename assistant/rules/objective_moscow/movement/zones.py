"""7.0 Zones of Control."""

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe
from assistant.rules.objective_moscow.alliances import friendly_sides, on_the_ground
from assistant.rules.objective_moscow.geography import ALL_SEA, BLOCKED, MAJOR_RIVER, hexside_is
from assistant.rules.objective_moscow.units import CRUISE_MISSILE, HOVERCRAFT, is_hq, is_on_the_ground
from assistant.units import Unit


def zone(position: Position, unit: Unit) -> dict[Hex, Maybe]:
    """The hexes that it may control."""
    if not is_on_the_ground(unit) or is_hq(unit) or unit.face.type in (HOVERCRAFT, CRUISE_MISSILE):
        return {}
    here = unit.location
    around = {
        label: ~hexside_is(position, here, label, BLOCKED, ALL_SEA, MAJOR_RIVER)
        for label in position.board.neighbours[here]
    }
    return {label: controlled for label, controlled in around.items() if controlled.possibly}


@remembered
def zones_against(position: Position, side: str) -> dict[Hex, Maybe]:
    """The hexes that a unit which is not Friendly to a side may control."""
    found: dict[Hex, Maybe] = {}
    for unit in (unit for stack in on_the_ground(position).values() for unit in stack):
        if unit.side not in friendly_sides(position, side):
            for label, controlled in zone(position, unit).items():
                found[label] = found.get(label, NO) | controlled
    return found
