"""6.4 Leaving an airbase and coming back to it.

Whatever here moves a unit may push steps, so a step that is finishing calls `play.done` first.
"""

from collections.abc import Iterable

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.common.hooks import Way, hooks
from assistant.rules.objective_moscow import chapter
from assistant.rules.objective_moscow.air import airfields
from assistant.rules.objective_moscow.air.conditions import breaches, holds
from assistant.rules.objective_moscow.air.rebasing import FLED, Rebase
from assistant.rules.objective_moscow.air.routes import distance, flight_path, in_range, range_of
from assistant.rules.objective_moscow.alliances import held_against
from assistant.rules.objective_moscow.marks import AIRBORNE, DROPPED, LAND, REDEPLOYED
from assistant.rules.objective_moscow.strategic.grid import arrive
from assistant.rules.objective_moscow.supply import status
from assistant.rules.objective_moscow.units import is_air
from assistant.units import Location, Unit
from protocol.prompts import Note


def may_base(position: Position, unit: Unit, label: Hex) -> Maybe:
    """Whether a hex is a Friendly airbase or carrier with room for this aircraft."""
    return holds(airfields.basing(position, [unit], label))


def base_of(position: Position, unit: Unit) -> Location:
    """Where it stands or, while it is in the air, where it took off."""
    return airfields.home(position, unit)


def grounding(position: Position, unit: Unit) -> Note | None:
    """Why an aircraft may not take off just now, whatever its target."""
    if not unit.on_map:
        return Note("6.41", f"{position.name(unit)} is not at an airbase on the map.")
    if AIRBORNE in unit.marks:
        return Note("6.41", f"{position.name_at(unit)} is in the air already.")
    if FLED in unit.marks:
        return Note("11.31", f"{position.name_at(unit)} was forced to ferry in this Player-Turn.")
    if REDEPLOYED in unit.marks:
        return Note("9.4", f"{position.name_at(unit)} has ferried in this Player-Turn.")
    if bar := hooks(position).mover_bar(position, unit):
        return bar
    purpose = status.Purpose.MOVEMENT if position.state.phase == LAND else status.Purpose.COMBAT
    if unit.location not in airfields.fleets(position) and not status.is_supplied(position, unit, purpose):
        return Note("6.32", f"{position.name_at(unit)} is out of supply.")
    return None


def target_bar(position: Position, unit: Unit, target: Hex) -> Note | None:
    """Why an aircraft or an airborne division may not fly to that hex in particular."""
    start = base_of(position, unit)
    if not in_range(position, unit, start, target).possibly:
        far = f"{target} is {distance(position, start, target)} hexes away"
        return Note("3.34" if is_air(unit) else "13.24", f"{far}, and {position.name(unit)} flies {range_of(unit)}.")
    return next(iter(breaches(airfields.admission(position, unit, target))), None)


def flight_bar(position: Position, unit: Unit, target: Hex) -> Note | None:
    """Why an aircraft may not fly a mission to that hex, or intercept over it."""
    return grounding(position, unit) or target_bar(position, unit, target) or chapter.attack_bar(position, unit, target)


def flight_warnings(position: Position, unit: Unit, target: Hex) -> list[Note]:
    """What the flight would bring about, such as a Neutral's entry into the war (16.12)."""
    return chapter.warnings(position, unit, flight_path(position, unit, target))


def take_off(play: Play, unit: Unit, target: Hex) -> None:
    """It checks nothing and logs nothing."""
    flier = play.now.unit(unit.id)
    play.note(airfields.FLEW_FROM + unit.id, base_of(play.now, flier))
    chapter.travel(play, flier, flight_path(play.now, flier, target), Way.FLIGHT, AIRBORNE)


def return_to_base(play: Play, units: Iterable[Unit]) -> None:
    """Those that are in the air fly home, airborne divisions too. Any that cannot are seen to by steps pushed here."""
    homeless = []
    for unit in [unit for unit in play.now.on_map(unit.id for unit in units) if AIRBORNE in unit.marks]:
        base = base_of(play.now, unit)
        if base not in held_against(play.now, unit.side):
            play.unmark([unit], AIRBORNE, DROPPED)
            arrive(play, unit, base, Way.FLIGHT)
        elif is_air(unit):
            homeless.append(unit)
        else:
            chapter.eliminate(play, unit, "11.65", "it has no base to go back to")
    evacuate(play, homeless, "11.65", within_range=True)


def evacuate(play: Play, units: Iterable[Unit], case: str, within_range: bool = False) -> None:
    """Aircraft on the ground must leave for another base, which steps pushed here ask their owner for."""
    leaving: dict[str, list[tuple[str, Hex]]] = {}
    for unit in play.now.on_map(unit.id for unit in units):
        if unit.side != NEUTRAL:
            leaving.setdefault(unit.side, []).append((unit.id, unit.location))
    if leaving:
        play.push(*(Rebase(side, tuple(flight), case, within_range) for side, flight in leaving.items()))
