"""What this part of the rules adds to the system."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.rules.common.hooks import hooks
from assistant.rules.objective_moscow import marks
from assistant.rules.objective_moscow.air.naval import Sail
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.phase import Phase
from assistant.rules.objective_moscow.strategic.airlift import AirTransport, Ferry
from assistant.rules.objective_moscow.strategic.capacity import capacities
from assistant.rules.objective_moscow.strategic.gates import OverTheEdge
from assistant.rules.objective_moscow.strategic.means import Journeys
from assistant.rules.objective_moscow.strategic.rail import Rail
from assistant.rules.objective_moscow.strategic.sea import FRIENDLY_PORTS, Overland, Sea
from assistant.units import Unit
from protocol.prompts import Action, Form, Note, Prompt
from protocol.views import Entry

REDEPLOY = Journeys(
    "redeploy",
    "Move by rail, sea or air",
    marks.STRATEGIC,
    (Rail(), Sea(), Overland(), AirTransport(), Ferry(), Sail()),
)


@dataclass(frozen=True)
class StrategicMovement(Phase, kind="om.strategic-movement"):
    def run(self, play: Play) -> None:
        if not (REDEPLOY.movers(play.now) or self.errand_forms(play.now, Action(""))):
            play.done()

    def describe(self, position: Position) -> Prompt:
        text = "A unit that goes by rail, sea or air neither moves nor attacks again in this Player-Turn."
        return Prompt(position.phase_name, text, notes=tuple(hooks(position).reminders(position)))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return REDEPLOY.filled(position, draft), Form("end-phase", "End phase"), *self.errand_forms(position, draft)

    def on_redeploy(self, play: Play, picks: Picked) -> None:
        REDEPLOY.perform(play, picks)

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return REDEPLOY.destinations(position, unit)

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return REDEPLOY.carrying(position, unit, label)


class Strategic(Chapter):
    badges = (marks.REDEPLOYED,)
    switches = (FRIENDLY_PORTS,)
    errands = (Journeys("cross-edge", "March to or from Italy or Turkey", marks.LAND, (OverTheEdge(),)),)

    def main_steps(self, position: Position) -> Iterable[Step]:
        return [StrategicMovement()] if position.state.phase == marks.STRATEGIC else []

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        if marks.REDEPLOYED in unit.marks:
            return Note("9.0", f"{position.name_at(unit)} has used Strategic Movement in this Player-Turn.")
        return None

    def attack_bar(self, position: Position, unit: Unit, target: Hex) -> Note | None:
        return self.mover_bar(position, unit)

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        return {each.key: Ledger(each.title) for each in capacities(position)}

    def ledger_entries(self, position: Position) -> Iterable[Entry]:
        return [Entry(each.title, f"{each.used(position)} of {each.most}", each.case) for each in capacities(position)]


CHAPTERS: tuple[Chapter, ...] = (Strategic(),)
