"""The turn record: ledgers, and what arrives when."""

from collections import Counter

from assistant.engine.position import Position
from assistant.game import Force
from assistant.plurals import counted
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import active_since_key, air_key
from assistant.rules.modern_battles.reinforcements import arrival_turn
from assistant.rules.modern_battles.tables import active_turns_left
from assistant.rules.modern_battles.to_do import left_to_do
from assistant.units import ELIMINATED, EXITED, NEVER, PARADROP, SET_UP, WAITING, Unit
from protocol.prompts import Mark
from protocol.views import Entry, Section

BOX_NAMES = {
    SET_UP: "To be set up",
    WAITING: "Reinforcement",
    PARADROP: "Ready to drop",
    NEVER: "Committed elsewhere",
    EXITED: "Left the map",
    ELIMINATED: "Eliminated",
}


def whereabouts(position: Position, unit: Unit) -> str:
    force = position.scenario.force(unit.force)
    if unit.location == WAITING and hooks(position).is_called_off(position, unit.force):
        return "Not in this game"
    if unit.location == WAITING and force and not force.is_initial:
        return f"{_when(position, force)}, by {force.zone.text}" if force.zone else _when(position, force)
    if unit.location == SET_UP and force:
        return f"To set up: the {force.name}"
    return BOX_NAMES.get(unit.location, unit.location)


def record(position: Position) -> tuple[Section, ...]:
    ledgers = [entry for side in position.all_sides for entry in _ledgers(position, side)]
    sections = (
        Section("Left to do in this phase", tuple(left_to_do(position))),
        Section("Ledgers", (*ledgers, *hooks(position).ledger_entries(position))),
        Section("Reinforcements", _arrivals(position)),
        Section("Eliminated", _losses(position)),
    )
    return tuple(section for section in sections if section.entries)


def _ledgers(position: Position, side: str) -> list[Entry]:
    name, entries = position.side_name(side), []
    if (air := position.count(air_key(side))) is not None:
        entries.append(Entry(f"{name} Ground Support left in this phase", str(air), "9.0"))
    elif position.state.turn and (air := hooks(position).air_points(position, side)) is not None:
        entries.append(Entry(f"{name} Ground Support in this turn", str(air), "9.0"))
    if hooks(position).active_turns(position, side):
        begun = "left" if position.count(active_since_key(side)) else "not yet begun"
        entries.append(
            Entry(f"{name} turns on the Active table, {begun}", str(active_turns_left(position, side)), "7.64")
        )
    return entries


def awaited(position: Position) -> dict[Force, int]:
    """How many units of each force have yet to come. Quick combat has none to count, and goes by the schedule."""
    state = position.state
    forces = [force for force in position.scenario.forces if not hooks(position).is_called_off(position, force.id)]
    if state.is_quick:
        later = [force for force in forces if force.turn >= state.turn or force.when or force.paradrop]
        return {force: len(force.counters) + sum(roster.count for roster in force.rosters) for force in later}
    left = Counter(unit.force for unit in state.units.values() if unit.location in (WAITING, PARADROP))
    return {force: left[force.id] for force in forces if left[force.id]}


def _arrivals(position: Position) -> tuple[Entry, ...]:
    left, entries = awaited(position), []
    turns = {force: arrival_turn(position, force) or force.turn for force in left}
    for force in sorted(turns, key=lambda force: (bool(force.when) and not turns[force], turns[force])):
        if count := left[force]:
            text = f"{position.game.nations[force.nation].name} {force.name}: {counted(count, 'unit')}"
            marks = (Mark("hexes", tuple(sorted(force.zone.on(position.board.grid)))),) if force.zone else ()
            where = f", by {force.zone.text}" if force.zone else ""
            entries.append(Entry(text + where, _when(position, force), force.case, marks=marks))
    return tuple(entries)


def _when(position: Position, force: Force) -> str:
    if force.paradrop:
        return "Paradrop"
    turn = arrival_turn(position, force)
    return force.when or f"Roll on turn {force.turn}" if turn is None else f"Turn {turn}"


def _losses(position: Position) -> tuple[Entry, ...]:
    dead = Counter(position.name(unit) for unit in position.state.units.values() if unit.location == ELIMINATED)
    return tuple(Entry(name, str(count)) for name, count in sorted(dead.items()))
