"""What this part of the rules adds to the system."""

from collections.abc import Iterable
from types import MappingProxyType

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.game import Scenario
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.supply import badges, declarations
from assistant.rules.objective_moscow.supply.allotting import AllotPorts
from assistant.rules.objective_moscow.supply.rulings import RULINGS, SPACE_MARINES_TURN
from assistant.rules.objective_moscow.terms import terms_of
from assistant.switches import Switch
from protocol.views import Entry


class Supply(Chapter):
    switches = RULINGS
    errands = (AllotPorts(),)
    corrections = MappingProxyType({declarations.VERB: (declarations.declaration_form, declarations.declare)})

    def switches_in(self, scenario: Scenario) -> Iterable[Switch]:
        return [switch for switch in self.switches if switch != SPACE_MARINES_TURN or terms_of(scenario).is_future]

    def phase_begins(self, play: Play) -> None:
        badges.judge(play)

    def opening_steps(self, position: Position) -> Iterable[Step]:
        return (badges.JudgeSupply(),)

    def keep_in_step(self, play: Play) -> None:
        badges.follow(play)

    def ledger_entries(self, position: Position) -> Iterable[Entry]:
        return declarations.standing(position)


CHAPTERS: tuple[Chapter, ...] = (Supply(),)
