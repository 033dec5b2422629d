"""4.0 Sequence of Play."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import DECLARED, UNSUPPLIED
from assistant.engine.state import INTERPHASE, Step
from assistant.rules.modern_battles.air import GiveAir
from assistant.rules.modern_battles.combat_phase import CombatPhase, FindContacts
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import COMBAT, FOR_THE_PHASE, LEDGERS_FOR_THE_PHASE, MOVEMENT, SHAKEN
from assistant.rules.modern_battles.movement_phase import MovementPhase
from assistant.rules.modern_battles.reinforcements import ArrivalRoll
from assistant.rules.modern_battles.scoring import Verdict, note_standing
from assistant.rules.modern_battles.table_choice import ChooseTable
from assistant.rules.modern_battles.untried import ShowStrengths


def phase_steps(position: Position) -> Iterator[Step]:
    """The phase that a position is in, from wherever it has got to."""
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
    yield EndPhase()


@dataclass(frozen=True)
class BeginPhase(Step, kind="mb.begin-phase"):
    turn: int
    side: str
    phase: str

    def run(self, play: Play) -> None:
        play.change(turn=self.turn, phasing=self.side, phase=self.phase, last_combat=None)
        play.unmark(play.state.units.values(), *FOR_THE_PHASE, DECLARED)
        play.erase(*LEDGERS_FOR_THE_PHASE)
        if self.phase == COMBAT:
            play.unmark(play.now.friends(self.side), SHAKEN)
        if self.phase != INTERPHASE:
            play.log(f"Turn {self.turn}: {play.now.phase_name}.", "4.1")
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
    """It also ends the set-up, which is all of turn 0."""

    def run(self, play: Play) -> None:
        rules, state, sides = hooks(play.now), play.state, play.now.all_sides
        if state.phase in (INTERPHASE, MOVEMENT):
            play.done(BeginPhase(state.turn, state.phasing, COMBAT if state.phase == MOVEMENT else MOVEMENT))
        elif state.turn and state.phasing != sides[-1]:
            play.done(BeginPhase(state.turn, sides[sides.index(state.phasing) + 1], MOVEMENT))
        elif state.turn < play.now.scenario.turns:
            play.done(BeginPhase(state.turn + 1, sides[0], INTERPHASE))
        else:
            play.done(*rules.before_verdict(), Verdict())
        rules.phase_ends(play)
        if is_last_phase(play.now):
            note_standing(play)


def is_last_phase(position: Position) -> bool:
    """Of its Game-Turn."""
    return position.state.phase == COMBAT and position.state.phasing == position.all_sides[-1]
