"""A retreat, for `hexsight ask`."""

from assistant.engine.position import Position
from assistant.engine.rules import Retreats
from assistant.facts import insist
from assistant.rules.objective_moscow.geography import MAJOR_AIRBASE, MINOR_AIRBASE, is_in
from assistant.rules.objective_moscow.results.room import bases_in_range
from assistant.rules.objective_moscow.results.routes import Rout, is_open, retreat_routes
from assistant.rules.objective_moscow.units import is_air, is_naval
from assistant.units import Unit, ids_of


def retreats(position: Position, unit: Unit, length: int) -> Retreats:
    if is_naval(unit):
        return Retreats((unit.location,), displaces=False)  # 13.13
    if is_air(unit):
        bases = bases_in_range(position, unit)
        insist(need for kind in (MAJOR_AIRBASE, MINOR_AIRBASE) for need in is_in(position, unit.location, kind).needs)
        insist(need for room in bases.values() for need in room.needs)
        return Retreats(tuple(bases), displaces=False)
    rout = Rout(unit.location, length, ids_of(position.stacks[unit.location]))
    found = retreat_routes(position, unit, rout)
    if found.fatal:
        return Retreats((), displaces=False)
    routes = {route: is_open(position, unit, rout, route) for route in found.routes}
    ends = {route[-1] for route in routes if routes[route].surely}
    insist(need for route in routes if route[-1] not in ends for need in routes[route].needs)
    return Retreats(tuple(sorted(ends)), found.displaces)
