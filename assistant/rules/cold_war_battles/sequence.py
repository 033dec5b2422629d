"""4.0 Sequence of Play."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import SUPPRESSED
from assistant.engine.state import INTERPHASE, Step
from assistant.rules.cold_war_battles.combat import enemy_of
from assistant.rules.cold_war_battles.combat_phase import CombatPhase
from assistant.rules.cold_war_battles.fire_control import Aim
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.marks import REINFORCEMENT
from assistant.rules.cold_war_battles.movement_phase import MovementPhase
from assistant.rules.cold_war_battles.reinforcements import CallUp, ReinforcementPhase
from assistant.rules.cold_war_battles.stacking import CheckStacking
from assistant.rules.cold_war_battles.units import is_suppressed
from assistant.rules.common.marks import COMBAT, MOVEMENT


def phase_steps(position: Position) -> Iterator[Step]:
    state, rules = position.state, hooks(position)
    if state.phase == INTERPHASE:
        yield from rules.random_event(position) if state.turn > 1 else ()
    elif state.phase == REINFORCEMENT:
        yield from (*rules.before_reinforcing(position), CallUp(state.phasing, state.turn, state.turn))
        yield from (*rules.before_placing(position), ReinforcementPhase(), CheckStacking())
    elif state.phase == MOVEMENT:
        yield from (MovementPhase(), CheckStacking())
    elif state.phase == COMBAT:
        yield from (Aim(state.phasing), Aim(enemy_of(position, state.phasing)), CombatPhase(), CheckStacking())
    else:
        yield Recovery()


def event_roller(position: Position) -> str:
    """5.2"""
    return position.all_sides[1 - position.state.turn % 2]


@dataclass(frozen=True)
class Recovery(Step, kind="cwb.recovery"):
    def run(self, play: Play) -> None:
        if units := list(filter(is_suppressed, play.now.friends(play.state.phasing))):
            play.unmark(units, SUPPRESSED)
            play.log(f"Take the suppression markers off {', '.join(map(play.now.name_at, units))}.", "11.4")
        hooks(play.now).keep_up(play)
        play.done()
