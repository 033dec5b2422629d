"""What this part of the rules adds to the system."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Correction, Ledger
from assistant.engine.state import SET_UP_PHASE, Step
from assistant.game import Scenario
from assistant.hexes import Hex
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.marks import COMBAT, DROPPED, LAND, MECHANIZED, REACTION, REPLACEMENT, STRATEGIC
from assistant.rules.objective_moscow.movement import hq_boxes, landings, lone_units, ratings
from assistant.rules.objective_moscow.movement.forfeits import at_stake
from assistant.rules.objective_moscow.movement.phases import moving_step
from assistant.rules.objective_moscow.movement.reaction import REACTED, Reaction, reacting_sides
from assistant.rules.objective_moscow.movement.reckoning import CheckLoneUnits, CheckStacking
from assistant.rules.objective_moscow.movement.rulings import RULINGS
from assistant.rules.objective_moscow.terms import terms_of
from assistant.rules.objective_moscow.units import is_hq
from assistant.switches import Switch
from assistant.units import HELD, Unit
from protocol.prompts import Note
from protocol.views import Entry


class Movement(Chapter):
    switches = RULINGS

    def phase_begins(self, play: Play) -> None:
        """13.23 A dropped division has its zone again once its Combat Phase is over."""
        for unit in play.now.friends(play.state.phasing) if play.state.phase == REACTION else ():
            if DROPPED in unit.marks:
                lone_units.overrun(play, unit, [unit.location])

    def main_steps(self, position: Position) -> Iterable[Step]:
        return filter(None, [moving_step(position, position.state.phasing)])

    def closing_steps(self, position: Position) -> Iterator[Step]:
        phase = position.state.phase
        if phase in (STRATEGIC, LAND, MECHANIZED):
            yield CheckStacking(position.state.phasing)
        if phase in (STRATEGIC, LAND, COMBAT, REACTION, MECHANIZED):
            yield CheckLoneUnits()

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        if play.state.phase != SET_UP_PHASE:
            lone_units.overrun(play, unit, path[-1:] if way in (Way.FLIGHT, Way.DROP) else path)

    def reminders(self, position: Position) -> Iterable[Note]:
        return at_stake(position, position.state.phasing) if position.state.phase in (LAND, MECHANIZED) else ()


class Headquarters(Chapter):
    """10.0"""

    badges = turn_marks = (REACTED,)
    corrections: Mapping[str, Correction] = {hq_boxes.VERB: (hq_boxes.box_form, hq_boxes.put_in_or_out)}

    def main_steps(self, position: Position) -> Iterator[Step]:
        for side in reacting_sides(position) if position.state.phase == REACTION else ():
            yield from (ratings.Alert(side), Reaction(side), CheckStacking(side))
        if position.state.phase == REPLACEMENT:
            yield ratings.TransferChits()

    def phase_begins(self, play: Play) -> None:
        hq_boxes.let_out(play)

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        if is_hq(unit) or HELD in unit.marks:
            hq_boxes.let_out(play, unit)

    def eliminated(self, play: Play, unit: Unit) -> None:
        if is_hq(unit):
            hq_boxes.let_out(play)

    def keep_in_step(self, play: Play) -> None:
        hq_boxes.let_out(play)

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        return {ratings.RATING + unit.id: Ledger(title) for unit, title in _chits(position)}

    def ledger_entries(self, position: Position) -> Iterable[Entry]:
        rated = ((title, ratings.rating(position, unit)) for unit, title in _chits(position))
        return [Entry(title, str(chit), "10.24") for title, chit in rated if chit is not None]


class Marines(Chapter):
    """13.7, 13.8"""

    switches = (landings.SPACE_MARINES,)
    errands = landings.LANDINGS

    def switches_in(self, scenario: Scenario) -> Iterable[Switch]:
        return self.switches if terms_of(scenario).is_future else ()

    def phase_begins(self, play: Play) -> None:
        landings.raise_space_marines(play)

    def keep_in_step(self, play: Play) -> None:
        landings.raise_space_marines(play)

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        return landings.still_in_training(position, unit)


def _chits(position: Position) -> list[tuple[Unit, str]]:
    return [(unit, f"Reaction Rating: {ratings.title(position, unit)}") for unit in ratings.army_headquarters(position)]


CHAPTERS: tuple[Chapter, ...] = (Movement(), Headquarters(), Marines())
