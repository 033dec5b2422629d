"""11.6 The ways that a unit can retreat."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe, all_of
from assistant.rules.common.routes import Route
from assistant.rules.objective_moscow.results.room import Shuffle, ways_back
from assistant.rules.objective_moscow.results.rulings import DISPLACE_BEFORE_DYING, FEWEST_DISPLACED
from assistant.units import Unit


@dataclass(frozen=True)
class Rout:
    """What one stack has to do."""

    origin: Hex
    """Its combat position. A unit that has been displaced from there has that much less to go."""
    length: int
    company: tuple[str, ...]
    """Everyone who stood there."""


@dataclass(frozen=True)
class Routes:
    routes: tuple[Route, ...]
    displaces: bool = False
    fatal: bool = False
    """No route is long enough. These are the longest, and the unit is eliminated at the end of one (11.64)."""


@remembered
def retreat_routes(position: Position, unit: Unit, rout: Rout) -> Routes:
    """Through vacant hexes if it can (11.63), or else through friends who can make room (11.71)."""
    shuffle = Shuffle(position, unit.side, rout.company)
    crowds = {
        route: sum(bool(shuffle.strangers(label, rout.company)) for label in route[1:])
        for route in _onward(position, unit, rout, (unit.location,))
    }
    whole = [route for route in crowds if position.board.distance(rout.origin, route[-1]) >= rout.length]
    if vacant := tuple(route for route in whole if not crowds[route]):
        return Routes(vacant)
    longest = max(len(route) for route in crowds if not crowds[route])
    if longest == 1 or position.is_on(DISPLACE_BEFORE_DYING):
        cleared = [route for route in whole if shuffle.along(route)]
        if cleared:
            most = min(map(crowds.__getitem__, cleared)) if position.is_on(FEWEST_DISPLACED) else rout.length
            return Routes(tuple(route for route in cleared if crowds[route] <= most), displaces=True)
    return Routes(tuple(route for route in crowds if not crowds[route] and len(route) == longest), fatal=True)


@remembered
def is_open(position: Position, unit: Unit, rout: Rout, route: Route) -> Maybe:
    """Whether the ground allows a route that has been offered, and the friends on it have somewhere to go."""
    steps = [ways_back(position, unit, start)[end] for start, end in pairwise(route)]
    trials = (Shuffle(position, unit.side, rout.company, surely).along(route) for surely in (True, False))
    return all_of([*steps, next((trial.is_open for trial in trials if trial), NO)])


def _onward(position: Position, unit: Unit, rout: Rout, route: Route) -> Iterator[Route]:
    """A route and all that go on from it, each step a hex farther from the combat position (11.64)."""
    yield route
    gone = position.board.distance(rout.origin, route[-1])
    for end in ways_back(position, unit, route[-1]) if gone < rout.length else ():
        if position.board.distance(rout.origin, end) > gone:
            yield from _onward(position, unit, rout, (*route, end))
