"""12.0, 15.0 and 16.0: what rivers, hills and the DMZ do."""

from assistant.engine.position import Position
from assistant.games.dmz import rulings
from assistant.games.dmz.armies import NORTH, SOUTH, is_infantry, is_invasion, is_tank
from assistant.games.dmz.places import DMZ, HILLS, in_dmz
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe, any_of
from assistant.rules.common.costs import FREE, ROUTES, Cost, chart_cost, route_of
from assistant.rules.common.hooks import Way
from assistant.rules.common.shifts import NO_SHIFT, Shift
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.hooks.movement import FALLING_BACK
from assistant.setting import RIVER, Ground
from assistant.units import Unit
from protocol.prompts import Note

STREAM = "stream"
ON_FOOT = 8


def river(ground: Ground) -> str | None:
    return RIVER if RIVER in ground.layers else None


def hex_cost(position: Position, unit: Unit, ground: Ground) -> Cost:
    setting, route = position.setting, route_of(ground)
    if ground.terrain == DMZ and is_invasion(position) and not position.is_on(rulings.ROADS_CROSS_THE_DMZ):
        return chart_cost(setting, DMZ)
    if (
        "trail" in ground.layers
        and unit.side == SOUTH
        and unit.allowance == ON_FOOT
        and position.is_on(rulings.FAST_TRAILS)
    ):
        return Cost.of(1 / 4)
    if route:
        return chart_cost(setting, route)
    if ground.terrain in HILLS and is_infantry(unit) and unit.allowance == ON_FOOT:
        return Cost.of(3)
    return chart_cost(setting, "clear" if ground.terrain == DMZ and not is_invasion(position) else ground.terrain)


def hexside_cost(position: Position, ground: Ground) -> Cost:
    water = next((kind for kind in (RIVER, STREAM) if kind in ground.layers), None)
    if not water or (route_of(ground) and not position.is_on(rulings.RIVERS_COST_ON_ROADS)):
        return FREE
    return chart_cost(position.setting, water)


def step_bar(position: Position, unit: Unit, ground: Ground, way: Way) -> Note | None:
    if way in FALLING_BACK and RIVER in ground.layers:
        return Note("12.0", "No unit retreats across a river, even by road.")
    if way is Way.EXIT and unit.side == NORTH and not route_of(ground):
        return Note("14.12", "North Korean units leave the map only by road or trail.")
    roads = ROUTES if position.is_on(rulings.TANKS_USE_TRAILS) else ("road",)
    if is_tank(unit) and ground.terrain in HILLS and ground.layers.isdisjoint(roads):
        return Note("15.21", "Tanks enter rough and mountains only by road.")
    return None


def controls(position: Position, unit: Unit, label: Hex) -> Maybe:
    """15.22. The roads are looked for only once both hexes are known to be hills."""
    if not is_tank(unit):
        return YES
    in_hills = position.setting.terrain_in(unit.location, HILLS) & position.setting.terrain_in(label, HILLS)
    has_road = position.setting.on_route(label, ROUTES) if in_hills.possibly else YES
    return has_road if in_hills.surely or has_road.surely else ~in_hills


def shift_out_of_dmz(combat: Combat) -> Shift:
    """16.0"""
    inside = any_of(in_dmz(combat.position, unit.location) for unit in combat.attackers)
    if inside.surely:
        return Shift(1, (Note("16.0", "Attacking out of the DMZ: 1 more column left"),))
    return Shift(0, needs=tuple(inside.needs), doubt=1) if inside.possibly else NO_SHIFT
