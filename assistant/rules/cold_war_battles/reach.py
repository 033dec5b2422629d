"""7.0, 8.10 Where a unit can go."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from assistant.engine.position import Position, remembered
from assistant.facts import Need
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe
from assistant.rules.cold_war_battles.going import going
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.rulings import ANY_ZONE_IS_ANOTHER, HALF_ROUNDS_DOWN
from assistant.rules.cold_war_battles.units import is_suppressed
from assistant.rules.cold_war_battles.zones import binds, is_irregular, zone, zones_against
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.going import Going
from assistant.rules.common.reach import LEAST, MOST, Searches
from assistant.search import MOVEMENT_POINT, Paths, Steps, cheapest_paths
from assistant.units import Unit

_HOLDS: dict[int, Callable[[Maybe], bool]] = {LEAST: attrgetter("surely"), MOST: attrgetter("possibly")}


@dataclass(frozen=True)
class Reach(Searches):
    entry: Hex = ""
    """For a reinforcement, the hex that its owner wants it to enter by."""

    @cached_property
    def zones(self) -> Mapping[Hex, Maybe]:
        return zones_against(self.position, self.unit)

    @cached_property
    def hopeful(self) -> Paths:
        return self._search(LEAST)

    @cached_property
    def sure(self) -> Paths:
        return self._search(MOST)

    def is_disengaging(self, price: int = LEAST) -> bool:
        return _HOLDS[price](self.zones.get(self.unit.location, NO))

    def allowance(self, price: int = LEAST) -> int:
        """It is halved only once (11.3)."""
        points, leaving = hooks(self.position).allowance(self.position, self.unit), self.is_disengaging(price)
        if is_suppressed(self.unit) or (leaving and self.position.is_on(HALF_ROUNDS_DOWN)):
            return points // 2 * MOVEMENT_POINT
        return points * MOVEMENT_POINT // (2 if leaving else 1)

    def cost_needs(self, start: Hex, end: Hex) -> Iterable[Need]:
        return [*self._going(start, end).cost_needs(start, end), *self.zones.get(end, NO).needs]

    def tight_hexes(self) -> Iterable[Hex]:
        return {*self.position.stacks, *hooks(self.position).closed_hexes(self.position)}

    def shut(self, price: int = LEAST) -> set[Hex]:
        """The enemy zones of control that it may not enter at all."""
        position, rules, stops = self.position, hooks(self.position), self._stops(price)
        if rules.zone_bar(position, self.unit):
            return stops
        if not self.is_disengaging(price) or rules.disengages_into_zones:
            return set()
        if position.is_on(ANY_ZONE_IS_ANOTHER):
            return stops
        others = [enemy for enemy in position.enemies(self.unit.side) if not binds(position, enemy, self.unit).possibly]
        return stops & {label for enemy in others for label in zone(position, enemy, is_irregular(position, self.unit))}

    def unhindered(self, limit: float, zones: bool) -> Paths:
        """For saying why a hex is out of reach."""
        steps = self._steps(LEAST, self._stops(LEAST), self.shut()) if zones else self._steps(LEAST, set(), set())
        return cheapest_paths(self._starts(LEAST), steps, limit)

    def _search(self, price: int) -> Paths:
        limit, start = self.allowance(price), self.unit.location
        steps = self._steps(price, self._stops(price), self.shut(price))
        paths = cheapest_paths(self._starts(price), steps, limit)
        # 7.4 One hex is always within reach, for all the allowance.
        for end, _ in steps(start) if self.unit.on_map and self.unit.allowance else ():
            if end not in paths.costs and (price == LEAST or self._going(start, end).may(start, end).surely):
                paths.costs[end], paths.previous[end] = limit, start
        return paths

    def _stops(self, price: int) -> set[Hex]:
        return {label for label, controlled in self.zones.items() if _HOLDS[price](controlled)}

    def _steps(self, price: int, stops: set[Hex], shut: set[Hex]) -> Steps:
        position, start = self.position, self.unit.location
        closed = shut | enemy_hexes(position, self.unit.side)
        plain, spanning = (
            going(position, self.unit, each).steps(price, stops - {start}, closed) for each in (False, True)
        )

        def steps(here: Hex) -> Iterable[tuple[Hex, int]]:
            found = plain(here)
            if here in self._spanned:
                found = [*found, *(step for step in spanning(here) if step[0] in self._spanned)]
            return [step for step in found if step[0] not in stops] if here == start and start in stops else found

        return steps

    def _starts(self, price: int) -> dict[Hex, int]:
        if self.unit.on_map:
            return {self.unit.location: 0}
        entries = hooks(self.position).entries(self.position, self.unit) or {}
        return {label: cost[price] for label, cost in entries.items() if self.entry in ("", label)}

    def _going(self, start: Hex, end: Hex) -> Going:
        return going(self.position, self.unit, start in self._spanned and end in self._spanned)

    @cached_property
    def _spanned(self) -> frozenset[Hex]:
        return frozenset(hooks(self.position).spanned(self.position, self.unit))


@remembered
def reach(position: Position, unit: Unit, entry: Hex = "") -> Reach:
    return Reach(position, unit, entry)
