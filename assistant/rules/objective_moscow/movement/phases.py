"""The Land Movement Phase and the Mechanized Movement Phase (4.2)."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.rules.common.hooks import hooks
from assistant.rules.objective_moscow.marks import LAND, MECHANIZED, REACTION
from assistant.rules.objective_moscow.movement.moving import Moving
from assistant.rules.objective_moscow.movement.reaction import Reaction, reacting_sides
from assistant.rules.objective_moscow.units import is_mechanized
from assistant.units import Unit
from protocol.prompts import Action, Prompt


@dataclass(frozen=True)
class LandMovement(Moving, kind="om.land-movement"):
    def run(self, play: Play) -> None:
        if not any(self.each_mover(play.now)) and not self.errand_forms(play.now, Action("")):
            play.done()

    def describe(self, position: Position) -> Prompt:
        return Prompt(position.phase_name, self.instruction(), notes=tuple(hooks(position).reminders(position)))

    def instruction(self) -> str:
        return "Move any of your land units, singly or a stack at a time."


@dataclass(frozen=True)
class MechanizedMovement(LandMovement, kind="om.mechanized-movement"):
    def must_ride(self, unit: Unit) -> bool:
        return not is_mechanized(unit)

    def instruction(self) -> str:
        return "Move any of your mechanized units, at half their allowance."


def moving_step(position: Position, side: str) -> Moving | None:
    """That in which a side moves by land in the phase in hand, if it does."""
    phase = position.state.phase
    if phase == REACTION:
        return Reaction(side) if side in reacting_sides(position) else None
    if side != position.state.phasing:
        return None
    return LandMovement() if phase == LAND else MechanizedMovement() if phase == MECHANIZED else None
