"""For the turn record: what is left to do in this phase, and each side's ledgers."""

from collections.abc import Iterator

from assistant.engine.position import Position
from assistant.rules.common.marks import MOVEMENT
from assistant.rules.common.record import count_of
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import active_since_key, air_key
from assistant.rules.modern_battles.movement_phase import movers
from assistant.rules.modern_battles.obligations import obligations
from assistant.rules.modern_battles.stacking import crowded_hexes
from assistant.rules.modern_battles.tables import active_turns_left
from protocol.views import Entry


def left_to_do(position: Position) -> Iterator[Entry]:
    return _moves(position) if position.state.phase == MOVEMENT else _attacks(position)


def _moves(position: Position) -> Iterator[Entry]:
    yield from count_of("Units that may still move", [unit for unit in movers(position) if unit.on_map], "5.0", "info")
    yield from count_of(
        "Reinforcements that may enter", [unit for unit in movers(position) if not unit.on_map], "13.0", "info"
    )
    for label in crowded_hexes(position, position.state.phasing):
        yield from count_of(f"Too many units in {label}", position.stacks[label], hooks(position).stacking_case, "warn")


def _attacks(position: Position) -> Iterator[Entry]:
    owed = obligations(position)
    yield from owed.entries()
    yield from count_of("Guns that have not fired", [unit for unit in owed.fresh if unit.is_gun], "8.11", "info")


def side_ledgers(position: Position, side: str) -> list[Entry]:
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
