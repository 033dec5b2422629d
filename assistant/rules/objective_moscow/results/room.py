"""11.61, 11.62, 11.7 Where a unit may fall back to, and how friends can make room for it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe
from assistant.rules.common.routes import Route
from assistant.rules.objective_moscow.air.airfields import are_entered, open_bases
from assistant.rules.objective_moscow.alliances import friendly_sides, held_against
from assistant.rules.objective_moscow.chapter import Closure, closed_by, closures
from assistant.rules.objective_moscow.marks import AIRBORNE, MOBILIZING
from assistant.rules.objective_moscow.movement.going import may_step
from assistant.rules.objective_moscow.movement.zones import zones_against
from assistant.rules.objective_moscow.units import is_air, is_land, is_naval
from assistant.units import Unit
from protocol.prompts import Note


@remembered
def ways_back(position: Position, unit: Unit, start: Hex) -> dict[Hex, Maybe]:
    """The hexes that it may fall back to from one, whichever friends are in them."""
    if MOBILIZING in unit.marks:
        return {}
    held, zones = held_against(position, unit.side), zones_against(position, unit.side)
    around = {
        end: ~zones.get(end, NO) & may_step(position, unit, start, end)
        for end in position.board.neighbours[start]
        if end not in held and not any(end in closure.hexes for closure in _closures(position, unit))
    }
    return {end: is_open for end, is_open in around.items() if is_open.possibly}


def step_breach(position: Position, unit: Unit, start: Hex, end: Hex) -> Note | None:
    """Why a retreat may not take this step, if the step itself is at fault."""
    if end in ways_back(position, unit, start):
        return None
    if MOBILIZING in unit.marks:
        return Note("15.32", "A mobilizing unit cannot fall back.")
    if end in held_against(position, unit.side):
        return Note("11.62", f"Hex {end} holds a land unit that is not Friendly.")
    if zones_against(position, unit.side).get(end, NO).surely:
        return Note("11.61", f"A retreat may not enter {end}, which is in an enemy zone of control.")
    if end not in position.board.neighbours[start]:
        return None
    return closed_by(position, unit, end) or Note("11.62", f"The way from {start} to {end} is prohibited.")


def friends_in(position: Position, side: str, label: Hex) -> tuple[Unit, ...]:
    """On the ground there, aircraft included."""
    sides, stack = friendly_sides(position, side), position.stacks.get(label, ())
    return tuple(unit for unit in stack if unit.side in sides and AIRBORNE not in unit.marks and not is_naval(unit))


@remembered
def bases_in_range(position: Position, unit: Unit) -> dict[Hex, Maybe]:
    """The other airbases that an aircraft could retreat to (11.65)."""
    bases = open_bases(position, [unit]).items()
    return {label: room for label, room in bases if position.board.distance(unit.location, label) <= unit.allowance}


@dataclass(frozen=True)
class Shuffle:
    """A trial of displacements: where a side's friends would stand after them, and whether the ground allows it."""

    position: Position
    side: str
    company: Collection[str] = ()
    """The units that the retreat began stacked with, which are never in its way (11.73)."""
    surely: bool = False
    """Whether it keeps to the ways that are known to be open."""
    changed: Mapping[Hex, tuple[Unit, ...]] = field(default_factory=dict)
    is_open: Maybe = YES

    def stack(self, label: Hex) -> tuple[Unit, ...]:
        return self.changed[label] if label in self.changed else friends_in(self.position, self.side, label)

    def strangers(self, label: Hex, mates: Collection[str]) -> list[Unit]:
        return [unit for unit in self.stack(label) if unit.id not in mates]

    def along(self, route: Route) -> Self | None:
        """Once each hex of a route has been cleared in its turn. None if one cannot be (11.72)."""
        trial: Self | None = self
        for index, label in enumerate(route[1:], 1):
            trial = trial and trial.cleared(label, self.company, route[:index], route)
        return trial

    def cleared(
        self, label: Hex, staying: Collection[str], pinned: Route, route: Route, tried: set[Hex] | None = None
    ) -> Self | None:
        """`pinned` are the hexes of the units that wait for this one, and those that the retreat has behind it."""
        tried = set() if tried is None else tried
        tried.add(label)
        leaving, mates = self.strangers(label, staying), {unit.id for unit in self.stack(label)}
        if not all(_can_fly_off(self.position, unit) for unit in leaving if is_air(unit)):
            return None
        trial: Self | None = self
        for unit in filter(is_land, leaving):
            trial = trial and trial._displacing(unit, label, mates, pinned, route, tried)
        kept = tuple(unit for unit in self.stack(label) if unit.id in staying)
        return trial and replace(trial, changed={**trial.changed, label: kept})

    def ways(self, unit: Unit, start: Hex, pinned: Route) -> dict[Hex, Maybe]:
        ways = ways_back(self.position, unit, start).items()
        return {end: is_open for end, is_open in ways if end not in pinned and (is_open.surely or not self.surely)}

    def moving(self, unit: Unit, start: Hex, end: Hex) -> Self:
        left = tuple(other for other in self.stack(start) if other.id != unit.id)
        changed = {**self.changed, start: left, end: (*self.stack(end), unit)}
        return replace(self, changed=changed, is_open=self.is_open & ways_back(self.position, unit, start)[end])

    def _displacing(
        self, unit: Unit, start: Hex, mates: Collection[str], pinned: Route, route: Route, tried: set[Hex]
    ) -> Self | None:
        # Off the route and in with its own stack, it leaves the most room for whoever comes next.
        ends = sorted(self.ways(unit, start, pinned), key=lambda end: (end in route, not self.stack(end)))
        if vacant := [end for end in ends if not self.strangers(end, mates)]:
            return self.moving(unit, start, vacant[0])
        for end in ends:
            if end not in tried and (trial := self.cleared(end, mates, (*pinned, start), route, tried)):
                return trial.moving(unit, start, end)
        return None


@remembered
def _closures(position: Position, unit: Unit) -> list[Closure]:
    return closures(position, unit)


def _can_fly_off(position: Position, unit: Unit) -> bool:
    """It is never held to be trapped for lack of data."""
    return not are_entered(position) or bool(bases_in_range(position, unit))
