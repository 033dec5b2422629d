"""5.3, 13.5, 17.21 What a step costs, on a map that may be only partly known."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from assistant.engine.position import Position
from assistant.facts import PROHIBITED, Need, chart_key
from assistant.files.effects import effect_needs
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe
from assistant.rules.common.costs import BARRED, FREE, NO_WAY, Cost
from assistant.rules.objective_moscow.geography import (
    ALL_SEA,
    BLOCKED,
    BROKEN,
    COMMUNICATION_ZONE,
    MAJOR_RIVER,
    MINOR_RIVER,
    PRIMARY_RAIL,
    RAIL,
    ROAD,
    ROUGH,
    SEA,
    URBAN,
    hexside_is,
)
from assistant.rules.objective_moscow.movement.rulings import ROADS_BRIDGE_RIVERS, WEATHER_DOUBLES_ZONES
from assistant.rules.objective_moscow.units import HOVERCRAFT, is_mechanized
from assistant.rules.objective_moscow.weather_areas import FROZEN, RAIN, SNOW, Track, is_under, possible_weather, track
from assistant.search import MOVEMENT_POINT
from assistant.setting import Crossing, Ground, Setting
from assistant.units import Unit

UNPRICED = 1000 * MOVEMENT_POINT
"""The most that a cost which nobody has entered can be: beyond any allowance, but no bar to a move of one hex."""
_CHEAPEST = {ROAD: MOVEMENT_POINT // 2, MINOR_RIVER: 0, MAJOR_RIVER: 0}
"""For costs that nobody has entered. Any terrain costs at least a point."""
_RAILS = frozenset({RAIL, PRIMARY_RAIL})
_RIVERS = frozenset({MINOR_RIVER, MAJOR_RIVER})


class Gait(NamedTuple):
    """All that a step's cost turns on, besides the map."""

    column: str
    hovers: bool
    weather: Track
    roads_bridge_rivers: bool
    weather_doubles_zones: bool


class Price(NamedTuple):
    cost: Cost
    leaving: Cost
    """The same from a hex in an enemy Zone of Control (7.11)."""


Costs = tuple[list[tuple[Hex, int]], list[tuple[Hex, int]]]
"""The hexes beside one, at the least and at the most that each can cost."""


