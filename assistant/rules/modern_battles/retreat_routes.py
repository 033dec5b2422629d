"""7.7 and 7.8: the ways that a unit can retreat, and the friends that it would displace."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from assistant.engine.position import Position, remembered
from assistant.facts import Need
from assistant.hexes import Hex
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import DISPLACED
from assistant.rules.modern_battles.zones import enemy_hexes, enemy_zones
from assistant.search import cheapest_paths
from assistant.setting import Ground
from assistant.units import Unit
from protocol.prompts import Note

Route = tuple[Hex, ...]
"""Hexes in order, beginning where the unit stands."""

Friends = Mapping[Hex, Unit]
Push = tuple[Unit, Hex, Hex]
"""A friend, the hex that it is displaced from, and the hex that it goes to."""

Passable = tuple[bool | None, ...]
"""The answers of `may_step` that a search takes for yes."""
SURE: Passable = (True,)
HOPEFUL: Passable = (True, None)


@dataclass(frozen=True)
class Routes:
    routes: tuple[Route, ...]
    displaces: bool = False
    fatal: bool = False
    """No route is long enough. These are the longest, and the unit dies at the end of one (7.74)."""


@remembered
def may_step(position: Position, unit: Unit, start: Hex, end: Hex) -> bool | None:
    """7.71, 7.72. None where that depends on a part of the map that nobody has entered."""
    crossing = position.setting.crossings(start).get(end)
    if crossing is None or end in enemy_hexes(position, unit.side) or end in enemy_zones(position, unit.side):
        return False
    return position.setting.decide(crossing, partial(_is_open, position, unit))


def _is_open(position: Position, unit: Unit, ground: Ground) -> bool:
    prohibited = any(map(position.setting.prohibits, (ground.terrain, *ground.layers)))
    return not prohibited and not hooks(position).retreat_bar(unit, ground)


def step_needs(position: Position, unit: Unit, start: Hex, end: Hex) -> list[Need]:
    if may_step(position, unit, start, end) is not None:
        return []
    return position.setting.needs(start, end, partial(_is_open, position, unit))


@remembered
def route_needs(position: Position, unit: Unit, route: Route) -> list[Need]:
    """What is missing to know that a route is open, and that the friends on it have somewhere to go."""
    needs = [need for step in pairwise(route) for need in step_needs(position, unit, *step)]
    friends = friends_of(position, unit)
    if _clearing(position, friends, route, SURE) is None:
        pushes = _clearing(position, friends, route, HOPEFUL) or []
        needs += [need for push in pushes for need in step_needs(position, *push)]
    return needs


def step_breach(position: Position, unit: Unit, start: Hex, end: Hex) -> Note | None:
    """Why a retreat may not take this step, if the step itself is at fault."""
    if end in enemy_hexes(position, unit.side):
        return Note("5.12", f"Hex {end} holds an enemy unit.")
    if end in enemy_zones(position, unit.side):
        return Note("7.71", f"A retreat may not enter {end}, which is in an enemy zone of control.")
    if end not in position.board.neighbours[start] or may_step(position, unit, start, end) is not False:
        return None
    if crossing := position.setting.crossings(start).get(end):
        return hooks(position).retreat_bar(unit, Ground(crossing.terrain or "", crossing.present))
    return Note("7.72", f"The way from {start} to {end} is prohibited.")


@remembered
def retreat_routes(position: Position, unit: Unit, length: int) -> Routes:
    """Through vacant hexes if it can (7.73), or else displacing as few friends as it can (7.81, 7.82)."""
    friends = friends_of(position, unit)
    every = list(_outward(position, unit, (unit.location,), length))
    ranked: dict[tuple[int, int], list[Route]] = {}
    for route in every:
        if len(route) > length and can_finish(position, friends, route):
            pushed = [friends[label] for label in route[1:] if label in friends]
            ranked.setdefault((len(pushed), sum(DISPLACED in friend.marks for friend in pushed)), []).append(route)
    if ranked:
        return Routes(tuple(ranked[min(ranked)]), displaces=min(ranked)[0] > 0)
    vacant = [route for route in every if not friends.keys() & set(route[1:])]
    longest = max(map(len, vacant))
    return Routes(tuple(route for route in vacant if len(route) == longest), fatal=True)


def friends_of(position: Position, unit: Unit) -> dict[Hex, Unit]:
    return {friend.location: friend for friend in position.friends(unit.side) if friend.id != unit.id}


def _outward(position: Position, unit: Unit, route: Route, length: int) -> Iterator[Route]:
    """A route and all that go on from it, each step one hex farther from the start (7.74)."""
    yield route
    if len(route) <= length:
        for end in position.board.neighbours[route[-1]]:
            farther = position.board.distance(route[0], end) == len(route)
            if farther and may_step(position, unit, route[-1], end) is not False:
                yield from _outward(position, unit, (*route, end), length)


def can_finish(position: Position, friends: Friends, route: Route) -> bool:
    """Whether every friend on a route can be displaced in its turn."""
    return _clearing(position, friends, route, HOPEFUL) is not None


def _clearing(position: Position, friends: Friends, route: Route, passable: Passable) -> list[Push] | None:
    """A way to get the friends off a route, if there is one."""
    if len(route) == 1:
        return []
    if route[1] not in friends:
        return _clearing(position, friends, route[1:], passable)
    for chain in chains(position, friends, route[1], route[:1], passable):
        if (later := _clearing(position, shunted(friends, chain), route[1:], passable)) is not None:
            return [(friends[start], start, end) for start, end in pairwise(chain)] + later
    return None


def shunted(friends: Friends, chain: Route) -> Friends:
    """Where the friends stand once each in a chain has moved up one hex."""
    staying = {label: unit for label, unit in friends.items() if label != chain[0]}
    return staying | {end: friends[start] for start, end in pairwise(chain)}


def chains(
    position: Position, friends: Friends, start: Hex, pinned: Collection[Hex], passable: Passable = HOPEFUL
) -> list[Route]:
    """For each hex that the friend in `start` may be displaced to, the shortest chain that ends in a vacant hex.

    `pinned` are the hexes of the units that are waiting for it to make room.
    """

    def onward(here: Hex) -> list[Hex]:
        around = [end for end in position.board.neighbours[here] if end != start and end not in pinned]
        return [end for end in around if here in friends and may_step(position, friends[here], here, end) in passable]

    if vacant := [end for end in onward(start) if end not in friends]:
        return [(start, end) for end in vacant]
    found = []
    for first in onward(start):
        paths = cheapest_paths({first: 0}, lambda here: ((end, 1) for end in onward(here)))
        if ends := [label for label in paths.costs if label not in friends]:
            found.append((start, *paths.to(min(ends, key=paths.costs.__getitem__))))
    return found
