"""18.2, 15.2 Where a unit may be put on the map."""

from dataclasses import replace

from assistant.engine.position import Position, remembered
from assistant.game import Force, Zone
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe
from assistant.rules.common.hooks import Placement
from assistant.rules.common.set_up import PlacementInStacks
from assistant.rules.objective_moscow.alliances import NATION_IN, held_against
from assistant.rules.objective_moscow.arrivals.regions import AIRBASE, CARRIER, FRIENDLY, UNSURE, Area, area_of
from assistant.rules.objective_moscow.arrivals.schedule import is_called_off as is_called_off
from assistant.rules.objective_moscow.geography import SEA, hexes_of, printed
from assistant.rules.objective_moscow.movement.reach import reach_for
from assistant.rules.objective_moscow.nations.control import is_friendly
from assistant.rules.objective_moscow.units import is_air, is_hq, is_land
from assistant.units import Face, Unit
from protocol.prompts import Note

LARGEST_STACK = 5
ON_THE_BORDER = "infantry_on_the_border"
"""In a scenario's `[special]`: how many divisions each side sets up next to the other's country."""


def placement(position: Position, unit: Unit) -> Placement:
    force = position.scenario.listed(unit.force)
    zone, bases = force.zone or Zone(""), frozenset[Hex]()
    own = _printed_hexes(position, force.id).get(unit.id) if force.has_hexes else None
    if zone.points:
        hexes = _after_moving(position, unit, zone, own or printed(position, *zone.hexes))
    elif own:
        hexes = dict.fromkeys(own - held_against(position, unit.side), YES)
    elif is_air(unit):
        hexes, bases = _for_aircraft(position, zone, unit.side), area_of(position, AIRBASE).sure
    else:
        hexes = _open_hexes(position, zone, unit.side, is_land(unit))
    most = 1 if is_hq(unit) else LARGEST_STACK
    return PlacementInStacks(hexes, _instruction(position, force, unit), most, bases)


def in_region(position: Position, zone: Zone, label: Hex) -> Maybe:
    return area_of(position, zone.region).has(label)


def set_up_breaches(position: Position, side: str) -> list[Note]:
    """21.1, 21.2 A border that has not been entered is left to the players."""
    if not (owed := position.scenario.special.whole(ON_THE_BORDER, 0)):
        return []
    foreign = {nation for other in position.scenario.sides if other.id != side for nation in other.nations[:1]}
    across = "/".join(f"beside-{country}" for country, nation in NATION_IN.items() if nation in foreign)
    border = area_of(position, across).possible
    count = sum(unit.face.type == "infantry" and unit.location in border for unit in position.friends(side))
    case = next((force.case for force in position.scenario.forces_of(side)), "")
    return [Note(case, f"The border needs {owed} infantry divisions, and has {count}.")] * (count < owed)


def _instruction(position: Position, force: Force, unit: Unit) -> Note:
    name, where = f"{position.game.nations[force.nation].name} {force.name}", force.zone.text if force.zone else ""
    bases = " Aircraft go on airbases." * (is_air(unit) and AIRBASE not in where and "naval" not in where)
    return Note(force.case, f"{'Set up' if force.is_initial else 'Bring on'} the {name} {where}.{bases}")


@remembered
def _open_hexes(position: Position, zone: Zone, side: str, is_ashore: bool) -> dict[Hex, Maybe]:
    area = area_of(position, zone.region)
    if zone.hexes or zone.edge:
        named = zone.on(position.board.grid)
        area = area.within(Area(named, named))
    shut = held_against(position, side) | (hexes_of(position, SEA) if is_ashore else frozenset())
    found = {label: YES if label in area.sure else UNSURE for label in sorted(area.possible - shut)}
    if FRIENDLY not in zone.region.split():
        return found
    held = ((label, inside, is_friendly(position, side, label).value) for label, inside in found.items())
    return {label: inside if is_ours else UNSURE for label, inside, is_ours in held if is_ours is not False}


def _for_aircraft(position: Position, zone: Zone, side: str) -> dict[Hex, Maybe]:
    """Each sure airbase is vetted again, with its room. A zone that names a country makes that country Friendly."""
    bases = f"{AIRBASE}/{CARRIER}" if CARRIER in zone.region else AIRBASE
    return _open_hexes(position, replace(zone, region=f"{zone.region or FRIENDLY} {bases}"), side, False)


@remembered
def _printed_hexes(position: Position, force_id: str) -> dict[str, frozenset[Hex]]:
    """By unit. The units of a force are in the order of its list, unless a typed position has only some of them."""
    force, units = position.scenario.listed(force_id), position.units_of(force_id)
    labels = [label or "" for _, label in force.counters]
    if len(units) < len(labels):
        return {unit.id: printed(position, *labels) for unit in units}
    labels += [roster.hex or "" for roster in force.rosters for _ in range(roster.count)]
    return {unit.id: printed(position, label) for unit, label in zip(units, labels, strict=False)}


def _after_moving(position: Position, unit: Unit, zone: Zone, starts: frozenset[Hex]) -> dict[Hex, Maybe]:
    """19.22 A force moves as its fastest unit does, which is how the airborne division gets mechanized points."""
    counters = position.scenario.listed(unit.force).counters
    pace = max((face for face, _ in counters), key=lambda face: face.factors.allowance, default=unit.face)
    return _reach_from(position, unit.side, pace, zone, starts)


@remembered
def _reach_from(position: Position, side: str, pace: Face, zone: Zone, starts: frozenset[Hex]) -> dict[Hex, Maybe]:
    searches = [reach_for(position, Unit("", side, pace, start), zone.points) for start in sorted(starts)]
    sure = frozenset(label for search in searches for label in search.sure.costs)
    possible = frozenset(label for search in searches for label in search.hopeful.costs)
    area = Area(sure, possible).within(area_of(position, zone.region))
    return {label: YES if label in starts else area.has(label) for label in sorted(area.possible | starts)}