class Going:
    def __init__(self, setting: Setting, gait: Gait) -> None:
        self._setting, self._gait = setting, gait
        # A map has thousands of steps, but few kinds of them.
        self._price, self._chart = cache(self._work_out), cache(self._look_up)
        self._weather_in = cache(partial(possible_weather, setting, gait.weather))
        self._is_built_up = cache(lambda label: setting.in_place(label, COMMUNICATION_ZONE))
        self._kind = cache(
            lambda end: (setting.board.terrain(end), self._is_built_up(end).value, self._weather_in(end))
        )
        self._plain: dict[object, Price] = {}
        self.costs: Callable[[Hex], Costs] = cache(self._costs)
        """Of the steps out of a hex, less any that are known to be barred."""

    def price(self, start: Hex, end: Hex) -> Price | None:
        """None for hexes that do not touch, or a step that is known to be barred."""
        if end not in self._setting.board.neighbours[start]:
            return None
        price = self._price_of(start, end)
        return price if price.cost.least < NO_WAY else None

    def steps(self, start: Hex) -> dict[Hex, Price]:
        """Those out of a hex, less any that are known to be barred."""
        return {end: price for end in self._setting.board.neighbours[start] if (price := self.price(start, end))}

    def may(self, start: Hex, end: Hex) -> Maybe:
        """Whether the ground allows a step, whatever it costs."""
        if (price := self.price(start, end)) is None:
            return NO
        return YES if price.cost.most < NO_WAY else Maybe(None, lambda: self._needs(start, end, self._is_open))

    def cost_needs(self, start: Hex, end: Hex) -> list[Need]:
        """What is missing to price a step exactly."""
        setting, crossing, kinds = self._setting, self._crossing(start, end), self._weather_in(end)
        if len(kinds) > 1:
            return is_under(setting, self._gait.weather, end, [min(kinds)]).needs
        if needs := self._needs(start, end, partial(self._over, min(kinds))):
            return needs
        names = [] if self._gait.hovers else [crossing.terrain or "", *sorted(crossing.present)]
        priced = [name for name in names if name and name not in (SEA, BLOCKED, ALL_SEA)]
        cost = self._price(crossing, kinds).cost
        legend, column = setting.game.legend, self._gait.column
        return [
            need
            for name in priced
            if cost.least < cost.most
            for need in effect_needs(legend, setting.facts, name, column)
        ]

    def is_bridge(self, start: Hex, end: Hex) -> bool:
        """Whether a road is known to cross a river there."""
        present = self._crossing(start, end).present
        return ROAD in present and bool(present & _RIVERS)

    def _needs(self, start: Hex, end: Hex, rule: Callable[[Ground], object]) -> list[Need]:
        needs = self._setting.needs(start, end, rule, over=self._crossing(start, end))
        turns_on_a_road = any(need.fact.startswith(f"hexside/{ROAD}/") for need in needs)
        return (turns_on_a_road and (self._is_built_up(start) & self._is_built_up(end)).needs) or needs

    def _costs(self, start: Hex) -> Costs:
        prices = [(end, self._price_of(start, end).cost) for end in self._setting.board.neighbours[start]]
        return (
            [(end, least) for end, (least, _) in prices if least < NO_WAY],
            [(end, most) for end, (_, most) in prices if most < UNPRICED],
        )

    def _price_of(self, start: Hex, end: Hex) -> Price:
        if not self._setting.board.is_plain(start, end):
            return self._price(self._crossing(start, end), self._weather_in(end))
        if (kind := (self._kind(start)[1], self._kind(end))) not in self._plain:
            self._plain[kind] = self._price(self._crossing(start, end), self._weather_in(end))
        return self._plain[kind]

    def _crossing(self, start: Hex, end: Hex) -> Crossing:
        """6.1 Roads join all the hexes of a Communication Zone."""
        terrain, present, unknown = self._setting.crossing(start, end)
        inside = self._is_built_up(start) & self._is_built_up(end)
        if inside.surely:
            present |= {ROAD}
        elif inside.possibly:
            unknown |= {ROAD}
        return Crossing(terrain, present - _RAILS, unknown - _RAILS - present)

    def _work_out(self, crossing: Crossing, weathers: frozenset[str]) -> Price:
        grounds, prices = list(self._setting.grounds(crossing)), []
        for weather in weathers:
            extra = Cost.of(2 if weather in (RAIN, SNOW) and self._gait.weather_doubles_zones else 1)
            prices += [(cost, cost.plus(extra)) for cost in {self._over(weather, ground) for ground in grounds}]
        return Price(*(_span(costs) for costs in zip(*prices, strict=True)))

    def _is_open(self, ground: Ground) -> bool:
        return any(self._over(weather, ground).least < NO_WAY for weather in set(self._gait.weather) or [""])

    def _over(self, weather: str, ground: Ground) -> Cost:
        """The rules for a step of which everything is known but, perhaps, the chart."""
        terrain, layers = ground
        by_road, times = ROAD in layers and weather != SNOW, 2 if weather in (RAIN, SNOW) else 1
        if self._gait.hovers:
            return BARRED if terrain in (BROKEN, ROUGH, URBAN) else Cost.of(1 if by_road else times)
        if terrain == SEA or BLOCKED in layers or ALL_SEA in layers:
            return BARRED
        rivers = FREE
        for river in layers & _RIVERS:
            rivers = rivers.plus(FREE if river == MAJOR_RIVER and weather in FROZEN else self._chart(river))
        least, most = self._chart(terrain).plus(rivers)
        if not by_road:
            return Cost(min(least * times, NO_WAY), min(most * times, NO_WAY))
        road = self._chart(ROAD).plus(FREE if self._gait.roads_bridge_rivers else rivers)
        # A road is never dearer than the ground beside it, so that ground's cost need not be known.
        return road if road.least == road.most < NO_WAY else Cost(min(road.least, least), min(road.most, most * times))

    def _look_up(self, name: str) -> Cost:
        value = self._setting.value(chart_key(name, self._gait.column))
        if isinstance(value, int | float):
            return Cost.of(value)
        return BARRED if value == PROHIBITED else Cost(_CHEAPEST.get(name, MOVEMENT_POINT), UNPRICED)


def going(position: Position, unit: Unit) -> Going:
    gait = Gait(
        "move" if is_mechanized(unit) else "infantry",
        unit.face.type == HOVERCRAFT,
        track(position),
        position.is_on(ROADS_BRIDGE_RIVERS),
        position.is_on(WEATHER_DOUBLES_ZONES),
    )
    return _goings(position.setting)(gait)


def may_step(position: Position, unit: Unit, start: Hex, end: Hex) -> Maybe:
    """Whether the ground allows a step of a retreat or an advance. Units, zones and borders are no concern of it."""
    allowed = going(position, unit).may(start, end)
    if unit.face.type != HOVERCRAFT:
        return allowed
    return allowed & ~position.setting.terrain_in(end, [SEA]) & ~hexside_is(position, start, end, ALL_SEA)  # 13.53


@lru_cache(maxsize=4)
def _goings(setting: Setting) -> Callable[[Gait], Going]:
    """What has been priced holds until a fact is learned or the weather changes."""
    return lru_cache(maxsize=3)(partial(Going, setting))


def _span(costs: tuple[Cost, ...]) -> Cost:
    return Cost(min(cost.least for cost in costs), max(cost.most for cost in costs))
