"""7.8 How friends can make room for a retreat."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe, all_of, known
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.hooks import Way
from assistant.rules.common.routes import Route
from assistant.rules.modern_battles.going import going
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import RECOILED
from assistant.rules.modern_battles.rulings import ZONES_AFTER_BR
from assistant.rules.modern_battles.stacking import has_room, is_tighter
from assistant.rules.modern_battles.zones import enemy_control_around
from assistant.units import Unit

Friends = Mapping[Hex, tuple[Unit, ...]]


class Push(NamedTuple):
    unit: Unit
    start: Hex
    end: Hex
    is_open: Maybe


Chain = tuple[Push, ...]
"""Each push but the last is into a hex that the next one clears."""


@remembered
def ways_back(position: Position, unit: Unit, start: Hex, way: Way) -> dict[Hex, Maybe]:
    """The hexes that it may fall back to from one (7.71, 7.72), whoever of its own side is there."""
    held, may = enemy_hexes(position, unit.side), going(position, unit, way).may
    zones = enemy_control_around(position, unit.side, start, "" if position.is_on(ZONES_AFTER_BR) else RECOILED)
    around = {end: may(start, end) & ~zones.get(end, NO) for end in position.board.neighbours[start] if end not in held}
    return {end: is_open for end, is_open in around.items() if is_open.possibly}


@remembered
def friends_of(position: Position, unit: Unit) -> Friends:
    stacks = {
        label: [other for other in stack if other.side == unit.side and other.id != unit.id]
        for label, stack in position.stacks.items()
    }
    return {label: tuple(stack) for label, stack in stacks.items() if stack}


def is_full(position: Position, unit: Unit, friends: Friends, label: Hex) -> bool:
    return label in friends and not has_room(position, unit, label, friends[label]).possibly


def is_squeezed(position: Position, unit: Unit, start: Hex, end: Hex) -> Maybe:
    """Whether a full hex would cost a unit, and displace nobody."""
    return known(hooks(position).sheds_when_squeezed(position)) & is_tighter(position, unit, start, end)


def clearing(position: Position, unit: Unit, friends: Friends, route: Route, surely: bool = False) -> Maybe:
    """Whether every full hex of a route can be made room in, in its turn. With `surely`, by known ways alone."""
    if len(route) == 1:
        return YES
    start, end = route[:2]
    if not is_full(position, unit, friends, end):
        return has_room(position, unit, end, friends.get(end, ())) & clearing(
            position, unit, friends, route[1:], surely
        )
    squeezed = is_squeezed(position, unit, start, end)
    if squeezed.possibly:
        return squeezed & clearing(position, unit, friends, route[1:], surely)
    for chain in chains(position, friends, end, (start,), surely):
        later = clearing(position, unit, shunted(friends, chain), route, surely)
        if later.possibly:
            return all_of([*(push.is_open for push in chain), later])
    return NO


def shunted(friends: Friends, chain: Chain) -> Friends:
    """Where the friends stand once each in a chain has moved up one hex."""
    moved = dict(friends)
    for unit, start, end, _ in chain:
        moved[start] = tuple(other for other in moved[start] if other.id != unit.id)
        moved[end] = (*moved.get(end, ()), unit)
    return moved


def chains(
    position: Position, friends: Friends, start: Hex, pinned: Collection[Hex], surely: bool = False
) -> list[Chain]:
    """For each way that a friend in `start` may be displaced, the shortest chain that ends in a hex with room.

    `pinned` are the hexes of the units that are waiting for it to make room.
    """

    def pushes(here: Hex) -> list[Push]:
        found = _pushes(position, friends, here)
        return [push for push in found if push.end not in (start, *pinned) and (push.is_open.surely or not surely)]

    def settles(push: Push) -> bool:
        return not is_full(position, push.unit, friends, push.end)

    def shortest(first: Push) -> Chain:
        queue: list[Chain] = [(first,)]
        seen = {first.end}
        for chain in queue:
            for push in pushes(chain[-1].end):
                if settles(push):
                    return (*chain, push)
                if push.end not in seen:
                    seen.add(push.end)
                    queue.append((*chain, push))
        return ()

    firsts = pushes(start)
    return [(push,) for push in firsts if settles(push)] or list(filter(None, map(shortest, firsts)))


def _pushes(position: Position, friends: Friends, start: Hex) -> Iterator[Push]:
    """Moving a unit that takes up no room would make none."""
    for unit in filter(hooks(position).stack_size, friends[start]):
        for end, is_open in ways_back(position, unit, start, Way.DISPLACEMENT).items():
            room = has_room(position, unit, end, friends.get(end, ()))
            yield Push(unit, start, end, is_open & room if room.possibly else is_open)
