"""The turn record: ledgers, and what arrives when."""

from collections import Counter
from collections.abc import Iterator, Sequence

from assistant.engine.position import Position
from assistant.engine.state import INTERPHASE, SET_UP_PHASE
from assistant.game import Force
from assistant.plurals import counted
from assistant.rules.common.hooks import hooks
from assistant.units import ELIMINATED, EXITED, NEVER, PARADROP, POOL, SET_UP, WAITING, Unit
from protocol.prompts import Mark, Tone
from protocol.views import Entry, Section

BOX_NAMES = {
    SET_UP: "To be set up",
    WAITING: "Reinforcement",
    PARADROP: "Ready to drop",
    POOL: "In the pool",
    NEVER: "Committed elsewhere",
    EXITED: "Left the map",
    ELIMINATED: "Eliminated",
}


def whereabouts(position: Position, unit: Unit) -> str:
    force = position.scenario.force(unit.force)
    if unit.location == WAITING and hooks(position).is_called_off(position, unit.force):
        return "Not in this game"
    if unit.location == WAITING and force and not (force.is_initial or force.pool):
        return _when(position, force) + _way_in(position, force)
    if unit.location == SET_UP and force:
        return f"To set up: the {force.name}"
    return (BOX_NAMES | position.game.own_boxes).get(unit.location, unit.location)


def record(position: Position) -> tuple[Section, ...]:
    rules = hooks(position)
    sections = (
        Section("Left to do in this phase", tuple(_left_to_do(position))),
        Section("Ledgers", (*rules.system_ledgers(position), *rules.ledger_entries(position))),
        Section("Reinforcements", tuple(_arrivals(position))),
        Section("Eliminated", _losses(position)),
    )
    return tuple(section for section in sections if section.entries)


def count_of(text: str, units: Sequence[Unit], case: str, tone: Tone) -> Iterator[Entry]:
    """A line that points at some units, if there are any."""
    labels = tuple(dict.fromkeys(unit.location for unit in units if unit.on_map))
    if units:
        yield Entry(text, str(len(units)), case, tone, (Mark("hexes", labels, tone),) if labels else ())


def _left_to_do(position: Position) -> Iterator[Entry]:
    state, rules = position.state, hooks(position)
    if not (state.verdict or state.is_quick or state.phase in (SET_UP_PHASE, INTERPHASE)):
        yield from rules.to_do(position)
        yield from (Entry(note.text, case=note.case, tone="warn") for note in rules.left_undone(position))
        yield from (Entry(note.text, case=note.case) for note in rules.reminders(position))


def awaited(position: Position) -> dict[Force, int]:
    """How many units of each force have yet to come, or 0 where nobody has said.

    It goes by the schedule in quick combat, and for counters that have yet to be listed.
    """
    state, found = position.state, {}
    listed = {unit.force for unit in state.units.values()}
    left = Counter(unit.force for unit in state.units.values() if unit.location in (WAITING, PARADROP))
    for force in position.scenario.all_forces:
        is_to_come = (due_turn(position, force) or state.turn) >= state.turn and not (force.is_initial or force.pool)
        if hooks(position).is_called_off(position, force.id):
            continue
        if left[force.id]:
            found[force] = left[force.id]
        elif is_to_come and (state.is_quick or (force.rosters and force.id not in listed)):
            found[force] = len(force.counters) + sum(roster.count for roster in force.rosters)
    return found


def due_turn(position: Position, force: Force) -> int:
    """Or the turn on which that is rolled for. 0 while it waits for an event."""
    return hooks(position).arrival_turn(position, force) or force.turn


def _arrivals(position: Position) -> Iterator[Entry]:
    left = awaited(position)
    turns = {force: due_turn(position, force) for force in left}
    for force in sorted(turns, key=lambda force: (bool(force.when) and not turns[force], turns[force])):
        count = f": {counted(left[force], 'unit')}" if left[force] else ""
        zone = force.zone if force.zone and (force.zone.hexes or (force.zone.edge and not force.zone.region)) else None
        marks = (Mark("hexes", tuple(sorted(zone.on(position.board.grid)))),) if zone else ()
        text = f"{position.game.nations[force.nation].name} {force.name}{count}{_way_in(position, force)}"
        yield Entry(text, _when(position, force), force.case, marks=marks)


def _way_in(position: Position, force: Force) -> str:
    if not force.zone:
        return f", in the {position.game.own_boxes[force.box]}" if force.box else ""
    has_preposition = force.zone.text.startswith(("in ", "on ", "at "))
    return f", {'' if has_preposition else 'by '}{force.zone.text}"


def _when(position: Position, force: Force) -> str:
    if force.paradrop:
        return "Paradrop"
    if force.turns:
        first, last = force.turns[0], force.turns[-1]
        turns = f"{first} to {last}" if 1 < last - first < len(force.turns) else ", ".join(map(str, force.turns))
        return f"Turns {turns}: {force.each} each"
    if force.turn and force.when:
        return f"Turn {force.turn}, {force.when}"
    turn = hooks(position).arrival_turn(position, force)
    return force.when or f"Roll on turn {force.turn}" if turn is None else f"Turn {turn}"


def _losses(position: Position) -> tuple[Entry, ...]:
    dead = Counter(position.name(unit) for unit in position.state.units.values() if unit.location == ELIMINATED)
    return tuple(Entry(name, str(count)) for name, count in sorted(dead.items()))
