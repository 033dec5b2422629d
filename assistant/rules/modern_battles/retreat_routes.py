"""7.7 The ways that a unit can retreat."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
from typing import TypeVar

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import Maybe, all_of
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.hooks import Way
from assistant.rules.common.routes import Route
from assistant.rules.modern_battles.displacement import clearing, friends_of, is_full, is_squeezed, ways_back
from assistant.rules.modern_battles.going import going
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import DISPLACED
from assistant.rules.modern_battles.rulings import DISPLACE_BEFORE_DYING, FEWEST_DISPLACED
from assistant.rules.modern_battles.zones import enemy_zones
from assistant.units import Unit
from protocol.prompts import Note

T = TypeVar("T")

Ranks = tuple[int, ...]
"""The priority of each step of a route. The lowest, taken in order, is the best."""
Trouble = tuple[int, int, int]
"""The units that a route would cost, the friends that it would displace, and how many of those for a second time."""


@dataclass(frozen=True)
class Routes:
    routes: tuple[Route, ...]
    displaces: bool = False
    sheds: bool = False
    """It ends up in a hex so full that a unit is lost."""
    fatal: bool = False
    """No route is long enough. These are the longest, and the unit dies at the end of one (7.74)."""


@remembered
def retreat_routes(position: Position, unit: Unit, length: int) -> Routes:
    """Through hexes with room if it can (7.73), or else displacing as few friends as it can (7.81, 7.82)."""
    search = _Search(position, unit, length)
    vacant = list(search.onward((unit.location,), through_friends=False))
    longest = max(map(len, vacant))
    if longest > length:
        return Routes(search.preferred([route for route in vacant if len(route) > length]))
    troubles: dict[Trouble, list[Route]] = {}
    if longest == 1 or position.is_on(DISPLACE_BEFORE_DYING):
        for route in search.onward((unit.location,), through_friends=True):
            if len(route) > length:
                troubles.setdefault(search.trouble(route), []).append(route)
    for trouble in sorted(troubles):
        if routes := [route for route in troubles[trouble] if clearing(position, unit, search.friends, route).possibly]:
            return Routes(search.preferred(routes), displaces=trouble[1] > 0, sheds=trouble[0] > 0)
    return Routes(tuple(route for route in vacant if len(route) == longest), fatal=True)


@remembered
def is_open(position: Position, unit: Unit, route: Route) -> Maybe:
    """Whether a route that has been offered is open, and the friends on it have somewhere to go."""
    steps = [ways_back(position, unit, start, Way.RETREAT)[end] for start, end in pairwise(route)]
    friends = friends_of(position, unit)
    cleared = clearing(position, unit, friends, route, surely=True)
    cleared = cleared if cleared.possibly else clearing(position, unit, friends, route)
    return all_of([*steps, cleared, hooks(position).may_retreat_by(position, unit, route)])


def may_be_outranked(position: Position, unit: Unit, route: Route) -> bool:
    """Whether another that is on offer could rank higher, for all that is known."""
    search = _Search(position, unit, len(route) - 1)
    others = [other for other in retreat_routes(position, unit, len(route) - 1).routes if other != route]
    return any(search.ranks(other)[0] < search.ranks(route)[1] for other in others)


def step_breach(position: Position, unit: Unit, start: Hex, end: Hex, way: Way = Way.RETREAT) -> Note | None:
    """Why a retreat may not take this step, if the step itself is at fault."""
    if end in enemy_hexes(position, unit.side):
        return Note("5.12", f"Hex {end} holds an enemy unit.")
    if end in ways_back(position, unit, start, way):
        return None
    if end in enemy_zones(position, unit.side):
        return Note("7.71", f"A retreat may not enter {end}, which is in an enemy zone of control.")
    if end not in position.board.neighbours[start]:
        return None
    bar = going(position, unit, way).bar(position.setting.crossing(start, end), end)
    return bar or Note("7.72", f"The way from {start} to {end} is prohibited.")


def not_outranked(ranks: Mapping[T, tuple[Ranks, Ranks]], sure: Mapping[T, bool]) -> list[T]:
    """Given the best and worst that each can rank: those that nothing known to be open is known to beat."""
    bound = min((worst for choice, (_, worst) in ranks.items() if sure[choice]), default=None)
    return [choice for choice, (best, _) in ranks.items() if bound is None or best <= bound]


class _Search:
    def __init__(self, position: Position, unit: Unit, length: int) -> None:
        self._position, self._unit, self._length, self._rules = position, unit, length, hooks(position)
        self.friends = friends_of(position, unit)
        self._outward = self._rules.retreats_outward(position)
        self._priority = cache(partial(self._rules.retreat_priority, position, unit))
        self._is_full = cache(partial(is_full, position, unit, self.friends))
        self._ends = cache(self._best_first)
        self._bound: Ranks | None = None

    def onward(self, route: Route, through_friends: bool) -> Iterator[Route]:
        """A route and all that go on from it, less any that one found already is sure to outrank."""
        best, worst = self.ranks(route)
        if self._bound is not None and best > self._bound[: len(best)]:
            return
        if not self._rules.may_retreat_by(self._position, self._unit, route).possibly:
            return
        yield route
        if len(route) <= self._length:
            for end in self._ends(route[-1]):
                if self._leads_on(route, end) and (through_friends or not self._is_full(end)):
                    yield from self.onward((*route, end), through_friends)
        elif any(worst) and not through_friends and is_open(self._position, self._unit, route).surely:
            self._bound = min(worst, self._bound or worst)

    def preferred(self, routes: list[Route]) -> tuple[Route, ...]:
        ranks = {route: self.ranks(route) for route in routes}
        if len(set(ranks.values())) == 1:
            return tuple(routes)
        return tuple(
            not_outranked(ranks, {route: is_open(self._position, self._unit, route).surely for route in routes})
        )

    def trouble(self, route: Route) -> Trouble:
        full = [(start, end) for start, end in pairwise(route) if self._is_full(end)]
        pushed = [end for start, end in full if not is_squeezed(self._position, self._unit, start, end).surely]
        again = sum(all(DISPLACED in friend.marks for friend in self.friends[end]) for end in pushed)
        count = len(pushed) if self._position.is_on(FEWEST_DISPLACED) else min(len(pushed), 1)
        return len(full) - len(pushed), count, again

    def _leads_on(self, route: Route, end: Hex) -> bool:
        return self._position.board.distance(route[0], end) == len(route) if self._outward else end not in route

    def _best_first(self, start: Hex) -> list[Hex]:
        return sorted(ways_back(self._position, self._unit, start, Way.RETREAT), key=partial(self._priority, start))

    def ranks(self, route: Route) -> tuple[Ranks, Ranks]:
        steps = [self._priority(*step) for step in pairwise(route)]
        return tuple(best for best, _ in steps), tuple(worst for _, worst in steps)
