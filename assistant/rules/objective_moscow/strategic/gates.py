"""9.3 Marching onto the map from the Italy and Turkey boxes, and off it into them.

The rulebook prices neither step across the map's edge, so a move that turns on that price is unchecked.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.labels import make_label
from assistant.maybe import NO, YES, Maybe, known
from assistant.rules.common.costs import BARRED, Cost
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import MOVED
from assistant.rules.objective_moscow import chapter
from assistant.rules.objective_moscow.air.airfields import admission
from assistant.rules.objective_moscow.air.conditions import Condition, holds
from assistant.rules.objective_moscow.alliances import held_against
from assistant.rules.objective_moscow.geography import SEA, WESTERN_SHEETS, printed
from assistant.rules.objective_moscow.movement.allowance import BONUS
from assistant.rules.objective_moscow.movement.reach import Reach, reach
from assistant.rules.objective_moscow.strategic import grid
from assistant.rules.objective_moscow.strategic.means import Means, stopping
from assistant.rules.objective_moscow.units import is_land
from assistant.search import MOVEMENT_POINT
from assistant.units import Location, Unit
from protocol.prompts import Note

_EDGES = {grid.ITALY: ("NW", 30, 5), grid.TURKEY: ("SW", 26, 4)}
"""The sheet, and how far the stretch runs each way from its corner: NW3001 to NW3905, and SW2601 to SW3904."""
_CORNER = 39
_UNKNOWN = Maybe(None)


class Crossing(NamedTuple):
    legal: Maybe
    path: tuple[Hex, ...]


class OverTheEdge(Means):
    name, label = "over-the-edge", "Overland"

    def suits(self, position: Position, unit: Unit) -> bool:
        return is_land(unit) and bool(grid.boxes_of(position, unit.side)) and (unit.on_map or unit.location in _EDGES)

    def starting(self, position: Position, unit: Unit) -> Iterator[Condition]:
        is_near = not unit.on_map or _is_near(position, unit)
        yield Condition(known(is_near), Note("9.3", "It cannot reach the edge that leads to Italy or Turkey."))

    def places(self, position: Position, unit: Unit) -> Sequence[Location]:
        return sorted(_crossings(position, unit))

    def arriving(self, position: Position, unit: Unit, place: Location) -> Iterator[Condition]:
        crossing = _crossings(position, unit).get(place)
        yield Condition(crossing.legal if crossing else NO, Note("9.3", "It cannot get there over the map's edge."))
        if place in position.board:
            yield from stopping(position, unit, place)

    def path(self, position: Position, unit: Unit, end: Hex) -> Sequence[Hex]:
        crossing = _crossings(position, unit).get(end)
        return crossing.path if crossing else (end,)

    def carry(self, play: Play, unit: Unit, place: Location, picks: Picked) -> None:
        position = play.now
        path = [label for label in self.path(position, unit, place) if label in position.board]
        play.log(f"{grid.name_at(position, unit)} marches to {grid.title(position, place)}.", "9.3", path=path)
        if path:
            chapter.travel(play, unit, path, Way.MOVE, MOVED)
        if place not in position.board:
            play.move(unit, place, MOVED)


@remembered
def gates(position: Position, box: Location) -> list[Hex]:
    sheet, first, last = _EDGES[box]
    along = [(column, 1) for column in range(first, _CORNER)] + [(_CORNER, row) for row in range(1, last + 1)]
    return sorted(printed(position, *(make_label(sheet, *pair) for pair in along)))


def _is_near(position: Position, unit: Unit) -> bool:
    """By road all the way, with the bonus. Searching for every unit of a side would slow each view."""
    furthest = 2 * (unit.allowance + BONUS // MOVEMENT_POINT)
    edges = (gates(position, box) for box in _EDGES if unit.location.startswith(WESTERN_SHEETS))
    return any(position.board.distance(unit.location, gate) < furthest for edge in edges for gate in edge)


@remembered
def _crossings(position: Position, unit: Unit) -> dict[Location, Crossing]:
    found: dict[Location, Crossing] = {}
    for place, crossing in _ways_off(position, unit) if unit.on_map else _ways_on(position, unit):
        if crossing.legal.possibly and (place not in found or _merit(crossing) > _merit(found[place])):
            found[place] = crossing
    return found


def _merit(crossing: Crossing) -> tuple[bool, int]:
    return crossing.legal.surely, -len(crossing.path)


def _ways_off(position: Position, unit: Unit) -> Iterator[tuple[Location, Crossing]]:
    """A unit on the edge may always go (5.13). Any other must have something left when it gets there."""
    within = reach(position, unit)
    for box in _EDGES:
        for gate in sorted(within.hopeful.costs.keys() & gates(position, box)):
            path = within.hopeful.to(gate)
            has_more = within.cost(path).least < _budget(within, path).most
            yield box, Crossing(YES if gate == unit.location else _UNKNOWN if has_more else NO, path[1:])


class _Way(NamedTuple):
    path: tuple[Hex, ...]
    within: Reach
    toll: Cost
    is_dry: Maybe


def _ways_on(position: Position, unit: Unit) -> Iterator[tuple[Location, Crossing]]:
    ways = defaultdict[Hex, list[_Way]](list)
    for gate in gates(position, unit.location):
        is_dry = ~position.setting.terrain_in(gate, [SEA])
        if gate in held_against(position, unit.side) or not (is_dry & holds(admission(position, unit, gate))).possibly:
            continue
        yield gate, Crossing(is_dry, (gate,))
        within = reach(position, Unit(unit.id, unit.side, unit.face, gate))
        toll = _toll(within, gate)
        for end in within.hopeful.costs.keys() - {gate}:
            ways[end].append(_Way(within.hopeful.to(end), within, toll, is_dry))
    for end, found in ways.items():
        yield end, _best(found)


def _best(ways: list[_Way]) -> Crossing:
    """The shortest that is sure, or else that is possible. Pricing is slow, so one that can do no better is not."""
    best = Crossing(NO, ())
    for path, within, toll, is_dry in sorted(ways, key=lambda way: len(way.path)):
        if not best.legal.possibly or (is_dry.surely and not best.legal.surely):
            cost, budget = within.cost(path).plus(toll), _budget(within, path)
            legal = is_dry if cost.most <= budget.least else _UNKNOWN if cost.least <= budget.most else NO
            best = Crossing(legal, path) if legal.surely or not best.legal.possibly else best
    return best


def _toll(within: Reach, gate: Hex) -> Cost:
    """Entering from the box lies between the cheapest and the dearest way into that hex on the map."""
    steps = (within.going.steps(other).get(gate) for other in within.position.board.neighbours[gate])
    costs = [price.cost for price in steps if price] or [BARRED]
    return Cost(min(cost.least for cost in costs), max(cost.most for cost in costs))


def _budget(within: Reach, path: Sequence[Hex]) -> Cost:
    """With the step across the edge, the path is never the one hex that is always allowed."""
    return within.budget((*path, path[-1], path[-1]))
