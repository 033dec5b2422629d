"""What this part of the rules adds to the system."""

from collections.abc import Iterable

from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.marks import LAND, MECHANIZED
from assistant.rules.objective_moscow.movement.phases import LandMovement, MechanizedMovement
from assistant.rules.objective_moscow.movement.rulings import RULINGS


class Movement(Chapter):
    switches = RULINGS

    def main_steps(self, position: Position) -> Iterable[Step]:
        phase = position.state.phase
        return [LandMovement()] if phase == LAND else [MechanizedMovement()] if phase == MECHANIZED else []


CHAPTERS: tuple[Chapter, ...] = (Movement(),)
