"""5.0 Movement: where a unit can go, and what a move would break."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from assistant.engine.position import Position, remembered
from assistant.facts import OFF_MAP, Need
from assistant.hexes import Hex
from assistant.rules.modern_battles.costs import Costs
from assistant.rules.modern_battles.hooks import NO_WAY, Cost, hooks
from assistant.rules.modern_battles.marks import MOVED
from assistant.rules.modern_battles.reinforcements import entry_cost, entry_hexes, is_due
from assistant.rules.modern_battles.zones import enemy_hexes, enemy_zones
from assistant.search import MOVEMENT_POINT, Paths, cheapest_paths, points_text
from assistant.units import EXITED, WAITING, Unit
from protocol.prompts import Note


@dataclass(frozen=True)
class Reach:
    """The searches for one unit: with the luckiest reading of whatever is unknown, and with the unluckiest."""

    position: Position
    unit: Unit
    entry: Hex = ""
    """For a reinforcement, the hex that its owner wants it to enter by."""

    @cached_property
    def costs(self) -> Costs:
        return Costs(self.position, self.unit)

    @cached_property
    def allowance(self) -> int:
        return hooks(self.position).allowance(self.unit) * MOVEMENT_POINT

    @cached_property
    def stops(self) -> frozenset[Hex]:
        """The hexes that end its move, and that it may not leave (5.14, 6.0)."""
        free = hooks(self.position).ignores_zones(self.unit)
        return frozenset() if free else enemy_zones(self.position, self.unit.side)

    @cached_property
    def hopeful(self) -> Paths:
        return self.search(lambda cost: cost.least, self.stops, self.allowance)

    @cached_property
    def sure(self) -> Paths:
        return self.search(lambda cost: cost.most, self.stops, self.allowance)

    @cached_property
    def ends(self) -> dict[Hex, int]:
        """Where it may stop as the others now stand (5.31), with the least cost."""
        return {label: cost for label, cost in self.hopeful.costs.items() if label not in self.position.stacks}

    def path(self, end: Hex) -> tuple[Hex, ...]:
        """The way that it is assumed to have gone."""
        for paths in (self.sure, self.hopeful):
            if end in paths.costs:
                return paths.to(end)
        return (self.unit.location, end) if self.unit.on_map else (end,)

    def is_exact(self, end: Hex) -> bool:
        return self.sure.costs.get(end) == self.hopeful.costs[end]

    def cost_text(self, end: Hex) -> str:
        return points_text(self.hopeful.costs[end]) + ("" if self.is_exact(end) else "+")

    def needs(self) -> list[Need]:
        """What is missing to know every cost exactly."""
        steps = {step for end in self.ends if not self.is_exact(end) for step in pairwise(self.hopeful.to(end))}
        return [need for step in sorted(steps) for need in self.costs.needs(*step)]

    def exit_cost(self, label: Hex) -> Cost | None:
        """The whole cost of leaving the map from an edge hex (14.0), if it might be able to."""
        if label not in self.hopeful.costs or label in self.stops or not self.position.board.on_edge(label):
            return None
        so_far = Cost(self.hopeful.costs[label], self.sure.costs.get(label, NO_WAY))
        cost = so_far.plus(self.costs.across(self.position.setting.crossing(OFF_MAP, label)))
        return cost if cost.least <= self.allowance else None

    def search(self, price: Callable[[Cost], int], stops: frozenset[Hex], limit: int) -> Paths:
        crossings, across = self.position.setting.crossings, self.costs.across
        held = enemy_hexes(self.position, self.unit.side)

        def steps(here: Hex) -> Iterator[tuple[Hex, int]]:
            if here not in stops:
                yield from ((to, price(across(step))) for to, step in crossings(here).items() if to not in held)

        return cheapest_paths({label: price(cost) for label, cost in self._starts.items()}, steps, limit)

    @cached_property
    def _starts(self) -> dict[Hex, Cost]:
        if self.unit.on_map:
            return {self.unit.location: Cost(0, 0)}
        entries = sorted(entry_hexes(self.position, self.unit)) if self.unit.location == WAITING else []
        return {label: entry_cost(self.position, self.costs, label) for label in entries if self.entry in ("", label)}


@remembered
def reach(position: Position, unit: Unit, entry: Hex = "") -> Reach:
    return Reach(position, unit, entry)


def mover_breaches(position: Position, unit: Unit) -> list[Note]:
    """Why a unit may not move at all just now."""
    name = position.name_at(unit)
    if unit.side != position.state.phasing:
        return [Note("5.11", f"{name} may move only in its own Movement Phase.")]
    if MOVED in unit.marks:
        return [Note("5.15", f"{name} has already moved.")]
    if unit.location == EXITED:
        return [Note("14.11", f"{name} has left the map and may not return.")]
    if not unit.on_map and not is_due(position, unit):
        return [Note("13.0", f"{name} is not due to enter.")]
    if unit.location in reach(position, unit).stops:
        return [Note("5.14", f"{name} may not leave an enemy zone of control.")]
    return []


def move_breaches(position: Position, unit: Unit, end: Hex, entry: Hex = "") -> list[Note]:
    if breaches := mover_breaches(position, unit):
        return breaches
    if end in enemy_hexes(position, unit.side):
        return [Note("5.12", f"Hex {end} holds an enemy unit.")]
    within = reach(position, unit, entry)
    if end not in within.hopeful.costs:
        return [_why_not(within, end)]
    # Stacking counts at the end of the phase, so a unit may stop on a friend that can still make way.
    staying = [friend for friend in position.stacks.get(end, ()) if not _can_make_way(position, friend)]
    return [Note("5.31", f"{position.name_at(friend)} cannot make way, and units may not stack.") for friend in staying]


def _can_make_way(position: Position, unit: Unit) -> bool:
    """Whether it can still move, to a hex that is empty or may yet be emptied."""
    return not mover_breaches(position, unit) and any(
        not any(mover_breaches(position, other) for other in position.stacks.get(label, ()))
        for label in reach(position, unit).hopeful.costs
        if label != unit.location
    )


def _why_not(within: Reach, end: Hex) -> Note:
    name, allowance = within.position.name_at(within.unit), points_text(within.allowance)
    if end in within.search(lambda cost: cost.least, frozenset(), within.allowance).costs:
        return Note("6.0", f"{name} must stop in an enemy zone of control before it can reach {end}.")
    cost = within.search(lambda cost: cost.least, within.stops, NO_WAY - 1).costs.get(end)
    if cost is None:
        return Note("5.24", f"{name} has no open way to {end}.")
    return Note(
        "5.13", f"{name} needs at least {points_text(cost)} movement points to reach {end}, and has {allowance}."
    )


def crowded_hexes(position: Position, side: str) -> list[Hex]:
    return sorted({unit.location for unit in position.friends(side) if len(position.stacks[unit.location]) > 1})


def stacking_breach(label: Hex) -> Note:
    return Note("5.31", f"Hex {label} holds more than one unit.")


def can_unstack(position: Position, label: Hex) -> bool:
    return any(_can_make_way(position, unit) for unit in position.stacks[label])
