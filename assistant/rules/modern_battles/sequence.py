"""4.0 Sequence of Play."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import DECLARED, UNSUPPLIED
from assistant.engine.state import Step
from assistant.rules.modern_battles.combat_phase import CombatPhase
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import AIR, ENTERED, FOR_THE_PHASE, SHAKEN, TABLE
from assistant.rules.modern_battles.movement_phase import MovementPhase
from assistant.rules.modern_battles.reinforcements import ArrivalRoll
from assistant.rules.modern_battles.table_choice import ChooseTable

MOVEMENT, COMBAT = "movement", "combat"


def phase_steps(position: Position) -> tuple[Step, ...]:
    """The phase that a position is in, from wherever it has got to."""
    state, scenario = position.state, position.scenario
    if state.phase == COMBAT:
        return CheckSupply(), *hooks(position).before_combat(), ChooseTable(), CombatPhase(), EndPhase()
    due = [force for force in scenario.forces if force.variable and force.turn <= state.turn]
    rolls = [ArrivalRoll(force.id) for force in due if scenario.side_of(force.nation).id == state.phasing]
    return CheckSupply(), *rolls, MovementPhase(), EndPhase()


@dataclass(frozen=True)
class BeginPhase(Step, kind="mb.begin-phase"):
    turn: int
    side: str
    phase: str

    def run(self, play: Play) -> None:
        play.change(turn=self.turn, phasing=self.side, phase=self.phase, last_combat=None)
        play.unmark(play.state.units.values(), *FOR_THE_PHASE, DECLARED)
        play.erase(AIR, ENTERED, TABLE)
        if self.phase == COMBAT:
            play.unmark(play.now.friends(self.side), SHAKEN)
        play.log(f"Turn {self.turn}: {play.now.side_name(self.side)} {self.phase.capitalize()} Phase.", "4.1")
        play.done(*phase_steps(play.now))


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


@dataclass(frozen=True)
class EndPhase(Step, kind="mb.end-phase"):
    def run(self, play: Play) -> None:
        rules, state, sides = hooks(play.now), play.state, play.now.all_sides
        rules.phase_ends(play)
        if state.phase == MOVEMENT:
            play.done(BeginPhase(state.turn, state.phasing, COMBAT))
        elif state.phasing != sides[-1]:
            play.done(BeginPhase(state.turn, sides[sides.index(state.phasing) + 1], MOVEMENT))
        elif state.turn < play.now.scenario.turns:
            play.done(BeginPhase(state.turn + 1, sides[0], MOVEMENT))
        else:
            play.unmark(state.units.values(), *FOR_THE_PHASE)
            play.done(*rules.before_verdict(), Verdict())


@dataclass(frozen=True)
class Verdict(Step, kind="mb.verdict"):
    def run(self, play: Play) -> None:
        play.change(verdict=play.state.verdict or hooks(play.now).verdict(play.now))
        play.log(play.state.verdict, "4.0")
        play.done()
