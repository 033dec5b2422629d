"""What this part of the rules adds to the system."""

from collections.abc import Iterable, Mapping, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Correction, Ledger
from assistant.engine.state import Step
from assistant.game import Scenario
from assistant.rules.objective_moscow import marks
from assistant.rules.objective_moscow.alliances import alliance
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.combat import attacks, nuclear, samurai
from assistant.rules.objective_moscow.combat.air_stacks import INTERCEPTED
from assistant.rules.objective_moscow.combat.combat_phase import CombatPhase
from assistant.rules.objective_moscow.combat.interception import interception_steps
from assistant.rules.objective_moscow.combat.rulings import (
    BOMBERS_NEED_A_HEADQUARTERS,
    NUCLEAR_WEAPONS,
    SHIFTED_OFF_THE_TABLE,
    SWITCHES,
)
from assistant.rules.objective_moscow.terms import terms_of
from assistant.switches import Switch
from assistant.units import Unit
from protocol.views import Entry

NUCLEAR_SWITCHES = (NUCLEAR_WEAPONS, BOMBERS_NEED_A_HEADQUARTERS, SHIFTED_OFF_THE_TABLE)


class Combat(Chapter):
    badges = turn_marks = (INTERCEPTED,)
    switches = SWITCHES

    def switches_in(self, scenario: Scenario) -> Iterable[Switch]:
        """22.6"""
        banned = NUCLEAR_SWITCHES if terms_of(scenario).is_future else ()
        return [switch for switch in self.switches if switch not in banned]

    def main_steps(self, position: Position) -> Iterable[Step]:
        if position.state.phase == marks.INTERCEPTION:
            return interception_steps(position)
        return [CombatPhase()] if position.state.phase == marks.COMBAT else []

    def to_do(self, position: Position) -> Iterable[Entry]:
        if position.state.phase == marks.COMBAT:
            yield Entry("Hexes that can still be attacked", str(len(attacks.open_hexes(position))), "11.12")

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        return {nuclear.SPENT + side: Ledger(f"{name} Nuclear Points expended") for side, name in _powers(position)}

    def ledger_entries(self, position: Position) -> Iterable[Entry]:
        for side, name in _powers(position):
            yield Entry(f"{name} Nuclear Points left", str(nuclear.stockpile(position, side)), "12.5")


class Samurai(Chapter):
    """For the scenario that has Japanese divisions."""

    badges = (marks.SAMURAI,)
    corrections: Mapping[str, Correction] = {samurai.VERB: (samurai.samurai_form, samurai.turn_samurai)}

    def keep_in_step(self, play: Play) -> None:
        samurai.recognise(play)

    def attacked(self, play: Play, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> None:
        samurai.recognise(play)


def _powers(position: Position) -> list[tuple[str, str]]:
    sides = position.all_sides if nuclear.is_allowed(position) else ()
    return [(side, position.side_name(side)) for side in sides if alliance(side) in nuclear.STOCKPILES]


CHAPTERS: tuple[Chapter, ...] = (Combat(),)
