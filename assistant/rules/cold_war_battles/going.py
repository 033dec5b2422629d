"""7.6, 7.7 What a step costs."""

from dataclasses import dataclass
from functools import lru_cache

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.zones import is_irregular
from assistant.rules.common.costs import BARRED, FREE, Cost, chart_cost
from assistant.rules.common.going import Gait, Going
from assistant.setting import BRIDGE, RIVER, Ground, Setting
from assistant.units import Unit

CLIFF, STREAM, MINOR_RIVER = "cliff", "stream", "minor-river"
WATERS = ("major-river", RIVER, MINOR_RIVER, STREAM)
WET_MARSH = Cost.of(3)


@dataclass(frozen=True)
class _Costs:
    setting: Setting
    wet: bool
    irregular: bool
    spanned: bool

    def hex_cost(self, ground: Ground) -> Cost:
        if self.irregular:
            return Cost.of(1)
        if route := self._route(ground):
            return chart_cost(self.setting, route)
        return WET_MARSH if self.wet and ground.terrain == "marsh" else chart_cost(self.setting, ground.terrain)

    def hexside_cost(self, ground: Ground) -> Cost:
        if CLIFF in ground.layers:
            return BARRED
        water = water_of(ground, self.wet)
        is_free = water == BRIDGE or self.spanned or self._route(ground)
        return FREE if water is None or is_free else chart_cost(self.setting, water)

    def chart_line(self, hexside: str) -> str:
        return _in_season(hexside, self.wet)

    def _route(self, ground: Ground) -> str | None:
        routes = () if self.irregular else ("road",) if self.wet else ("road", "trail")
        return next((route for route in routes if route in ground.layers), None)


def water_of(ground: Ground, wet: bool) -> str | None:
    """The line of the chart for what lies along a hexside. A bridge takes the place of the water under it."""
    kind = next((kind for kind in (BRIDGE, *WATERS) if kind in ground.layers), None)
    return kind and _in_season(kind, wet)


def _in_season(hexside: str, wet: bool) -> str:
    return MINOR_RIVER if wet and hexside == STREAM else hexside


def going(position: Position, unit: Unit, spanned: bool = False) -> Going:
    return _going(_Costs(position.setting, hooks(position).is_wet(position), is_irregular(position, unit), spanned))


def may_step(position: Position, unit: Unit, start: Hex, end: Hex) -> Maybe:
    """For a retreat or an advance. It is never asked about: whoever picks the hex has the map before him."""
    return Maybe(going(position, unit).may(start, end).value)


@lru_cache(maxsize=16)
def _going(costs: _Costs) -> Going:
    """Units pay alike, so the prices of a half-known map are worked out once for them all."""
    return Going(costs.setting, Gait(costs.hex_cost, costs.hexside_cost, chart_line=costs.chart_line), {})
