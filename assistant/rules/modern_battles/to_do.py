"""What is left to do in this phase."""

from collections.abc import Iterator, Sequence

from assistant.engine.position import Position
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import COMBAT, MOVEMENT
from assistant.rules.modern_battles.movement_phase import movers
from assistant.rules.modern_battles.obligations import obligations
from assistant.rules.modern_battles.stacking import crowded_hexes
from assistant.units import Unit
from protocol.prompts import Mark, Tone
from protocol.views import Entry


def left_to_do(position: Position) -> Iterator[Entry]:
    state, rules = position.state, hooks(position)
    if state.verdict or state.is_quick or state.phase not in (MOVEMENT, COMBAT):
        return
    yield from _moves(position) if state.phase == MOVEMENT else _attacks(position)
    yield from (Entry(note.text, case=note.case, tone="warn") for note in rules.left_undone(position))
    yield from (Entry(note.text, case=note.case) for note in rules.reminders(position))


def _moves(position: Position) -> Iterator[Entry]:
    yield from _count("Units that may still move", [unit for unit in movers(position) if unit.on_map], "5.0", "info")
    yield from _count(
        "Reinforcements that may enter", [unit for unit in movers(position) if not unit.on_map], "13.0", "info"
    )
    for label in crowded_hexes(position, position.state.phasing):
        yield from _count(f"Too many units in {label}", position.stacks[label], hooks(position).stacking_case, "warn")


def _attacks(position: Position) -> Iterator[Entry]:
    owed = obligations(position)
    defenders = [unit for unit in owed.defenders if unit not in owed.stranded_defenders]
    yield from _count("Enemy units that must be attacked", defenders, "7.11", "warn")
    yield from _count(
        "Units that must attack",
        [unit for unit in owed.attackers if unit not in owed.stranded_attackers],
        "7.12",
        "warn",
    )
    yield from _count("Guns that have not fired", [unit for unit in owed.fresh if unit.is_gun], "8.11", "info")


def _count(text: str, units: Sequence[Unit], case: str, tone: Tone) -> Iterator[Entry]:
    labels = tuple(dict.fromkeys(unit.location for unit in units if unit.on_map))
    if units:
        yield Entry(text, str(len(units)), case, tone, (Mark("hexes", labels, tone),) if labels else ())
