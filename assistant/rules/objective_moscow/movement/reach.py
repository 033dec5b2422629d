"""5.0 Where a unit can go."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from assistant.engine.position import Position, remembered
from assistant.engine.rules import UNSUPPLIED
from assistant.facts import Need, insist
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe
from assistant.rules.common.costs import BARRED, FREE, NO_WAY, Cost
from assistant.rules.common.hooks import hooks
from assistant.rules.common.reach import LEAST, MOST, Searches
from assistant.rules.objective_moscow.alliances import held_against
from assistant.rules.objective_moscow.chapter import closures, warnings
from assistant.rules.objective_moscow.geography import SEA
from assistant.rules.objective_moscow.marks import LAND
from assistant.rules.objective_moscow.movement.allowance import Allowance, allowance
from assistant.rules.objective_moscow.movement.going import UNPRICED, Going, going
from assistant.rules.objective_moscow.movement.stacking import LIMIT
from assistant.rules.objective_moscow.movement.zones import zones_against
from assistant.rules.objective_moscow.supply import status
from assistant.rules.objective_moscow.units import HOVERCRAFT, is_hq, is_on_the_ground
from assistant.search import MOVEMENT_POINT, Paths, best_of, cheapest_paths
from assistant.units import Unit
from protocol.prompts import Note

AIRMOBILE = "airmobile"


@dataclass(frozen=True)
class Reach(Searches):
    allowance: Allowance
    shunned: frozenset[Hex] = frozenset()
    """Hexes that it could enter, but had better not."""

    @cached_property
    def zones(self) -> Mapping[Hex, Maybe]:
        return zones_against(self.position, self.unit.side)

    @cached_property
    def going(self) -> Going:
        return going(self.position, self.unit)

    @cached_property
    def hopeful(self) -> Paths:
        return self._search(LEAST)

    @cached_property
    def sure(self) -> Paths:
        return self._search(MOST)

    @cached_property
    def ends(self) -> dict[Hex, int]:
        """13.53 Hovercraft only pass over the sea."""
        ends, terrain = super().ends, self.position.board.terrain
        if self.unit.face.type != HOVERCRAFT:
            return ends
        return {label: cost for label, cost in ends.items() if terrain(label) != SEA}

    def working(self) -> list[Note]:
        """5.2 A unit that begins in an enemy Zone of Control has no bonus to be told of."""
        is_bound = self.zones.get(self.unit.location, NO)
        notes = (replace(self.allowance, bonus=0) if is_bound.possibly else self.allowance).working()
        if self.allowance.bonus and is_bound.value is None:
            notes.append(Note("5.2", "It begins next to the enemy: no bonus, unless a hexside keeps his zone out."))
        return notes

    def cost_needs(self, start: Hex, end: Hex) -> Iterable[Need]:
        return [*self.going.cost_needs(start, end), *self.zones.get(end, NO).needs]

    def tight_hexes(self) -> Iterable[Hex]:
        stacks = self.position.stacks
        return stacks if is_hq(self.unit) else [label for label, stack in stacks.items() if len(stack) >= LIMIT]

    def path(self, end: Hex) -> tuple[Hex, ...]:
        """It keeps out of any hex that would have consequences, such as a Neutral's, if it can."""
        position, unit, path = self.position, self.unit, super().path(end)
        unavoidable = set(warnings(position, unit, [end]))
        if unavoidable.issuperset(warnings(position, unit, path[1:])):
            return path
        risky = (label for label in self.hopeful.costs if not unavoidable.issuperset(warnings(position, unit, [label])))
        wary = replace(self, shunned=frozenset(risky))
        return next((paths.to(end) for paths in (wary.sure, wary.hopeful) if end in paths.costs), path)

    def way(self, start: Hex, end: Hex) -> tuple[Hex, ...]:
        """The cheapest, however long. With none, the two hexes."""
        if end in self.position.board.neighbours[start]:
            return start, end
        limit = self.allowance.points + self.allowance.bonus
        for most in (limit, 3 * max(limit, MOVEMENT_POINT)):  # not the whole map, for a tap that went astray
            if end in (paths := self._explore(start, LEAST, most)[0]).costs:
                return paths.to(end)
        return start, end

    def cost(self, path: Sequence[Hex]) -> Cost:
        total = FREE
        for start, end in pairwise(path):
            price, controlled = self.going.price(start, end), self._tolls.get(start, NO)
            if price is None:
                return BARRED
            total = total.plus(Cost(price[controlled.surely].least, price[controlled.possibly].most))
        return total

    def budget(self, path: Sequence[Hex]) -> Cost:
        """The least and the most that it may spend on a path."""
        points, bonus = self.allowance.points, self.allowance.bonus
        if len(path) == 2 and self.allowance.has_least_move:
            return Cost(NO_WAY - 1, NO_WAY - 1)
        met = [self.zones[label] for label in path if label in self.zones]
        return Cost(points + bonus * (not met), points + bonus * (not any(each.surely for each in met)))

    @cached_property
    def _tolls(self) -> Mapping[Hex, Maybe]:
        """13.3"""
        return {} if self.unit.face.type == AIRMOBILE else self.zones

    @cached_property
    def _closed(self) -> list[Container[Hex]]:
        closed = [closure.hexes for closure in closures(self.position, self.unit)]
        return [held_against(self.position, self.unit.side), *[self.shunned] * bool(self.shunned), *closed]

    def _search(self, half: int) -> Paths:
        start, points, bonus = self.unit.location, self.allowance.points, self.allowance.bonus
        if not is_on_the_ground(self.unit):
            return Paths({}, {})
        found, met_a_zone = [], True
        if bonus and not _holds(self.zones.get(start, NO), half):
            paths, met_a_zone = self._explore(start, half, points + bonus, shuns_zones=True)
            found.append(paths)
        if met_a_zone:
            found.append(self._explore(start, half, points)[0])
        if self.allowance.has_least_move:
            near = (
                end for end in self.position.board.neighbours[start] if not any(end in each for each in self._closed)
            )
            steps = {end: self.cost((start, end))[half] for end in near}
            beside = {end: cost if cost < UNPRICED else points + bonus for end, cost in steps.items() if cost < NO_WAY}
            found.append(Paths(beside, dict.fromkeys(beside, start)))
        return best_of(*found)

    def _explore(self, start: Hex, half: int, limit: int, shuns_zones: bool = False) -> tuple[Paths, bool]:
        """With whether it shunned any zone. A closed hex is a dead end, so that it is tested once and not six times."""
        going, tolls, zones, closed = self.going, self._tolls, self.zones if shuns_zones else {}, self._closed
        shut: list[Hex] = []

        def steps(here: Hex) -> Iterable[tuple[Hex, int]]:
            if here != start:
                for hexes in closed:
                    if here in hexes:
                        shut.append(here)
                        return ()
            if here in zones and _holds(zones[here], half):
                shut.append(here)
                return ()
            if here in tolls and _holds(tolls[here], half):
                return [(end, price.leaving[half]) for end, price in going.steps(here).items()]
            return going.costs(here)[half]

        paths = cheapest_paths({start: 0}, steps, limit)
        for label in shut:
            del paths.costs[label]
        return paths, any(label in zones and _holds(zones[label], half) for label in shut)


