"""4.0 Sequence of Play."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import DECLARED, UNSUPPLIED
from assistant.engine.state import INTERPHASE, Step
from assistant.rules.common.marks import COMBAT
from assistant.rules.common.untried import ShowStrengths
from assistant.rules.modern_battles.air import GiveAir
from assistant.rules.modern_battles.combat_phase import CombatPhase, FindContacts
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.movement_phase import MovementPhase
from assistant.rules.modern_battles.reinforcements import ArrivalRoll
from assistant.rules.modern_battles.table_choice import ChooseTable


def phase_steps(position: Position) -> Iterator[Step]:
    state, rules = position.state, hooks(position)
    if state.phase == INTERPHASE:
        yield from rules.before_turn(position)
    elif state.phase == COMBAT:
        yield from (
            CheckSupply(),
            GiveAir(),
            FindContacts(),
            *rules.before_combat(position),
            ChooseTable(),
            CombatPhase(),
        )
    else:
        own = position.scenario.forces_of(state.phasing)
        rolls = [ArrivalRoll(force.id) for force in own if force.variable and force.turn <= state.turn]
        yield from (CheckSupply(), *rolls, *rules.before_movement(position), ShowStrengths(), MovementPhase())


@dataclass(frozen=True)
class CheckSupply(Step, kind="mb.check-supply"):
    """In a game that has supply (5.16), what is traced now holds for the phase."""

    def run(self, play: Play) -> None:
        position, case = play.now, play.now.rules.supply_case
        for unit in position.state.units.values():
            line = position.rules.supply_line(position, unit) if unit.on_map and DECLARED not in unit.marks else None
            if line and line.open is False and UNSUPPLIED not in unit.marks:
                play.mark([unit], UNSUPPLIED)
                play.log(f"{position.name_at(unit)} is out of supply: it {line.text}.", case)
            elif line and line.open is not False and UNSUPPLIED in unit.marks:
                play.unmark([unit], UNSUPPLIED)
                play.log(f"{position.name_at(unit)} is back in supply.", case)
        play.done()
