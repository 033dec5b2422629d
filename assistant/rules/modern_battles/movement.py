"""5.1 What a move would break."""

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.costs import NO_WAY
from assistant.rules.common.marks import MOVED
from assistant.rules.common.reach import LEAST
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.reach import Reach, reach
from assistant.rules.modern_battles.stacking import has_room, stacking_breach
from assistant.rules.modern_battles.zones import enemy_zones
from assistant.search import points_text
from assistant.units import EXITED, WAITING, Unit
from protocol.prompts import Note


def mover_breaches(position: Position, unit: Unit) -> list[Note]:
    """Why a unit may not move at all just now."""
    name, rules = position.name_at(unit), hooks(position)
    if unit.side != position.state.phasing:
        return [Note("5.11", f"{name} may move only in its own Movement Phase.")]
    if unit.location == EXITED:
        return [Note("14.11", f"{name} has left the map and may not return.")]
    if MOVED in unit.marks:
        return [Note("5.15", f"{name} has already moved.")]
    if not unit.on_map and not (unit.location == WAITING and rules.is_due(position, unit)):
        return [Note("13.0", f"{name} is not due to enter.")]
    if unit.location in enemy_zones(position, unit.side) and not rules.ignores_zones(unit):
        return [Note("5.14", f"{name} may not leave an enemy zone of control.")]
    return list(filter(None, [rules.mover_bar(position, unit)]))


def way_breaches(within: Reach, end: Hex, stopping: bool = True) -> list[Note]:
    """Why a unit that may move may not go there, to stop or only to pause."""
    position, unit = within.position, within.unit
    if end in enemy_hexes(position, unit.side):
        return [Note("5.12", f"Hex {end} holds an enemy unit.")]
    if end not in within.hopeful.costs:
        return [_why_not(within, end)]
    if stopping and (bar := hooks(position).path_bar(position, unit, within.path(end))):
        return [bar]
    if has_room(position, unit, end).possibly:
        return []
    if not stopping:
        return [] if within.goes_on_from(end) else [stacking_breach(position, end)]
    # Stacking counts at the end of the phase, so a unit may stop on a friend that can still make way.
    staying = [other for other in position.stacks[end] if other.id != unit.id and not can_make_way(position, other)]
    if has_room(position, unit, end, staying).possibly:
        return []
    names = " and ".join(map(position.name, staying))
    return [Note(hooks(position).stacking_case, f"Hex {end} is full, and {names} cannot make way.")]


def can_make_way(position: Position, unit: Unit) -> bool:
    """Whether it can still move, to a hex that has room or may yet have."""

    def staying(label: Hex) -> list[Unit]:
        return [other for other in position.stacks.get(label, ()) if mover_breaches(position, other)]

    return not mover_breaches(position, unit) and any(
        has_room(position, unit, label, staying(label)).possibly
        for label in reach(position, unit).hopeful.costs
        if label != unit.location
    )


def _why_not(within: Reach, end: Hex) -> Note:
    position = within.position
    name, allowance = position.name_at(within.unit), points_text(within.allowance)
    if end in within.search(LEAST, (), within.allowance).costs:
        return Note("6.0", f"{name} must stop in an enemy zone of control before it can reach {end}.")
    if (cost := within.search(LEAST, within.stops, NO_WAY - 1).costs.get(end)) is not None:
        return Note(
            "5.13", f"{name} needs at least {points_text(cost)} movement points to reach {end}, and has {allowance}."
        )
    bars = [within.going.bar(position.setting.crossing(start, end), end) for start in position.board.neighbours[end]]
    return next(filter(None, bars), Note("5.24", f"{name} has no open way to {end}."))
