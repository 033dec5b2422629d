"""For the turn record: what is left to do in this phase, and the air points."""

from collections.abc import Iterator

from assistant.engine.position import Position
from assistant.rules.cold_war_battles.air import air_left
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.marks import REINFORCEMENT
from assistant.rules.cold_war_battles.movement_phase import movers
from assistant.rules.cold_war_battles.obligations import obligations
from assistant.rules.cold_war_battles.reinforcements import to_be_placed
from assistant.rules.cold_war_battles.stacking import overstacked
from assistant.rules.common.marks import COMBAT, MOVEMENT
from assistant.rules.common.record import count_of
from protocol.views import Entry


def left_to_do(position: Position) -> Iterator[Entry]:
    phase = position.state.phase
    if phase == REINFORCEMENT:
        yield from count_of("Reinforcements to place", to_be_placed(position), "6.2", "info")
    elif phase == MOVEMENT:
        yield from count_of("Units that may still move", movers(position), "7.1", "info")
    elif phase == COMBAT:
        yield from obligations(position).entries()
        guns = list(filter(hooks(position).is_artillery, obligations(position).fresh))
        yield from count_of("Guns that have not fired", guns, "10.1", "info")
    for label in overstacked(position):
        yield from count_of(f"Hex {label} is overstacked", position.stacks[label], "7.8", "warn")


def air_ledgers(position: Position) -> Iterator[Entry]:
    for side in () if position.state.is_quick else position.all_sides:
        for kind in hooks(position).air_kinds(position, side):
            if left := air_left(position, side, kind):
                yield Entry(f"{position.side_name(side)} {kind.label} points left", str(left), "12.9")
