"""6.0 Reinforcements, and their phase."""

from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.muster import Muster
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.engine.state import Step
from assistant.game import Force
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.marks import PLACED
from assistant.rules.cold_war_battles.upkeep import Phase
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.hooks import Placement
from assistant.rules.common.set_up import Placing
from assistant.units import WAITING, Unit
from protocol.prompts import Action, Form, Prompt


@dataclass(frozen=True)
class CallUp(Step, kind="cwb.call-up"):
    """The counters of a force are asked for when it arrives, so that a first game starts sooner."""

    side: str
    first_turn: int
    last_turn: int

    def run(self, play: Play) -> None:
        position, turns = play.now, range(self.first_turn, self.last_turn + 1)
        due = [force.id for force in position.scenario.forces_of(self.side) if _needed_on(position, force) in turns]
        play.done(Muster(self.side, tuple(name for name in due if not hooks(position).is_called_off(position, name))))


@dataclass(frozen=True)
class ReinforcementPhase(Placing, Phase, kind="cwb.reinforcement"):
    def run(self, play: Play) -> None:
        super().run(play)
        if not (self.units(play.now) or self.errand_forms(play.now, Action(""))):
            play.done()

    def units(self, position: Position) -> list[Unit]:
        placed = [unit for unit in position.friends(position.state.phasing) if PLACED in unit.marks]
        return [*to_be_placed(position), *placed]

    def describe(self, position: Position) -> Prompt:
        text = self.next_instruction(position) if self.unplaced(position) else "No unit is waiting to be placed."
        return Prompt(position.phase_name, text, notes=tuple(hooks(position).reminders(position)))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        ending = Form("end-phase", "Hold the rest back" if self.unplaced(position) else "End reinforcement")
        placing = [self.place_form(position, draft)] if self.units(position) else []
        return *placing, ending, *self.errand_forms(position, draft)

    def put(self, play: Play, unit: Unit, label: Hex) -> None:
        play.move(unit, label, PLACED)
        play.log(f"{play.now.name(unit)} arrives in {label}.", "6.2", path=(label,))

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        play.check(hooks(play.now).left_undone(play.now))
        play.done()


def arrival_ledger(position: Position, force: Force, label: str) -> Ledger:
    """A turn that is set by hand may have had its call-up already, so the counters are called at once."""
    return Ledger(label, sequel=(Muster(position.scenario.side_of(force.nation).id, (force.id,)),))


def to_be_placed(position: Position) -> list[Unit]:
    rules = hooks(position)
    waiting = [unit for unit in position.units_in(WAITING) if unit.side == position.state.phasing]
    return [unit for unit in waiting if rules.is_due(position, unit) and rules.entries(position, unit) is None]


def unblocked(position: Position, side: str, placement: Placement) -> Placement:
    """6.6 Only when the enemy holds every scheduled hex, the nearest on the edge that he does not."""
    board, held = position.board, enemy_hexes(position, side)
    if not placement.hexes or placement.hexes.keys() - held:
        return placement
    free = [label for label in board.neighbours if board.on_edge(label) and label not in held]
    nearest: dict[Hex, Maybe] = {}
    for start in placement.hexes:
        least = min((board.distance(start, label) for label in free), default=0)
        nearest |= {label: YES for label in free if board.distance(start, label) == least}
    return Placement(nearest, placement.instruction)


def _needed_on(position: Position, force: Force) -> int | None:
    return 0 if force.is_initial or force.pool or force.paradrop else hooks(position).arrival_turn(position, force)
