"""9.17 The ways that a unit can retreat."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe, all_of
from assistant.rules.cold_war_battles.going import may_step
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.rulings import RETREAT_GOES_ON, STRAIGHTEST_RETREAT
from assistant.rules.cold_war_battles.zones import zones_against
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.routes import Route
from assistant.units import Unit


@dataclass(frozen=True)
class Routes:
    routes: tuple[Route, ...]
    fatal: bool = False
    """None can be finished. These are the longest, and the unit dies at the end of one."""


@remembered
def retreat_routes(position: Position, unit: Unit, length: int) -> Routes:
    """Through as few occupied hexes as it can, and then as straight as it can."""
    if not unit.allowance:
        return Routes(((unit.location,),), fatal=True)
    every = list(_onward(position, unit, (unit.location,), length))
    finished = [route for route in every if len(route) > length and _room(position, unit, route[-1]).possibly]
    longest = max(map(len, every))
    routes = finished or [route for route in every if len(route) == longest]
    ranks = {route: _rank(position, route) for route in routes}
    best = min(ranks.values())
    return Routes(tuple(route for route in routes if ranks[route] == best), fatal=not finished)


def is_open(position: Position, unit: Unit, route: Route) -> Maybe:
    """Whether a route that has been offered is."""
    steps = (_may_enter(position, unit, start, end) for start, end in pairwise(route))
    return all_of([*steps, _room(position, unit, route[-1]) if len(route) > 1 else YES])


def _onward(position: Position, unit: Unit, route: Route, length: int) -> Iterator[Route]:
    yield route
    is_full = not _room(position, unit, route[-1]).surely
    if len(route) <= length or (is_full and position.is_on(RETREAT_GOES_ON)):
        for end in position.setting.crossings(route[-1]):
            is_farther = position.board.distance(route[0], end) == len(route)
            if is_farther and _may_enter(position, unit, route[-1], end).possibly:
                yield from _onward(position, unit, (*route, end), length)


def _may_enter(position: Position, unit: Unit, start: Hex, end: Hex) -> Maybe:
    if end in enemy_hexes(position, unit.side):
        return NO
    return ~zones_against(position, unit).get(end, NO) & may_step(position, unit, start, end)


def _room(position: Position, unit: Unit, label: Hex) -> Maybe:
    return hooks(position).has_room(position, unit, label)


def _rank(position: Position, route: Route) -> tuple[int, int]:
    cubes = [position.board.grid.cubes[label] for label in route]
    headings = [(end.q - start.q, end.r - start.r) for start, end in pairwise(cubes)]
    bends = sum(one != other for one, other in pairwise(headings)) if position.is_on(STRAIGHTEST_RETREAT) else 0
    return sum(label in position.stacks for label in route[1:]), bends
