"""Where a unit can go, on a map that may be only partly known."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from assistant.engine.position import Position
from assistant.facts import Need
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe
from assistant.rules.common.hooks import hooks
from assistant.search import Paths, points_text
from assistant.units import Unit
from protocol.prompts import Option, Prompt

LEAST, MOST = range(2)
"""Which half of each `Cost` a search pays."""
UNCHECKED = "unchecked, because the map there has not been entered"


@dataclass(frozen=True)
class Searches(ABC):
    """Those for one unit: with the luckiest reading of whatever is unknown, and with the unluckiest."""

    position: Position
    unit: Unit

    @cached_property
    @abstractmethod
    def hopeful(self) -> Paths: ...

    @cached_property
    @abstractmethod
    def sure(self) -> Paths: ...

    @cached_property
    @abstractmethod
    def zones(self) -> Mapping[Hex, Maybe]:
        """The hexes where an enemy's zone of control may bind it."""

    @abstractmethod
    def cost_needs(self, start: Hex, end: Hex) -> Iterable[Need]: ...

    @abstractmethod
    def tight_hexes(self) -> Iterable[Hex]:
        """The only ones that could lack room for it."""

    @cached_property
    def ends(self) -> dict[Hex, int]:
        """Where it may stop as the others now stand, with the least cost."""
        full = {label for label, room in self._rooms.items() if not room.possibly} | {self.unit.location}
        return {label: cost for label, cost in self.hopeful.costs.items() if label not in full}

    def path(self, end: Hex) -> tuple[Hex, ...]:
        """The way that it is assumed to have gone."""
        for paths in (self.sure, self.hopeful):
            if end in paths.costs:
                return paths.to(end)
        return (self.unit.location, end) if self.unit.on_map else (end,)

    def is_exact(self, end: Hex) -> bool:
        return self.sure.costs.get(end) == self.hopeful.costs[end]

    def is_checked(self, end: Hex) -> bool:
        return end in self.sure.costs and self._rooms.get(end, YES).surely

    def cost_text(self, end: Hex) -> str:
        return points_text(self.hopeful.costs[end]) + ("" if self.is_exact(end) else "+")

    def cost_words(self, end: Hex) -> str:
        """The end of a sentence about the move."""
        if end in self.sure.costs:
            return f" for {'' if self.is_exact(end) else 'at most '}{points_text(self.sure.costs[end])} MP"
        return f", {UNCHECKED}" if end in self.hopeful.costs else ""

    def options(self, stopping: bool = True) -> list[Option]:
        ends: Iterable[Hex] = self.ends if stopping else self.hopeful.costs.keys() - {self.unit.location}
        return [Option(end, self.cost_text(end), unchecked=not self.is_checked(end)) for end in sorted(ends)]

    def needs(self) -> list[Need]:
        """What is missing to know every end and its cost exactly."""
        inexact = [] if self.sure is self.hopeful else [end for end in self.ends if not self.is_exact(end)]
        steps = {step for end in inexact for step in pairwise(self.hopeful.to(end))}
        needs = [need for step in sorted(steps) for need in self.cost_needs(*step)]
        needs += [need for start, _ in sorted(steps) if start in self.zones for need in self.zones[start].needs]
        return needs + [need for room in self._rooms.values() for need in room.needs]

    @cached_property
    def _rooms(self) -> dict[Hex, Maybe]:
        tight = (self.hopeful.costs.keys() & self.tight_hexes()) - {self.unit.location}
        return {label: hooks(self.position).has_room(self.position, self.unit, label) for label in sorted(tight)}


def movement_prompt(position: Position, movers: Sequence[Unit]) -> Prompt:
    due = sum(not unit.on_map for unit in movers)
    text = "Move any of your units, one at a time." + (f" Reinforcements that may enter: {due}." if due else "")
    return Prompt(position.phase_name, text, notes=tuple(hooks(position).reminders(position)))
