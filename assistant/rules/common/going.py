"""Whether one unit may take a step, and what it pays, on a map that may be only partly known."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Mapping
from functools import cache, partial
from typing import NamedTuple

from assistant.facts import Need
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe
from assistant.needs import chart_needs
from assistant.rules.common.costs import BARRED, NO_WAY, Cost
from assistant.search import Steps
from assistant.setting import Crossing, Ground, Setting
from protocol.prompts import Note

Regions = frozenset[str]


class Gait(NamedTuple):
    """A system's rules for a step over ground that is fully known."""

    hex_cost: Callable[[Ground], Cost]
    hexside_cost: Callable[[Ground], Cost]
    bar: Callable[[Ground], Note | None] = lambda ground: None
    chart_line: Callable[[str], str] = str
    """The line of the chart that a hexside goes by, if that is not its own."""


class Going:
    def __init__(self, setting: Setting, gait: Gait, regions: Mapping[str, Collection[Hex]]) -> None:
        """The names of `regions` are among the `layers` of each `Ground` that enters them."""
        self._setting, self._gait = setting, gait
        self._regions: dict[Hex, Regions] = defaultdict(frozenset)
        for name, labels in regions.items():
            overlap = {label: self._regions[label] | {name} for label in self._regions.keys() & labels}
            self._regions.update(dict.fromkeys(labels, frozenset([name])) | overlap)
        # A map has thousands of steps, but few kinds of them.
        self._across, self._decide = cache(self._price), cache(self._judge)
        self.is_exact = True
        """Whether every step that has been priced so far has only one possible cost."""

    def cost(self, crossing: Crossing, end: Hex) -> Cost:
        return self._across(crossing, self._regions[end])

    def steps(self, half: int, stops: Container[Hex], closed: Container[Hex]) -> Steps:
        """For a search that pays one half of each `Cost`. This is its inner loop."""
        across, regions, crossings = self._across, self._regions, self._setting.crossings

        def steps_from(start: Hex) -> list[tuple[Hex, int]]:
            around = () if start in stops else crossings(start).items()
            return [(end, across(crossing, regions[end])[half]) for end, crossing in around if end not in closed]

        return steps_from

    def may(self, start: Hex, end: Hex) -> Maybe:
        crossing, regions = self._setting.crossings(start).get(end), self._regions[end]
        if crossing is None:
            return NO
        ask = partial(self._setting.needs, start, end, partial(self._is_open, regions))
        return Maybe(self._decide(crossing, regions), ask)

    def bar(self, crossing: Crossing, end: Hex) -> Note | None:
        """The rule that forbids a step, whatever its unknown parts are."""
        bars = [self._bar(self._regions[end], ground) for ground in self._setting.grounds(crossing)]
        return bars[0] if all(bars) else None

    def cost_needs(self, start: Hex, end: Hex) -> list[Need]:
        """What is missing to price a step exactly."""
        setting, regions = self._setting, self._regions[end]
        if needs := setting.needs(start, end, partial(self._over, regions), "move"):
            return needs
        ground = _in(regions, next(setting.grounds(setting.crossing(start, end))))
        parts = {ground.terrain: self._gait.hex_cost(ground)}
        hexsides = ground.layers.intersection(setting.game.legend.hexsides)
        parts |= dict.fromkeys(sorted(map(self._gait.chart_line, hexsides)), self._gait.hexside_cost(ground))
        unpriced = [name for name, cost in parts.items() if cost.least < NO_WAY <= cost.most]
        return [need for name in unpriced for need in chart_needs(setting.facts, name, "move")]

    def _bar(self, regions: Regions, ground: Ground) -> Note | None:
        return self._gait.bar(_in(regions, ground))

    def _is_open(self, regions: Regions, ground: Ground) -> bool:
        return self._setting.is_passable(ground) and not self._bar(regions, ground)

    def _judge(self, crossing: Crossing, regions: Regions) -> bool | None:
        return self._setting.decide(crossing, partial(self._is_open, regions))

    def _over(self, regions: Regions, ground: Ground) -> Cost:
        if self._bar(regions, ground):
            return BARRED
        ground = _in(regions, ground)
        cost = self._gait.hex_cost(ground).plus(self._gait.hexside_cost(ground))
        return Cost(min(cost.least, NO_WAY), min(cost.most, NO_WAY))

    def _price(self, crossing: Crossing, regions: Regions) -> Cost:
        costs = [self._over(regions, ground) for ground in self._setting.grounds(crossing)]
        self.is_exact &= len(set(costs)) == 1 and costs[0].least == costs[0].most
        return Cost(min(cost.least for cost in costs), max(cost.most for cost in costs))


def _in(regions: Regions, ground: Ground) -> Ground:
    return Ground(ground.terrain, ground.layers | regions) if regions else ground
