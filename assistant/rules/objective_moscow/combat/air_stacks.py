"""11.32 The phasing side's aircraft over each hex, from the top down, and who may go up against them."""

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.objective_moscow.air import bases
from assistant.rules.objective_moscow.alliances import friendly_sides, held_against
from assistant.rules.objective_moscow.marks import AIRBORNE
from assistant.rules.objective_moscow.units import BOMBER, FIGHTER, FIGHTER_BOMBER, is_air
from assistant.units import Unit
from protocol.prompts import Note

INTERCEPTED = "intercepted"
"""The mark of an aircraft that has had its one interception of the Game-Turn (4.3)."""
ORDER = FOR_NOW + "air-stack/"
"""With a hex, the aircraft that their owner has put on top."""
_USUAL_ORDER = {FIGHTER: 0, FIGHTER_BOMBER: 1, BOMBER: 2}


@remembered
def raids(position: Position) -> dict[Hex, list[Unit]]:
    """In a typed position, an aircraft that stands on the enemy is in the air."""
    side, found = position.state.phasing, dict[Hex, list[Unit]]()
    for unit in position.friends(side):
        if AIRBORNE in unit.marks or (is_air(unit) and unit.location in held_against(position, side)):
            found.setdefault(unit.location, []).append(unit)
    return {label: _top_first(stack, position.word(ORDER + label).split()) for label, stack in sorted(found.items())}


def _top_first(stack: list[Unit], chosen: list[str]) -> list[Unit]:
    def depth(unit: Unit) -> tuple[int, ...]:
        place = chosen.index(unit.id) if unit.id in chosen else len(chosen)
        return place, _USUAL_ORDER.get(unit.face.type, len(_USUAL_ORDER)), -(air_to_air(unit) or 0)

    return sorted(stack, key=depth)


def air_to_air(unit: Unit) -> int | None:
    """A division in its transports has 1 (13.21)."""
    return 1 if not is_air(unit) else None if unit.is_untried else unit.strength.defense


def opponents(position: Position) -> list[str]:
    return [side for side in position.all_sides if side not in friendly_sides(position, position.state.phasing)]


def bar(position: Position, unit: Unit, target: Hex) -> Note | None:
    """Why an aircraft may not intercept over a hex."""
    if unit.face.type not in (FIGHTER, FIGHTER_BOMBER):
        return Note("4.2", f"{position.name_at(unit)} is neither a fighter nor a fighter-bomber.")
    if INTERCEPTED in unit.marks:
        return Note("4.3", f"{position.name_at(unit)} has intercepted in this Game-Turn.")
    return bases.flight_bar(position, unit, target)


@remembered
def on_alert(position: Position, side: str) -> list[Unit]:
    """A side's aircraft that are on the ground."""
    return [unit for unit in position.friends(side) if is_air(unit) and AIRBORNE not in unit.marks]


@remembered
def within_reach(position: Position, side: str) -> list[Hex]:
    """The raids that a side can still send something against."""
    ready = [unit for unit in on_alert(position, side) if raids(position) and not bases.grounding(position, unit)]
    return [label for label in raids(position) if any(not bar(position, unit, label) for unit in ready)]


@remembered
def aloft(position: Position, side: str) -> dict[Hex, list[Unit]]:
    """A side's interceptors that are in the air."""
    found: dict[Hex, list[Unit]] = {}
    for unit in position.friends(side):
        if is_air(unit) and AIRBORNE in unit.marks:
            found.setdefault(unit.location, []).append(unit)
    return found


def stack_notes(position: Position, hexes: list[Hex]) -> tuple[Note, ...]:
    stacks = ((label, ", ".join(map(position.name, raids(position)[label]))) for label in hexes)
    return tuple(Note("11.32", f"Over {label}, from the top: {names}.") for label, names in stacks)
