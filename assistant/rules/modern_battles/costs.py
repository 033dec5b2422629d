"""5.2 What one unit pays for a step, on a map that may be only partly known."""

from functools import cache

from assistant.engine.position import Position
from assistant.facts import Need
from assistant.hexes import Hex
from assistant.needs import chart_needs
from assistant.rules.modern_battles.hooks import NO_WAY, Cost, hooks, river_kind
from assistant.setting import Crossing, Ground
from assistant.units import Unit


class Costs:
    def __init__(self, position: Position, unit: Unit) -> None:
        self._rules, self._setting, self._unit = hooks(position), position.setting, unit
        self.across = cache(self._across)  # a map has thousands of steps, but few kinds of them

    def over(self, ground: Ground) -> Cost:
        entering = self._rules.hex_cost(self._setting, self._unit, ground)
        return entering.plus(self._rules.hexside_cost(self._setting, self._unit, ground))

    def needs(self, start: Hex, end: Hex) -> list[Need]:
        """What is missing to price a step exactly."""
        if needs := self._setting.needs(start, end, self.over, "move"):
            return needs
        ground = next(self._setting.grounds(self._setting.crossing(start, end)))
        parts = {
            ground.terrain: self._rules.hex_cost(self._setting, self._unit, ground),
            river_kind(ground): self._rules.hexside_cost(self._setting, self._unit, ground),
        }
        unpriced = [name for name, cost in parts.items() if name and cost.least < NO_WAY <= cost.most]
        return [need for name in unpriced for need in chart_needs(self._setting.facts, name, "move")]

    def _across(self, crossing: Crossing) -> Cost:
        costs = [self.over(ground) for ground in self._setting.grounds(crossing)]
        return Cost(min(cost.least for cost in costs), max(cost.most for cost in costs))
