"""8.0 Stacking."""

from collections.abc import Sequence

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.maybe import Maybe, known
from assistant.rules.objective_moscow.air.airfields import based
from assistant.rules.objective_moscow.alliances import friendly_sides, on_the_ground
from assistant.rules.objective_moscow.terms import terms
from assistant.rules.objective_moscow.units import CRUISE_MISSILE, is_air, is_hq
from assistant.units import Unit
from protocol.prompts import Note

LIMIT, WITH_AN_HQ, IN_1998, WITH_AIRCRAFT = 3, 4, 4, 5


def has_room(position: Position, unit: Unit, label: Hex) -> Maybe:
    """For a land unit, as the others now stand."""
    others = [other for other in counted_in(position, unit.side, label) if other.id != unit.id]
    return known(unit.face.type == CRUISE_MISSILE or not stacking_bar(position, label, [unit, *others]))


def counted_in(position: Position, side: str, label: Hex) -> list[Unit]:
    """The Friendly units that count towards a hex's limit. Aircraft that are out on a mission keep their places."""
    friends, there = (
        friendly_sides(position, side),
        (*on_the_ground(position).get(label, ()), *based(position).get(label, ())),
    )
    return [unit for unit in there if unit.side in friends and unit.face.type != CRUISE_MISSILE]


def stacking_bar(position: Position, label: Hex, units: Sequence[Unit]) -> Note | None:
    """Why these may not end a movement phase together. Aircraft on their own are a matter for their airbase."""
    land = [unit for unit in units if not is_air(unit) and unit.face.type != CRUISE_MISSILE]
    headquarters, aircraft = sum(map(is_hq, land)), sum(map(is_air, units))
    limit, case = (IN_1998, "22.6") if terms(position).is_future else (LIMIT, "8.0")
    if headquarters > 1:
        return Note("8.11", f"Hex {label} may hold only one headquarters.")
    if headquarters and len(land) - 1 > WITH_AN_HQ:
        return Note("8.11", f"Hex {label} may hold only {WITH_AN_HQ} land units besides its headquarters.")
    if not headquarters and len(land) > limit:
        return Note(case, f"Hex {label} may hold only {limit} land units.")
    if land and len(land) + aircraft > WITH_AIRCRAFT:
        return Note("8.13", f"Hex {label} may hold only {WITH_AIRCRAFT} land and air units together.")
    return None


def overstacked(position: Position, side: str) -> list[Hex]:
    """The hexes over their limit in which a side has a land unit."""
    aircraft = based(position)
    return sorted(
        label
        for label, stack in on_the_ground(position).items()
        if (len(stack) > LIMIT or label in aircraft or sum(map(is_hq, stack)) > 1)
        and any(unit.side == side for unit in stack)
        and stacking_bar(position, label, counted_in(position, side, label))
    )
