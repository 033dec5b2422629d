"""5.0 Where a unit can go."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from assistant.engine.position import Position, remembered
from assistant.facts import OFF_MAP, Need
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.costs import FREE, NO_WAY, ROUTES, Cost
from assistant.rules.common.going import Going
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import MOVED
from assistant.rules.common.reach import LEAST, MOST, Searches
from assistant.rules.modern_battles.going import going
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import spent_keys
from assistant.rules.modern_battles.stacking import has_room
from assistant.rules.modern_battles.zones import enemy_control
from assistant.search import MOVEMENT_POINT, Paths, cheapest_paths
from assistant.setting import Crossing
from assistant.units import WAITING, Unit


@dataclass(frozen=True)
class Reach(Searches):
    entry: Hex = ""
    """For a reinforcement, the hex that its owner wants it to enter by."""
    detour: bool = False
    """Whether it keeps clear of the hexes where its move would have to pause."""

    @cached_property
    def going(self) -> Going:
        return going(self.position, self.unit)

    @cached_property
    def allowance(self) -> int:
        return hooks(self.position).allowance(self.position, self.unit) * MOVEMENT_POINT

    @cached_property
    def zones(self) -> dict[Hex, Maybe]:
        free = hooks(self.position).ignores_zones(self.unit)
        return {} if free else enemy_control(self.position, self.unit.side)

    @cached_property
    def stops(self) -> frozenset[Hex]:
        """The hexes that are known to end its move, and that it may not leave (5.14, 6.0)."""
        return frozenset(label for label, controlled in self.zones.items() if controlled.surely)

    @cached_property
    def hopeful(self) -> Paths:
        return self.search(LEAST, self.stops, self.allowance)

    @cached_property
    def sure(self) -> Paths:
        hopeful, starts = self.hopeful, self._starts.values()
        if self.going.is_exact and len(self.zones) == len(self.stops) and all(least == most for least, most in starts):
            return hopeful
        return self.search(MOST, self.zones, self.allowance)

    def cost_needs(self, start: Hex, end: Hex) -> Iterable[Need]:
        return self.going.cost_needs(start, end)

    def tight_hexes(self) -> Iterable[Hex]:
        return self.position.stacks

    def cost(self, end: Hex) -> Cost:
        """All that it has, for a hex that it reaches only by an override."""
        return Cost(self.hopeful.costs.get(end, self.allowance), self.sure.costs.get(end, NO_WAY))

    def goes_on_from(self, label: Hex) -> bool:
        """Whether it could pause in a hex that it reaches, and still end somewhere with room."""
        onward = self.search(LEAST, self.stops, self.allowance, {label: self.cost(label)})
        return any(has_room(self.position, self.unit, end).possibly for end in onward.costs)

    def is_held_up(self, end: Hex) -> bool:
        """Whether it comes into a roadblock there by a road or trail that is known, and so may go no farther."""
        if end in self._blocked_entries:
            return True
        start = self.hopeful.finishes.get(end)
        return start is not None and _is_by_road(self.position.setting.crossing(start, end))

    def exit_cost(self, label: Hex) -> Cost | None:
        """The whole cost of leaving the map from an edge hex (14.0), if it might be able to."""
        position = self.position
        if label not in self.hopeful.costs or label in self.stops or not position.board.on_edge(label):
            return None
        if self.is_held_up(label):
            return None
        leaving = going(position, self.unit, Way.EXIT).cost(position.setting.crossing(OFF_MAP, label), label)
        cost = self.cost(label).plus(leaving)
        return cost if cost.least <= self.allowance else None

    def search(self, price: int, stops: Collection[Hex], limit: int, starts: Mapping[Hex, Cost] | None = None) -> Paths:
        position, unit, rules = self.position, self.unit, hooks(self.position)
        halts = set(rules.halts(position, unit)) - {unit.location} if self.detour else set()
        stops = {*stops, *halts, *self._blocked_entries}
        steps = self.going.steps(price, stops, enemy_hexes(position, unit.side))
        costs = {label: start[price] for label, start in (starts or self._starts).items()}
        if not (roadblocks := frozenset(rules.roadblocks(position, unit))):
            return cheapest_paths(costs, steps, limit)

        def going_on(here: Hex) -> Iterator[tuple[Hex, int]]:
            """It may pass a roadblock only by keeping off the road."""
            for to, cost in steps(here):
                overland = to in roadblocks and _across_country(position.setting.crossing(here, to))
                yield to, self.going.cost(overland, to)[price] if overland else cost

        return cheapest_paths(costs, going_on, limit).finishing(position.board.grid.around(roadblocks, 1), steps, limit)

    @cached_property
    def _blocked_entries(self) -> set[Hex]:
        """The roadblocks that a reinforcement would come into from the road off the map."""
        roadblocks = () if self.unit.on_map else hooks(self.position).roadblocks(self.position, self.unit)
        crossing = self.position.setting.crossing
        return {label for label in roadblocks if label in self._starts and _is_by_road(crossing(OFF_MAP, label))}

    @cached_property
    def _starts(self) -> dict[Hex, Cost]:
        if self.unit.on_map:
            return {self.unit.location: spent(self.position, self.unit)}
        entries = hooks(self.position).entries(self.position, self.unit) if self.unit.location == WAITING else {}
        return {label: cost for label, cost in entries.items() if self.entry in ("", label)}


@remembered
def reach(position: Position, unit: Unit, entry: Hex = "", detour: bool = False) -> Reach:
    return Reach(position, unit, entry, detour)


def spent(position: Position, unit: Unit) -> Cost:
    return Cost(*(position.count(key) or 0 for key in spent_keys(unit.id))) if MOVED in unit.marks else FREE


def _is_by_road(step: Crossing) -> bool:
    return not step.present.isdisjoint(ROUTES)


def _across_country(step: Crossing) -> Crossing:
    return Crossing(step.terrain, step.present.difference(ROUTES), step.unknown.difference(ROUTES))