def _holds(controlled: Maybe, half: int) -> bool:
    return controlled.surely if half == LEAST else controlled.possibly


@remembered
def reach(position: Position, unit: Unit) -> Reach:
    """In the phase in hand, or else as in its side's next Land Movement Phase."""
    return Reach(position, unit, allowance(position, unit))


def reach_for(position: Position, unit: Unit, points: int) -> Reach:
    """With so many whole Movement Points, no bonus and no least move: for the moves before the game (19.22)."""
    return Reach(position, unit, Allowance(points * MOVEMENT_POINT))


def sure_paths(position: Position, unit: Unit, points: int) -> Paths:
    """The same, counting only what is certain on the map as entered (19.16)."""
    return reach_for(position, unit, points).sure


def moves(position: Position, unit: Unit) -> dict[Hex, int]:
    """For `hexsight ask`: at the start of its side's Land Movement Phase."""
    position = replace(position, state=replace(position.state, phasing=unit.side, phase=LAND))
    if not is_on_the_ground(unit) or hooks(position).mover_bar(position, unit):
        return {}
    supply = set() if status.is_supplied(position, unit, status.Purpose.MOVEMENT) else {UNSUPPLIED}
    within = reach(position, replace(unit, marks=unit.marks - {UNSUPPLIED} | supply))
    insist(within.needs())
    return within.ends
